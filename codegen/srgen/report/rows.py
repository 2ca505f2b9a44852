"""A row, as YAML that reads back as the same expressions."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from srgen.yamltree import BOOLEANS, NULLS

_PLAIN_NAME = re.compile(r"\w[\w.]*(::\w[\w.]*)?", re.ASCII)
_PLAIN_EXPRESSION = re.compile(
    r"(-?\w|\()([\w .,'()\[\]=<>+*/%-]|::\w)*|\[[\w .,+*/-]*\]", re.ASCII
)


def row_lines(ops: Sequence[str], let: Mapping[str, str], args: Mapping[str, str]) -> Iterator[str]:
    names = (name if _PLAIN_NAME.fullmatch(name) else json.dumps(name) for name in ops)
    yield f"- ops: [{', '.join(names)}]"
    for key, sources in (("let", let), ("args", args)):
        if sources:
            yield f"  {key}:"
            yield from (f"    {name}: {as_yaml(source)}" for name, source in sources.items())


def as_yaml(source: str) -> str:
    """Quoted, unless YAML would leave it alone."""
    is_word = source in NULLS or (source.lower() in BOOLEANS and source not in ("True", "False"))
    if _PLAIN_EXPRESSION.fullmatch(source) and not is_word:
        return source
    return json.dumps(source, ensure_ascii=not source.isprintable())
