"""How the process meets signals, and a reader that goes away."""

import errno
import io
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from srgen.printable import PrintableStream

_STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
# `timeout` and service managers signal twice at once, which must not cut the results short.
_SECONDS_TO_WIND_UP = 2


@contextmanager
def stopped_by_signals() -> Iterator[None]:
    """A signal unwinds as Ctrl-C does, and the status is then 128 plus its number.

    Hypothesis would take any other exception for a failed example.
    """
    received: list[int] = []
    calm_until = 0.0

    def stop(number: int, _frame: object) -> None:
        nonlocal calm_until
        received.append(number)
        if time.monotonic() >= calm_until:
            calm_until = time.monotonic() + _SECONDS_TO_WIND_UP
            raise KeyboardInterrupt

    def stop_again(unraisable: Any) -> None:
        """Python drops an exception that is raised inside a garbage collector's callback."""
        nonlocal calm_until
        if unraisable.exc_type is KeyboardInterrupt:
            calm_until = 0
            threading.Timer(0.01, os.kill, (os.getpid(), received[0])).start()
        else:
            sys.__unraisablehook__(unraisable)

    for number in _STOPS:
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, stop)
    sys.unraisablehook = stop_again
    try:
        yield
    except (KeyboardInterrupt, SystemExit):
        if not received:
            raise
    if received:
        sys.exit(128 + received[0])


class _MayGoUnread(io.FileIO):
    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor, "w", closefd=False)
        self._was_terminal = self.isatty()

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EPIPE or (error.errno == errno.EIO and self._was_terminal):
                return len(data)
            raise


def outliving_its_reader(stream: TextIO) -> TextIO:
    """After `| head` or a hang-up, the run still writes its files and gives its own status."""
    if not isinstance(stream, io.TextIOWrapper):
        return stream
    return PrintableStream(
        io.BufferedWriter(_MayGoUnread(stream.fileno())),
        stream.encoding,
        line_buffering=stream.line_buffering or stream.write_through,
    )
