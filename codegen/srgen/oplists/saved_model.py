"""The ops that a saved model calls. For TorchScript they come from the source in its archive.

This needs no torch and unpickles nothing. The source names no overloads, so each call's shape is
kept to narrow them.
"""

import ast
import re
import warnings
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from srgen.errors import SrgenError
from srgen.oplists.exported_program import graph_in, ops_of_graph
from srgen.oplists.op_list import Call, Listed, OpList, Reach
from srgen.yamlfile import MAX_BYTES

ZIP_MARK = b"PK\x03\x04"

_REMEDY = "save the model with torch.export.save, or scripted or traced with torch.jit.save"
_SOURCE_FILE = re.compile(r"[^/]+/code/.+\.py")
# TorchScript allows these of Python's keywords as the name of an attribute.
_PYTHON_ONLY = re.compile(rb"\b(async|await|except|finally|from|lambda|nonlocal|try|yield)\b")


def read_model(path: Path, file: BinaryIO) -> OpList:
    with opened_archive(path, file) as archive:
        if graph := graph_in(path, archive):
            return ops_of_graph(path, graph)
        sources = _sources(path, archive)
    calls = (op for name, source in sources for op in _calls(path, name, source))
    return OpList(path, "a saved TorchScript model", tuple(dict.fromkeys(calls)))


def is_exported(path: Path) -> bool:
    """Else it is TorchScript. Raises if it is neither."""
    with path.open("rb") as file:
        if file.seekable() and file.read(len(ZIP_MARK)) != ZIP_MARK:
            raise SrgenError(f"{path} is not a TorchScript archive, nor an exported one; {_REMEDY}")
        with opened_archive(path, file) as archive:
            return bool(graph_in(path, archive)) or not _sources(path, archive)


@contextmanager
def opened_archive(path: Path, file: BinaryIO) -> Iterator[ZipFile]:
    if not file.seekable():
        raise SrgenError(f"{path}: a saved model must be a file, not a pipe")
    try:
        with ZipFile(file) as archive:
            yield archive
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise SrgenError(
            f"{path} is a damaged or cut-off archive: {error}; copy or save it again"
        ) from None


def _sources(path: Path, archive: ZipFile) -> list[tuple[str, bytes]]:
    members = [one for one in archive.infolist() if _SOURCE_FILE.fullmatch(one.filename)]
    if sum(member.file_size for member in members) > MAX_BYTES:
        raise SrgenError(f"{path}: its code is past the limit of {MAX_BYTES >> 20} MiB")
    if not members:
        raise SrgenError(
            f"{path} holds no TorchScript and no exported graph, as a state dict or a compiled "
            f"package does not; {_REMEDY}"
        )
    return [(member.filename, archive.read(member)) for member in members]


def _calls(path: Path, member: str, source: bytes) -> Iterator[Listed]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_PYTHON_ONLY.sub(rb"\1_", source), member)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise SrgenError(f"{path}: cannot read {member} as TorchScript: {error}") from None
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and (name := _op_name(node.func)):
            call = Call(len(node.args), frozenset(str(keyword.arg) for keyword in node.keywords))
            yield Listed(name, Reach.EVERY_OVERLOAD, call)


def _op_name(callee: ast.expr) -> str | None:
    match callee:
        case ast.Attribute(ast.Name("torch"), name) if name != "device":  # that is a constant
            return name
        case ast.Attribute(ast.Attribute(ast.Name("ops"), namespace), name):
            return f"{namespace}::{name}".removeprefix("aten::")
    return None
