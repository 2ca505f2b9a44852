"""Keeps others' text from steering a terminal. The binaries have runner/printable.cpp."""

import io
import re
from typing import Any, TextIO

# Controls but the tab and the line feed, marks that turn text round, and what XML cannot hold.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    r"""Each such character is spelled out, as `\x1b`."""
    return _UNPRINTABLE.sub(_spelled, text)


def _spelled(found: re.Match[str]) -> str:
    code = ord(found[0])
    return f"\\x{code:02x}" if code < 0x100 else f"\\u{code:04x}"


class PrintableStream(io.TextIOWrapper):
    """In place of stdout and stderr, so that no `print` needs to think of it."""

    def __init__(self, buffer: Any, encoding: str, line_buffering: bool) -> None:
        settings: dict[str, Any] = {
            "errors": "backslashreplace",  # users' text, in an ASCII locale
            "line_buffering": line_buffering,
            "write_through": True,  # or the two would get out of order
        }
        super().__init__(buffer, encoding, **settings)
        self.unescaped = io.TextIOWrapper(buffer, encoding, **settings)

    def write(self, text: str) -> int:
        super().write(printable(text))
        return len(text)


def unescaped(stream: TextIO) -> TextIO:
    """For srgen's own colours and progress bars."""
    stream = getattr(stream, "rich_proxied_file", stream)  # while a progress bar is shown
    return stream.unescaped if isinstance(stream, PrintableStream) else stream


def exact_for_a_program(stream: TextIO) -> TextIO:
    """For paths that a build system will open."""
    return stream if stream.isatty() else unescaped(stream)
