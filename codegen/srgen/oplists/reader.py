"""Tells a list's format from its content, and reads it."""

import re
from collections.abc import Iterator
from pathlib import Path

from srgen.errors import InputError, Location, SrgenError
from srgen.oplists.op_list import Listed, OpList, Reach, listed
from srgen.oplists.saved_model import ZIP_MARK, read_model
from srgen.oplists.yaml_lists import read_yaml_list
from srgen.yamlfile import FENCE_CAUSE, decode, read_limited

_YAML_START = re.compile(r"""[-\[{%]|[\w"' ]+:(\s|$)""")
_SIGNATURE = re.compile(r"[\w:.]+ *\(.*\) *->")


def read_op_list(path: Path) -> OpList:
    with path.open("rb") as file:
        if file.peek(len(ZIP_MARK)).startswith(ZIP_MARK):
            found = read_model(path, file)
        else:
            found = _read_text(path, read_limited(path, file))
    if not found.ops:
        raise SrgenError(f"{path} lists no op")
    return found


def _read_text(path: Path, content: bytes) -> OpList:
    lines = [line.partition("#")[0].strip() for line in decode(path, content).splitlines()]
    if _YAML_START.match(next(filter(None, lines), "")):
        return read_yaml_list(path, content)
    return OpList(path, "a plain list of ops", tuple(_plain_ops(path, lines)))


def _plain_ops(path: Path, lines: list[str]) -> Iterator[Listed]:
    for number, line in enumerate(lines, 1):
        if line.startswith("```"):
            raise InputError(Location(path, number), FENCE_CAUSE)
        words = [line] if _SIGNATURE.match(line) else re.findall(r"""[^\s,;"']+""", line)
        yield from (listed(word, Reach.PATTERN, Location(path, number)) for word in words)
