"""Runs the test binary under a debugger or a checker, which has the terminal."""

import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from srgen.errors import SrgenError
from srgen.harness.guards import guard
from srgen.harness.processes import inherited_environment
from srgen.harness.protocol import parse_result, test_request
from srgen.harness.results import OpResult, Status
from srgen.harness.run import BAD_SETUP, RunOptions, test_environment
from srgen.harness.scratch import scratch_folder

# Without this word a debugger takes the binary's flags for its own.
_BEFORE_THE_BINARY = {"gdb": "--args", "lldb": "--"}
# By itself it exits 0 whatever it finds, and takes libtorch's empty optionals for unset values.
_FOR_VALGRIND = "--error-exitcode=1 --memcheck:undef-value-errors=no"


@dataclass
class Wrapper:
    words: Sequence[str]
    statuses: list[int] = field(default_factory=list)  # one for each time that it ran

    @property
    def complaint(self) -> str | None:
        status = next(filter(None, self.statuses), 0)
        return f"{self.words[0]} ended with status {status}." if status else None

    def run_tests(
        self, command: Sequence[str], ops: Sequence[str], options: RunOptions
    ) -> Generator[OpResult, None, None]:
        """Through files, so that a debugger can start the binary again."""
        with scratch_folder() as scratch:
            requests, results = scratch / "requests", scratch / "results"
            requests.write_text("".join(test_request(op, options.case or "") for op in ops))
            files = [f"--requests={requests}", f"--results={results}"]
            status = _run_attached([*self.words, *command, *options.flags(), "--no-fork", *files])
            if not results.exists():
                why = "refused its set-up" if status == BAD_SETUP else "was not started"
                raise SrgenError(f"the test binary {why} under {shlex.join(self.words)}")
            lines = results.read_text(encoding="utf-8", errors="replace").split("\n")[:-1]
        self.statuses.append(status)
        yield from map(parse_result, lines)
        for place, op in enumerate(ops[len(lines) :]):
            if place == 0:
                yield OpResult(op, Status.CRASHED, "the process ended before this test did")
            else:
                yield OpResult(op, Status.SKIPPED, "the process ended in an earlier test")


def wrapper_of(text: str) -> Wrapper:
    try:
        words = shlex.split(text)
    except ValueError as error:
        raise SrgenError(f"--run-under cannot read {text!r}: {error}") from None
    if not words or shutil.which(words[0]) is None:
        raise SrgenError(f"--run-under finds no command '{words[0] if words else ''}'")
    separator = _BEFORE_THE_BINARY.get(Path(words[0]).name.removeprefix("cuda-").partition("-")[0])
    return Wrapper([*words, separator] if separator and separator not in words else words)


def _run_attached(command: Sequence[str]) -> int:
    environment = inherited_environment() | test_environment()
    environment["VALGRIND_OPTS"] = f"{_FOR_VALGRIND} {os.environ.get('VALGRIND_OPTS', '')}"
    # Ctrl-C is the debugger's. SIG_IGN would pass on to it.
    usual = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        with (
            subprocess.Popen(command, env=environment) as process,
            guard('kill "$1"', str(process.pid)),
        ):
            try:
                status = process.wait()
            finally:
                process.terminate()
    finally:
        signal.signal(signal.SIGINT, usual)
    if status == -signal.SIGINT:
        signal.raise_signal(signal.SIGINT)
    return status
