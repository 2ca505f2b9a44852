"""What a list says, before it meets a schema."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from srgen.errors import InputError, Location

_NAME = re.compile(r"(?:\w+::)?\w+(?:\.\w+)?", re.ASCII)
_GLOB = re.compile(r"[\w:.*?!\[\]-]*[*?\]][\w:.*?!\[\]-]*", re.ASCII)
# As Python and FX graphs spell an op. Without `ops.`, two parts are a name and its overload.
_DOTTED = re.compile(r"(?:(?:torch\.)?ops\.|(?=aten\.|\w+\.\w+\.))(\w+)\.(?=.)", re.ASCII)


class Reach(Enum):
    """What a name with no overload, such as `sum`, stands for."""

    UNNAMED_OVERLOAD = auto()
    EVERY_OVERLOAD = auto()
    PATTERN = auto()  # as in --ops: the in-place forms too, and it may be a glob


class Call(NamedTuple):
    positional: int
    keywords: frozenset[str]


class Listed(NamedTuple):
    name: str  # without `aten::`
    reach: Reach
    call: Call | None = None  # if known, only the overloads that can take it are meant
    signature: tuple[str, Location] | None = None  # if the list spells it out


@dataclass(frozen=True)
class OpList:
    path: Path
    form: str  # such as "a selective build's list"
    ops: tuple[Listed, ...]
    unknown_sections: tuple[str, ...] = ()  # which were read as lists of ops


def is_name(text: str) -> bool:
    """Or a whole signature."""
    return bool(_NAME.fullmatch(_DOTTED.sub(r"\1::", text.partition("(")[0].strip(), count=1)))


def listed(text: str, reach: Reach, location: Location) -> Listed:
    """An op by its name or by its whole signature."""
    name, bracket, rest = text.partition("(")
    name = name.strip()
    if dotted := _DOTTED.match(name):
        name = f"{dotted[1]}::{name[dotted.end() :]}"
    if not _NAME.fullmatch(name) and not (reach is Reach.PATTERN and _GLOB.fullmatch(name)):
        raise InputError(location, f"{text[:80]!r} is not an op's name, such as add.Tensor")
    name = name.removeprefix("aten::")
    if bracket:
        return Listed(name, Reach.UNNAMED_OVERLOAD, signature=(f"{name}({rest}", location))
    return Listed(name, reach)
