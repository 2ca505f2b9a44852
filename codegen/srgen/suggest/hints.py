"""What eager's refusal says about the inputs that it wants."""

import re
from dataclasses import dataclass
from functools import cache

from srgen.suggest.guesses import FILLINGS, Filling
from srgen.tables.expression import CONSTANTS

_NUMBER = re.compile(r"(?<![A-Za-z_\d.#])-?\d{1,4}(?!\d|\.\d)")
_LIST = re.compile(
    r"(?<=[\[({])\d{1,4}(?:(?:, ?| x )\d{1,4})*(?=,?[\])}])|\b\d{1,4}(?:x\d{1,4})+\b"
)
_QUOTED = re.compile(r"""['"`](\w{1,24})['"`]""", re.ASCII)
_ALTERNATIVES = re.compile(r"\b(\w+)(?=,| or\b)|(?<= or )(\w+)", re.ASCII)
_VARIABLE = re.compile(r"[\[(][\d, x-]*[\])]|-?\d+(\.\d+)?(e-?\d+)?")
_DTYPE = re.compile(
    r"(c10::|CPU|CUDA)?(Complex|complex<|unsigned |signed |long )?"
    r"(B?Float|Double|Half|Long|Int|Short|Char|Byte|Bool|QU?Int|float|double|int|char|bool)\w*>?"
)
_IN_WORDS = {"scalar": 0, "vector": 1, "one": 1, "single": 1, "matri": 2, "two": 2, "three": 3}
_OF_DISPATCH = re.compile(
    r"Could not run|not implemented for|cannot be built: (?!.*(?:xpect|must))"
)


@dataclass(frozen=True)
class Hints:
    check: str  # the message without its particulars, which stands for the check that failed
    words: frozenset[str]
    numbers: tuple[int, ...]
    shapes: tuple[tuple[int, ...], ...]
    strings: tuple[str, ...]
    fillings: tuple[Filling, ...]
    is_the_ops_own: bool  # else no kernel was reached

    def names(self, argument: str) -> bool:
        return {"self": "input"}.get(argument, argument).lower() in self.words or (
            self.words.issuperset(argument.lower().split("_"))
        )


@cache
def hints_in(message: str) -> Hints:
    if message.startswith("Could not run"):  # the rest is general advice
        message = message.partition(" backend")[0]
    lower = message.lower()
    words = frozenset(re.findall(r"[a-z0-9]+", lower) + re.findall(r"\w+", lower))
    spelled = [rank for word, rank in _IN_WORDS.items() if re.search(rf"\b{word}", lower)]
    listed = [first or last for first, last in _ALTERNATIVES.findall(message)]
    return Hints(
        check=_DTYPE.sub("#", _VARIABLE.sub("#", _QUOTED.sub("#", message)))[:160],
        words=words,
        numbers=tuple(
            dict.fromkeys([*map(int, _NUMBER.findall(message.replace("x", " "))), *spelled])
        ),
        shapes=tuple(tuple(map(int, re.findall(r"\d+", one))) for one in _LIST.findall(message)),
        strings=tuple(filter(_is_a_string, _QUOTED.findall(message) + listed)),
        fillings=tuple(one for one in FILLINGS if one.signs and re.search(one.signs, lower)),
        is_the_ops_own=not _OF_DISPATCH.search(message),
    )


def _is_a_string(word: str) -> bool:
    """A case id would take the others for numbers and constants."""
    return word[0].isalpha() and word not in {*CONSTANTS, "None", "True", "False", "empty"}
