"""A table expression's value at fixed sizes: a Python value where it is known, and else C++."""

import math
from dataclasses import dataclass

from srgen.render import cpp

_DTYPES = {
    "float16": "Half", "bfloat16": "BFloat16", "float32": "Float", "float64": "Double",
    "float8_e4m3fn": "Float8_e4m3fn", "float8_e5m2": "Float8_e5m2", "int8": "Char",
    "uint8": "Byte", "int16": "Short", "int32": "Int", "int64": "Long", "uint64": "UInt64",
    "bool": "Bool", "complex64": "ComplexFloat", "complex128": "ComplexDouble",
    "qint8": "QInt8", "quint8": "QUInt8", "qint32": "QInt32", "case_dtype": "Float",
}  # fmt: skip
_LAYOUTS = {
    "strided": "Strided", "sparse_coo": "Sparse", "sparse_csr": "SparseCsr",
    "sparse_csc": "SparseCsc", "sparse_bsr": "SparseBsr", "sparse_bsc": "SparseBsc",
}  # fmt: skip
_MEMORY_FORMATS = {
    "contiguous_format": "Contiguous", "preserve_format": "Preserve",
    "channels_last": "ChannelsLast", "channels_last_3d": "ChannelsLast3d",
}  # fmt: skip


class Untranslatable(Exception):
    """The expression has no plain ATen form."""


@dataclass(frozen=True)
class Code:
    """C++ that binds as tightly as a call, with its type as a schema would spell it."""

    text: str
    type: str  # the types of several results are joined by commas


Term = Code | bool | int | float | str | list["Term"] | None

CONSTANTS: dict[str, Term] = {
    **{name: Code(f"at::k{word}", "ScalarType") for name, word in _DTYPES.items()},
    **{name: Code(f"at::k{word}", "Layout") for name, word in _LAYOUTS.items()},
    **{
        name: Code(f"at::MemoryFormat::{word}", "MemoryFormat")
        for name, word in _MEMORY_FORMATS.items()
    },
    "case_device": Code("at::Device(at::kCPU)", "Device"),
    "inf": math.inf,
    "nan": math.nan,
}


def type_of(term: Term) -> str:
    if isinstance(term, Code):
        return term.type
    return "None" if term is None else type(term).__name__


def spell(term: Term) -> str:
    """A list is left in bare braces, for a parameter to give it a type."""
    match term:
        case Code(text):
            return text
        case None:
            return "std::nullopt"
        case bool():
            return "true" if term else "false"
        case str():
            return cpp.string(term)
        case list():
            return f"{{{spell_all(term)}}}"
        case float() if not math.isfinite(term):
            return "double{NAN}" if math.isnan(term) else f"double{{{'-' * (term < 0)}INFINITY}}"
        case int() if abs(term) >= 2**63:
            raise Untranslatable("an integer must fit in 64 bits")
    return repr(term)


def spell_all(terms: list[Term]) -> str:
    return ", ".join(map(spell, terms))
