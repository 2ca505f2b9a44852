"""Runs the test binary on every core and collects its results."""

import os
import queue
import threading
from collections import deque
from collections.abc import Generator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from srgen.errors import SrgenError
from srgen.harness.processes import child_process
from srgen.harness.protocol import parse_result, test_request
from srgen.harness.results import OpResult, Status
from srgen.harness.scratch import scratch_folder

BAD_SETUP = 2
# By a part of the loader's message; the first that fits is given.
_LOADING_ADVICE = dict.fromkeys(
    ("undefined symbol: Py", "undefined symbol: _Py", "libtorch_python"),
    "It is a Python extension: import it in a Python file, and pass that file with --load.",
) | {
    "undefined symbol": "Build it against the torch that srgen links (see --torch-dir), and give "
    "a library that it needs in an earlier --load.",
}


@dataclass(frozen=True)
class RunOptions:
    runtime: str = "static"
    executorch_dir: Path | None = None
    runtime_library: Path | None = None  # which registers the runtime, once it is built
    seed: int = 0
    device: str = "cpu"
    layout: str = "strided"
    case: str | None = None
    use_known: bool = True
    witnesses: bool = True
    combinations: int = 4
    invalid: bool = False
    timeout: float = 20
    max_bytes: int = 64 * 2**20
    compile_timeout: float = 600
    compile_cache: Path | None = None  # set for a runtime that compiles exported programs
    keep_call_in: Path | None = None  # a file for the last call that such a runtime was given
    libraries: tuple[Path, ...] = ()
    every_case: bool = False
    record_in: Path | None = None  # folders, with a file for each op
    replay_from: Path | None = None
    model: tuple[Path, Path] | None = None  # and its inputs, in place of the generated subjects
    accepted: tuple[str, ...] = ()  # the known faults that do not fail a model

    @property
    def python_files(self) -> list[Path]:
        return [one for one in self.libraries if one.suffix == ".py"]

    def runtime_flags(self) -> list[str]:
        """A library with kernels may need the runtime's own, so that is loaded first."""
        libraries = filter(None, (self.runtime_library, *self.libraries))
        return [f"--runtime={self.runtime}", *(f"--load={one.resolve()}" for one in libraries)]

    def _compiler_flags(self) -> list[str]:
        if not self.compile_cache:
            return []
        return [
            f"--compile-cache={self.compile_cache}",
            f"--compile-timeout={self.compile_timeout}",
            *([f"--compile-keeping={self.keep_call_in}"] if self.keep_call_in else []),
        ]

    def flags(self) -> list[str]:
        return [
            *self.runtime_flags(),
            *self._compiler_flags(),
            f"--seed={self.seed}",
            f"--device={self.device}",
            f"--layout={self.layout}",
            f"--combinations={self.combinations}",
            f"--timeout={self.timeout}",
            f"--max-bytes={self.max_bytes}",
            *([f"--case={self.case}"] if self.case else []),
            *([] if self.use_known else ["--no-known"]),
            *([] if self.witnesses else ["--no-witnesses"]),
            *([f"--record-in={self.record_in}"] if self.record_in else []),
            *([f"--replay-from={self.replay_from}"] if self.replay_from else []),
            *(["--invalid"] if self.invalid else []),
            *(["--every-case"] if self.every_case else []),
            *(f"--accept={cause}" for cause in self.accepted),
            *(
                [f"--model={self.model[0]}", f"--model-inputs={self.model[1]}"]
                if self.model
                else []
            ),
        ]


def with_loading_advice(message: str) -> str:
    advice = (one for sign, one in _LOADING_ADVICE.items() if sign in message)
    return "\n".join([message, *islice(advice, 1)])


def run_tests(
    command: Sequence[str], ops: Sequence[str], options: RunOptions, jobs: int
) -> Generator[OpResult, None, None]:
    """One result for each op, as it comes. An op that never reports has crashed."""
    lines: queue.Queue[str | None] = queue.Queue()
    waiting = deque(ops)
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_folder())
        binaries = [
            _Binary(stack, [*command, *options.flags()], scratch / f"{job}.log")
            for job in range(min(jobs, len(ops)))
        ]
        for binary in binaries:
            arguments = (waiting, options.case or "", lines)
            threading.Thread(target=binary.work_through, args=arguments, daemon=True).start()
        for _ in binaries:
            while (line := lines.get()) is not None:
                yield parse_result(line)

        for binary in binaries:
            if binary.unanswered:
                reason = early_end(binary.process.wait(), binary.log)
                yield from (
                    OpResult(op, Status.CRASHED, reason) for op in (binary.unanswered, *waiting)
                )
                waiting.clear()


def early_end(status: int, log: Path) -> str:
    """Why a binary left work undone. Raises if it refused its set-up."""
    output = log.read_text(errors="replace").strip()[-2000:]
    if status == BAD_SETUP:
        raise SrgenError(with_loading_advice(output))
    return f"the binary ended early, with status {status}:\n{output}"


def test_environment() -> dict[str, str]:
    # Idle OpenMP threads would otherwise spin on the cores that the other jobs need.
    return {"OMP_WAIT_POLICY": os.environ.get("OMP_WAIT_POLICY", "passive")}


class _Binary:
    def __init__(self, stack: ExitStack, command: list[str], log: Path) -> None:
        self.log = log
        self.unanswered = ""  # the op that it was asked for last
        their_requests, self._requests = os.pipe()
        self._answers, their_answers = os.pipe()
        theirs = [their_requests, their_answers]
        flags = [f"--requests=/dev/fd/{their_requests}", f"--results=/dev/fd/{their_answers}"]
        output = stack.enter_context(log.open("w"))
        self.process = stack.enter_context(
            child_process([*command, *flags], test_environment(), output, theirs)
        )
        for descriptor in theirs:
            os.close(descriptor)

    def work_through(self, waiting: deque[str], case: str, lines: queue.Queue[str | None]) -> None:
        """Takes the next op whenever it falls free, until none is left or the process ends."""
        with os.fdopen(self._answers, encoding="utf-8", errors="replace") as answers:
            with suppress(IndexError, BrokenPipeError), os.fdopen(self._requests, "wb", 0) as asks:
                while not self.unanswered:
                    self.unanswered = waiting.popleft()
                    asks.write(test_request(self.unanswered, case).encode())
                    if (line := answers.readline()).endswith("\n"):
                        self.unanswered = ""
                        lines.put(line)
            answers.read()  # until it has ended by itself, and a profiler has written its file
        lines.put(None)
