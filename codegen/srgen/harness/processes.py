"""Child processes that do not outlive the command."""

import os
import re
import signal
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from srgen.harness.guards import guard

# googletest and Google Benchmark take flags from these, and some are set by Bazel for its own test.
_FRAMEWORK_VARIABLES = re.compile(
    r"(GTEST|BENCHMARK|TESTBRIDGE)_.*|XML_OUTPUT_FILE|TEST_PREMATURE_EXIT_FILE"
)


def inherited_environment() -> dict[str, str]:
    names = (name for name in os.environ if not _FRAMEWORK_VARIABLES.fullmatch(name))
    return {name: os.environ[name] for name in names}


@contextmanager
def child_process(
    command: Sequence[str],
    environment: dict[str, str],
    output: int | IO[str],
    pass_fds: Sequence[int] = (),
    stop: signal.Signals = signal.SIGKILL,
) -> Iterator[subprocess.Popen[str]]:
    """Start a process in a new group, all of which gets `stop` when the block or srgen ends."""
    with (
        guard(f"kill -s {stop.name.removeprefix('SIG')} 0") as group,
        subprocess.Popen(
            command,
            env=inherited_environment() | environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            pass_fds=pass_fds,
            process_group=group,
        ) as process,
    ):
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(group, stop)
            process.wait()


def waiting_share(child: int) -> float:
    """Wait for a child to end, and say how much of the time it was ready to run but had no core."""
    os.waitid(os.P_PID, child, os.WEXITED | os.WNOWAIT)  # its figures go when it is reaped
    try:
        running, waiting, _ = map(int, Path(f"/proc/{child}/schedstat").read_bytes().split())
        return waiting / (running + waiting + 1)
    except OSError:  # a kernel that keeps no such figures
        cores = os.cpu_count() or 1
        return 1 - cores / max(os.getloadavg()[0], cores)
