"""Reads native_functions.yaml. Unknown keys are ignored, so that any release's file loads."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from srgen.errors import InputError, Location
from srgen.schema.declarations import Overload, Schema
from srgen.schema.families import functional_forms
from srgen.schema.signature import SignatureError, parse_signature
from srgen.yamlfile import NO_BREAK_CAUSE, load_list
from srgen.yamltree import Mapping, Node, as_mapping, as_text, as_texts

_EXPECTED = "a list of entries such as `- func: abs(Tensor self) -> Tensor`"
# Structured and ufunc kernels serve the dense backends without being listed.
_DENSE_KEYS = frozenset({"structured_delegate", "ufunc_inner_loop"})


def read_schema(paths: Sequence[Path]) -> Schema:
    overloads: dict[str, Overload] = {}
    for path in paths:
        entries = load_list(path, _EXPECTED)
        if not entries:
            raise InputError(Location(path, 1), f"the file is empty; expected {_EXPECTED}")
        for entry in entries:
            overload = _overload(entry)
            name = overload.signature.full_name
            if name in overloads:
                first = overloads[name].location
                raise InputError(overload.location, f"duplicate overload {name}, first at {first}")
            overloads[name] = overload
    return Schema(overloads, functional_forms([one.signature for one in overloads.values()]))


def _overload(entry: Node) -> Overload:
    if not isinstance(entry, Mapping) or "func" not in entry.values:
        raise InputError(entry.location, f"this entry has no `func`; expected {_EXPECTED}")
    func = entry.values["func"]
    text = as_text(func, "`func`")
    try:
        signature = parse_signature(text)
    except SignatureError as error:
        cause = NO_BREAK_CAUSE if "\xa0" in text else error
        raise InputError(func.location, f"bad signature: {cause}") from None
    if repeated := signature.repeated_names:
        raise InputError(func.location, f"bad signature: two arguments are named '{repeated[0]}'")
    tags = frozenset(as_texts(entry.values.get("tags"), "`tags`"))
    is_function = "function" in (_words(entry, "variants") or ("function",))
    autogen = _words(entry, "autogen")
    backends = _backends(entry)
    return Overload(signature, tags, backends, func.location, is_function, autogen, entry=entry)


def _words(entry: Mapping, key: str) -> tuple[str, ...]:
    if key not in entry.values:
        return ()
    return tuple(",".join(as_texts(entry.values[key], f"`{key}`")).replace(",", " ").split())


def _backends(entry: Mapping) -> frozenset[str]:
    if "dispatch" not in entry.values or not _DENSE_KEYS.isdisjoint(entry.values):
        return frozenset()
    return _backends_among(",".join(as_mapping(entry.values["dispatch"], "`dispatch`").keys))


@cache
def _backends_among(listed: str) -> frozenset[str]:
    backends = frozenset(key.strip() for key in listed.split(",") if listed)
    return frozenset() if any(key.startswith("Composite") for key in backends) else backends
