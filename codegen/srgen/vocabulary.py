"""The words that Python shares with the engine, read from the C++ sources that declare them."""

import re
from functools import cache
from typing import NamedTuple

from srgen.resources import SUPPORT_FOLDER

_DECLARATIONS = (SUPPORT_FOLDER / "include/srgen/vocabulary.def").read_text()


class RowKey(NamedTuple):
    form: str  # Flag, Text, Words or Arguments
    rows: str  # op, program or any
    allowed: tuple[str, ...]  # empty if any word is


class TermRule(NamedTuple):
    """Which terms of an axis are valid. spec/terms.h explains the fields."""

    target: str
    runs: str
    choices: tuple[str, ...]


def _uses(macro: str, text: str = _DECLARATIONS) -> list[list[str]]:
    """The arguments of each use of a macro. Adjacent string literals are one argument."""
    uses = re.findall(rf'^{macro}\(([\w\s,]+)((?:"[^"]*"\s*)*)\)', text, re.MULTILINE)
    return [
        [*re.findall(r"\w+", words), "".join(re.findall(r'"([^"]*)"', strings))]
        for words, strings in uses
    ]


OUTCOMES = tuple(name for name, _ in _uses("SRGEN_OUTCOME"))
KIND_OWNERS = {name: owner for name, owner, _ in _uses("SRGEN_KIND")}
LISTABLE_KINDS = tuple(
    kind for kind, owner in KIND_OWNERS.items() if owner not in ("table", "srgen")
)
FAULT_WORDS = {
    key: tuple(name for name, _ in _uses(f"SRGEN_{macro}"))
    for key, macro in (("trigger", "TRIGGER"), ("gives", "SYMPTOM"), ("cure", "CURE"))
}
ROW_KEYS = {
    key: RowKey(form, rows, tuple(allowed.split()))
    for key, form, rows, allowed in _uses("SRGEN_ROW_KEY")
}


@cache
def term_rules() -> dict[str, TermRule]:
    """By axis. Each stands in its axis's own file."""
    files = [*SUPPORT_FOLDER.glob("engine/cases/*.cpp"), SUPPORT_FOLDER / "engine/ragged/cases.cpp"]
    return {
        axis: TermRule(target, runs, tuple(choices.split()))
        for file in files
        for axis, target, runs, choices in _uses("SRGEN_TERM", file.read_text())
    }
