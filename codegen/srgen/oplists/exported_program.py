"""The ops that a file of torch.export.save calls, from the JSON in its archive.

This needs no torch and unpickles nothing.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from srgen.errors import SrgenError
from srgen.oplists.op_list import Listed, OpList, Reach

GRAPH_MEMBER = re.compile(r"[^/]+/models/model\.json")
_OPERATOR = re.compile(r"torch\.ops\.(\w+)\.(\w+\.\w+)", re.ASCII)
_LARGEST_GRAPH = 256 << 20


def graph_in(path: Path, archive: ZipFile) -> dict[str, Any] | None:
    """None if the archive holds no exported program."""
    member = next((one for one in archive.infolist() if GRAPH_MEMBER.fullmatch(one.filename)), None)
    if member is None:
        return None
    if member.file_size > _LARGEST_GRAPH:
        raise SrgenError(f"{path}: its graph is past the limit of {_LARGEST_GRAPH >> 20} MiB")
    try:
        return dict(json.loads(archive.read(member)))
    except (ValueError, TypeError, RecursionError) as error:
        raise SrgenError(f"{path}: its graph is damaged: {error}; save it again") from None


def texts_in(document: Any) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each string, with the keys that lead to it."""
    pending: list[tuple[tuple[str, ...], Any]] = [((), document)]
    while pending:
        keys, value = pending.pop()
        if isinstance(value, str):
            yield keys, value
        elif isinstance(value, dict):
            pending += [((*keys, key), item) for key, item in reversed(value.items())]
        elif isinstance(value, list):
            pending += [(keys, item) for item in reversed(value)]


def ops_of_graph(path: Path, graph: dict[str, Any]) -> OpList:
    targets = (text for keys, text in texts_in(graph) if keys[-1] == "target")
    names = (f"{op[1]}::{op[2]}" for op in map(_OPERATOR.fullmatch, targets) if op)
    short = dict.fromkeys(name.removeprefix("aten::").removesuffix(".default") for name in names)
    ops = tuple(Listed(name, Reach.UNNAMED_OVERLOAD) for name in short)
    return OpList(path, "an exported program", ops)
