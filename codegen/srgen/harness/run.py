"""Runs the test binary on every core and collects its results."""

import os
import queue
import subprocess
import threading
from collections.abc import Generator, Sequence
from contextlib import ExitStack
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
    reported = set()
    shares = [share for job in range(jobs) if (share := ops[job::jobs])]
    with ExitStack() as stack:
        scratch = stack.enter_context(scratch_folder())
        logs = [scratch / f"{job}.log" for job in range(len(shares))]
        processes = [
            _start(stack, [*command, *options.flags()], _requests(share, options), log, lines)
            for share, log in zip(shares, logs, strict=True)
        ]
        for _ in processes:
            while (line := lines.get()) is not None:
                result = parse_result(line)
                reported.add(result.op)
                yield result

        for process, share, log in zip(processes, shares, logs, strict=True):
            if missing := [op for op in share if op not in reported]:
                reason = early_end(process.wait(), log)
                yield from (OpResult(op, Status.CRASHED, reason) for op in missing)


def early_end(status: int, log: Path) -> str:
    """Why a binary left work undone. Raises if it refused its set-up."""
    output = log.read_text(errors="replace").strip()[-2000:]
    if status == BAD_SETUP:
        raise SrgenError(with_loading_advice(output))
    return f"the binary ended early, with status {status}:\n{output}"


def test_environment() -> dict[str, str]:
    # Idle OpenMP threads would otherwise spin on the cores that the other jobs need.
    return {"OMP_WAIT_POLICY": os.environ.get("OMP_WAIT_POLICY", "passive")}


def _requests(ops: Sequence[str], options: RunOptions) -> str:
    return "".join(test_request(op, options.case or "") for op in ops)


def _start(
    stack: ExitStack,
    command: list[str],
    requests: str,
    log: Path,
    lines: queue.Queue[str | None],
) -> subprocess.Popen[str]:
    requests_file = log.with_suffix(".requests")
    requests_file.write_text(requests)
    reader, writer = os.pipe()
    command = [*command, f"--requests={requests_file}", f"--results=/dev/fd/{writer}"]
    output = stack.enter_context(log.open("w"))
    process = stack.enter_context(child_process(command, test_environment(), output, [writer]))
    os.close(writer)

    def forward() -> None:
        with os.fdopen(reader, encoding="utf-8", errors="replace") as pipe:
            for line in pipe:
                if line.endswith("\n"):
                    lines.put(line)
        lines.put(None)

    threading.Thread(target=forward, daemon=True).start()
    return process
