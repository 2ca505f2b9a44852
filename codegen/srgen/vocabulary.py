"""The words that Python shares with the engine, read from the .def files that declare them."""

import re
from typing import NamedTuple

from srgen.resources import SUPPORT_FOLDER

_DECLARATIONS = (SUPPORT_FOLDER / "include/srgen/vocabulary.def").read_text()


class RowKey(NamedTuple):
    form: str  # Flag, Text, Words or Arguments
    rows: str  # op, program or any
    allowed: tuple[str, ...]  # empty if any word is


class Axis(NamedTuple):
    """Which terms are valid. support/engine/cases/axes.def explains the fields."""

    form: str
    values: tuple[str, ...]


def _uses(macro: str, text: str = _DECLARATIONS) -> list[list[str]]:
    """The arguments of each use of a macro: words, or runs of string literals."""
    argument = r'\w+\b|(?:"[^"]*"\s*)+'
    uses = re.findall(rf"^{macro}\(((?:(?:{argument})(?:,\s*)?)+)\)", text, re.MULTILINE)
    return [[re.sub(r'"\s*"|"', "", one) for one in re.findall(argument, use)] for use in uses]


OUTCOMES = tuple(name for [name] in _uses("SRGEN_OUTCOME"))
# These are shown even if no case has them.
USUAL_OUTCOMES = tuple(one for one in OUTCOMES if one != "declined")
KIND_OWNERS = {use[0]: use[1] for use in _uses("SRGEN_KIND")}
LISTABLE_KINDS = tuple(
    kind for kind, owner in KIND_OWNERS.items() if owner not in ("table", "srgen")
)
FAULT_WORDS = {
    key: tuple(name for [name] in _uses(f"SRGEN_{macro}"))
    for key, macro in (("trigger", "TRIGGER"), ("gives", "SYMPTOM"), ("cure", "CURE"))
}
ROW_KEYS = {
    key: RowKey(form, rows, tuple(allowed.split()))
    for key, form, rows, allowed in _uses("SRGEN_ROW_KEY")
}
WITNESSES = tuple(name for [name] in _uses("SRGEN_WITNESS"))
STATIC_KERNEL_KINDS = _uses(
    "SRGEN_KERNEL_KIND", (SUPPORT_FOLDER / "engine/runtimes/static/kernel_kinds.def").read_text()
)
TERM_PARTS = [(word, pattern) for word, pattern in _uses("SRGEN_TERM_PART")]
AXES = {
    name: Axis(form, tuple(values.split()))
    for pattern in ("engine/cases/axes.def", "engine/runtimes/*/axes.def")
    for file in SUPPORT_FOLDER.glob(pattern)
    for name, form, values in _uses("SRGEN_AXIS", file.read_text())
}
