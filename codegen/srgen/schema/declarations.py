"""Typed signatures."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from srgen.errors import Location
from srgen.yamltree import Mapping

# The arguments that a factory takes as one set.
TENSOR_OPTIONS = frozenset({"dtype", "layout", "device", "pin_memory"})
TUPLE = ""
VARIADIC = "..."  # any number of further arguments or returns; it has no name
_INPLACE_OPERATORS = frozenset({"and", "or", "xor", "lshift", "rshift"})


class Kind(StrEnum):
    FUNCTIONAL = "functional"
    VIEW = "view"
    INPLACE = "in-place"
    OUT = "out"
    MUTABLE = "mutable"  # writes to an argument other than self


@dataclass(frozen=True)
class Type:
    """`Tensor(a!)`, `SymInt[2]?` or `Tensor?[]`: a base and its suffixes, innermost first."""

    base: str  # TUPLE for `(Tensor, int)`, and VARIADIC for `...`
    suffixes: tuple[str, ...] = ()
    alias: str | None = None
    elements: tuple["Type", ...] = ()  # of a tuple, or as in `Dict(str, Tensor)`
    list_alias: str | None = None  # of the outermost list itself, as in `Tensor[](a!)`

    @cached_property
    def is_optional(self) -> bool:
        return self.suffixes[-1:] == ("?",)

    @cached_property
    def is_list(self) -> bool:
        return any(suffix != "?" for suffix in self.suffixes)

    @cached_property
    def is_written(self) -> bool:
        return any("!" in alias for alias in self.aliases)

    @cached_property
    def aliases(self) -> tuple[str, ...]:
        own = (alias for alias in (self.alias, self.list_alias) if alias is not None)
        return (*own, *(alias for element in self.elements for alias in element.aliases))

    @cached_property
    def plain(self) -> str:
        """Without the alias annotation, and with symbolic types as the types they stand for."""
        base = {"SymInt": "int", "SymBool": "bool", "SymFloat": "float"}.get(self.base, self.base)
        return base + self._enclosed(one.plain for one in self.elements) + "".join(self.suffixes)

    @cached_property
    def unsized(self) -> str:
        """Like `plain`, with `int[2]` as `int[]`."""
        return re.sub(r"\[\d+\]", "[]", self.plain)

    def __str__(self) -> str:
        alias = "" if self.alias is None else f"({self.alias})"
        suffixes = "".join(self.suffixes)
        if self.list_alias is not None:
            end = suffixes.rindex("]") + 1
            suffixes = f"{suffixes[:end]}({self.list_alias}){suffixes[end:]}"
        return self.base + self._enclosed(map(str, self.elements)) + alias + suffixes

    def _enclosed(self, elements: Iterable[str]) -> str:
        return f"({', '.join(elements)})" if self.elements or self.base == TUPLE else ""


@dataclass(frozen=True)
class Argument:
    """An argument or a return. A return's name may be empty."""

    name: str
    type: Type
    default: str | None = None
    keyword_only: bool = False

    @cached_property
    def is_out(self) -> bool:
        return self.keyword_only and self.type.is_written

    @cached_property
    def spelling(self) -> str:
        default = "" if self.default is None else f"={self.default}"
        return f"{self.type} {self.name}{default}".rstrip()

    def __str__(self) -> str:
        return self.spelling


@dataclass(frozen=True)
class Signature:
    name: str  # with its namespace, unless that is aten
    overload: str
    arguments: tuple[Argument, ...]
    returns: tuple[Argument, ...]

    @property
    def full_name(self) -> str:
        """As the YAML spells it."""
        return f"{self.name}.{self.overload}" if self.overload else self.name

    @property
    def exact_name(self) -> str:
        """A name that selects this overload alone."""
        return f"{self.name}.{self.overload or 'default'}"

    @property
    def base_name(self) -> str:
        """The name that an op shares with its in-place form."""
        if not self.name.endswith("__"):
            return self.name.removesuffix("_")
        operator = self.name[3:-2]
        is_inplace = self.name.startswith("__i") and operator in _INPLACE_OPERATORS
        return f"__{operator}__" if is_inplace else self.name

    @property
    def is_variadic(self) -> bool:
        return VARIADIC in [one.type.base for one in self.arguments[-1:] + self.returns[-1:]]

    @property
    def repeated_names(self) -> list[str]:
        """The dispatcher allows these, as in static_runtime::clamp_nan_to_num."""
        names = [argument.name for argument in self.arguments]
        if len(set(names)) == len(names):
            return []
        return [name for name in dict.fromkeys(names) if names.count(name) > 1]

    @cached_property
    def kind(self) -> Kind:
        if written := [argument for argument in self.arguments if argument.type.is_written]:
            if written[-1].is_out:  # keyword arguments come last
                return Kind.OUT
            return Kind.INPLACE if self.base_name != self.name else Kind.MUTABLE
        aliases = [result for result in self.returns if result.type.aliases]
        return Kind.VIEW if aliases else Kind.FUNCTIONAL

    def __str__(self) -> str:
        positional = [one.spelling for one in self.arguments if not one.keyword_only]
        keywords = [one.spelling for one in self.arguments if one.keyword_only]
        arguments = ", ".join([*positional, "*", *keywords] if keywords else positional)
        returns = ", ".join([one.spelling for one in self.returns])
        if len(self.returns) != 1 or returns.startswith("("):
            returns = f"({returns})"
        return f"{self.full_name}({arguments}) -> {returns}"


@dataclass(frozen=True)
class Overload:
    signature: Signature
    tags: frozenset[str]
    backends: frozenset[str]  # the dispatch keys with a kernel; empty if it serves them all
    location: Location = field(compare=False)
    is_function: bool = field(compare=False)  # else C++ has it only as a method of Tensor
    autogen: tuple[str, ...] = field(compare=False)  # forms that PyTorch's build derives from it
    only_on: str = ""  # a device, for an op of the dispatcher's that has no CPU kernel
    entry: Mapping | None = field(default=None, compare=False, repr=False)  # if a YAML has it


@dataclass(frozen=True)
class Schema:
    overloads: dict[str, Overload]  # by full name, in the file's order
    functional_forms: dict[str, str]  # from each in-place or out= overload that has one
