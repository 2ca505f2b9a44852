"""The errors that a user can mend. Each ends a command with status 2."""

import sys
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from srgen.printable import printable


class Location(NamedTuple):
    path: Path
    line: int

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"


class SrgenError(Exception):
    """Bad input or set-up."""

    def __str__(self) -> str:
        return printable(super().__str__())  # for whoever prints it, outside srgen's commands


class InputError(SrgenError):
    """Bad input at a known line."""

    def __init__(self, location: Location, cause: str) -> None:
        super().__init__(f"{location}: {cause}")
        self.location = location
        self.cause = cause


def warn(message: str, quiet: bool = False) -> None:
    """Each line is a warning of its own."""
    for line in message.split("\n"):
        if line and not quiet:
            print(f"srgen: warning: {printable(line)}", file=sys.stderr)


def unknown(what: str, name: str, candidates: Iterable[str]) -> str:
    """Say that a name is unknown, and which one may have been meant."""
    names = sorted(set(candidates))
    message = f"unknown {what} '{name}'"
    if close := get_close_matches(name, names, n=1):
        return f"{message}; did you mean '{close[0]}'?"
    return f"{message}; expected one of: {', '.join(names)}" if 0 < len(names) <= 24 else message
