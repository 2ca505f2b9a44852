"""Case ids, and the patterns that match them. An axes.def declares the terms."""

import re
from fnmatch import fnmatchcase
from functools import cache, reduce
from itertools import product
from typing import NamedTuple

from srgen.errors import InputError, Location, warn
from srgen.vocabulary import AXES, TERM_PARTS
from srgen.yamltree import Node, as_items, as_text

BASE = "base"
_TERM = re.compile(r"([^.@=]+)(?:\.([^.@=]+)(?:\.([^@=]*))?)?(?:@([^=]*))?=(.+)")
_WILDCARD = re.compile(r"[*?]|\[!?\]?[^]]*\]")


class Term(NamedTuple):
    """`dtype.tensors.1@2=float64`, with None for each part that is left out."""

    axis: str
    argument: str | None
    position: str | None
    run: str | None
    value: str


def terms_of(case: str) -> list[Term]:
    """Those of an id or a pattern that have the form of a term."""
    return [Term(*match.groups()) for text in case.split(",") if (match := _TERM.fullmatch(text))]


def error_in_case(case: str) -> str | None:
    """Why no op at all could take the case."""
    settled = set()
    for text in [] if case == BASE else case.split(","):
        if error := _error_in_term(text):
            return error
        if (subject := text.partition("=")[0]) in settled:
            return f"in '{text}': an earlier term sets the same thing"
        settled.add(subject)
    return None


def tidy(case: str) -> str:
    return ",".join(filter(None, map(str.strip, case.split(","))))


def case_ids(node: Node, what: str) -> tuple[str, ...]:
    ids = []
    for item in as_items(node):
        ids.append(tidy(as_text(item, f"each of {what}")))
        if error := error_in_case(ids[-1]):
            raise InputError(item.location, error)
    return tuple(ids)


def case_pattern(text: str, location: Location) -> str:
    """The pattern without its spaces. It must be able to match a case."""
    if not (pattern := tidy(text)):
        warn(f'{location}: a blank case pattern matches nothing; "*" matches every case')
        return ""
    for glob in pattern.split(","):
        if error := _error_in_glob(glob):
            raise InputError(location, error)
    return pattern


def layout_of(case: str) -> str:
    """Whether a case is about strided, nested or jagged tensors."""
    named = re.search(r"(?:^|,)(nested|jagged)=", case)
    return named[1] if named else "strided"


def _error_in_term(text: str) -> str | None:
    head, equals, value = text.partition("=")
    name = re.split("[.@]", head)[0]
    if not equals or name not in AXES:
        axes = ", ".join(sorted(AXES))
        return f"'{text}' is not a case term such as dtype=float64: the axes are {axes}"
    if not re.fullmatch(name + _pattern_of(AXES[name].form), head):
        return f"in '{text}': its form is {name}{AXES[name].form}=VALUE"
    values = [one.partition("~") for one in AXES[name].values]
    if any(re.fullmatch(form, value) if form else value == word for word, _, form in values):
        return None
    shown = (f"a value like {word}" if form else word for word, _, form in values)
    return f"in '{text}': {name} takes {', '.join(shown)}"


@cache
def _pattern_of(form: str) -> str:
    return reduce(lambda text, part: text.replace(*part), TERM_PARTS, form)


@cache
def _error_in_glob(glob: str) -> str | None:
    # Compiling a glob is the cost here, and one that needs an `=` cannot match the base case.
    if "=" not in _WILDCARD.sub("", glob) and fnmatchcase(BASE, glob):
        return None
    if "@" in glob:
        return f"in '{glob}': a pattern matches a term in any run, so leave out the @"
    if not _WILDCARD.search(glob):
        return _error_in_term(glob)
    start = re.split(r"[.=]", _WILDCARD.split(glob)[0])[0]
    rules = {axis: rule for axis, rule in AXES.items() if axis.startswith(start)}
    # Arguments' names and some values are open, so the glob's own words are tried as those.
    head, _, tail = glob.rpartition("=")
    targets = [
        "",
        ".x",
        ".x.0",
        *(f".{one}" for one in _examples((head or tail).split(".", 1)[-1])),
    ]
    for axis, rule in rules.items():
        values = [*(choice.partition("~")[0] for choice in rule.values), *_examples(tail)]
        for target, value in product(targets, values):
            if _matches(term := f"{axis}{target}={value}", glob) and not _error_in_term(term):
                return None
    hint = _error_in_term(_WILDCARD.sub("", head) + "=" + tail) or ""
    return f"'{glob}' matches no case term" + (
        f": {hint.partition(': ')[2]}" if ": " in hint else ""
    )


def _matches(term: str, glob: str) -> bool:
    """Most globs are a prefix and a star, and need not be compiled."""
    prefix = glob.removesuffix("*")
    return fnmatchcase(term, glob) if _WILDCARD.search(prefix) else term.startswith(prefix)


def _examples(glob: str) -> list[str]:
    def filled(star: str) -> str:
        def example(wildcard: re.Match[str]) -> str:
            fitting = (one for one in "1x0:-_" + wildcard[0] if fnmatchcase(one, wildcard[0]))
            return star if wildcard[0] == "*" else next(fitting, "")

        return _WILDCARD.sub(example, glob)

    return [filled(star) for star in ("", "1", "x", "batch")]
