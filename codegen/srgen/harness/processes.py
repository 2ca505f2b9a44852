"""Child processes that do not outlive the command."""

import os
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import IO


@contextmanager
def child_process(
    command: Sequence[str],
    environment: dict[str, str],
    output: int | IO[str],
    pass_fds: Sequence[int] = (),
) -> Iterator[subprocess.Popen[str]]:
    """Start a process in a group of its own, and end the whole group if it is left running."""
    with subprocess.Popen(
        command,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=output,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        pass_fds=pass_fds,
        process_group=0,
    ) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                # Not SIGKILL: Ninja must live to end its compilers, which have their own groups.
                with suppress(ProcessLookupError):
                    os.killpg(process.pid, signal.SIGTERM)
                process.wait()
