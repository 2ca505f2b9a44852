"""Keeps the last run's results from being read as this run's, however this run ends.

It reads the command line itself, because a mistake there ends the run too.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count, pairwise
from pathlib import Path

from srgen.cli.paths import is_same_file
from srgen.files import descriptor_for

_RESULT_FLAGS = ("--json", "--junit", "--html", "--markdown")


@contextmanager
def earlier_results_set_aside(arguments: Sequence[str]) -> Iterator[None]:
    """They are kept as NAME.stale until there are new ones."""
    words = [
        word
        for argument in arguments
        for word in (argument.split("=", 1) if argument.startswith("--") else [argument])
    ]
    moved = {}
    for path in _earlier_results(words):
        with suppress(OSError):  # if it cannot be written at all, the command will say so
            try:
                moved[path] = _rename(path, words)
            except OSError:  # the folder is not ours to change, or the file is a mount
                moved[path] = _copy_and_empty(path)
    try:
        yield
    finally:
        for path, stale in moved.items():
            if _holds_results(path):
                stale.unlink(missing_ok=True)
            else:
                print(f"srgen: the earlier {path.name} is now {stale}", file=sys.stderr)


def _rename(path: Path, words: Sequence[str]) -> Path:
    """To a name that no file has, and that the command does not mention."""
    names = (f"{path}.stale" + (f".{number}" if number > 1 else "") for number in count(1))
    unused = (Path(name) for name in names if not os.path.lexists(name))
    return path.rename(
        next(one for one in unused if not any(is_same_file(one, Path(word)) for word in words))
    )


def _copy_and_empty(path: Path) -> Path:
    with path.open("r+b") as file:
        with tempfile.NamedTemporaryFile(prefix="srgen-", suffix=".stale", delete=False) as copy:
            shutil.copyfileobj(file, copy)
        file.truncate(0)
    return Path(copy.name)


def _earlier_results(words: Sequence[str]) -> list[Path]:
    if {"-h", "--help", "--version"} & set(words):
        return []
    outputs = [Path(word) for flag, word in pairwise(words) if flag in _RESULT_FLAGS]
    others = [Path(word) for flag, word in pairwise(words) if flag not in _RESULT_FLAGS]
    return [
        path.resolve()
        for path in outputs
        if _holds_results(path) and not any(is_same_file(path, other) for other in others)
    ]


def _holds_results(path: Path) -> bool:
    """No table, schema, library or settings file starts as JSON's objects and markup do."""
    with suppress(OSError):
        if path.is_file() and descriptor_for(path) is None:
            with path.open("rb") as file:
                return file.read(1) in (b"{", b"<")
    return False
