"""A long-lived test binary that checks one case at a time."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from srgen.errors import SrgenError
from srgen.harness.processes import child_process
from srgen.harness.protocol import WorkerError, parse_answer, parse_result, request_line
from srgen.harness.results import CaseResult, OpResult
from srgen.harness.run import RunOptions, early_end, test_environment
from srgen.harness.scratch import scratch_folder
from srgen.plan.plans import program_name


@dataclass(frozen=True)
class Worker:
    """Ops are spelled as in the YAML: `mm`, `div.Tensor`."""

    _process: subprocess.Popen[str]
    _requests: IO[bytes]
    _answers: IO[str]
    _log: Path

    def variations(self, op: str) -> list[str]:
        """The op's case terms, each of which changes one thing."""
        return list(parse_answer(self._ask("variations", op))["ids"])

    def result(self, op: str, case: str) -> OpResult:
        return parse_result(self._ask("test", op, case=case))

    def check(self, op: str, case: str) -> CaseResult:
        """A crash or a hang is one more failed case."""
        result = self.result(op, case)
        return (
            result.cases[0]
            if result.cases
            else CaseResult(case, "rejected", "", result.reason or "")
        )

    def save(self, op: str, case: str, path: Path) -> None:
        """Write the case's graph and inputs, as support/engine/saved_case.h describes."""
        parse_answer(self._ask("save", op, case=case, path=str(path.resolve())))

    def _ask(self, action: str, op: str, **fields: str) -> str:
        if "" in fields.values():
            raise WorkerError("a case id cannot be empty")
        if program := program_name(op):
            return self.send(request_line(action, program=program, **fields))
        op = op.removeprefix("aten::").removesuffix(".default")
        return self.send(request_line(action, op=op, **fields))

    def send(self, request: str) -> str:
        """The answer to a line of the protocol. Not a part of the public API."""
        self._requests.write(request.encode())
        answer = self._answers.readline()
        if not answer:
            raise SrgenError(early_end(self._process.wait(), self._log))
        return answer


@contextmanager
def start_worker(test_command: list[str], options: RunOptions) -> Iterator[Worker]:
    with ExitStack() as stack:
        log = stack.enter_context(scratch_folder()) / "log"
        their_requests, requests = os.pipe()
        answers, their_answers = os.pipe()
        command = [
            *test_command,
            *options.flags(),
            "--every-case",
            f"--requests=/dev/fd/{their_requests}",
            f"--results=/dev/fd/{their_answers}",
        ]
        # The read end stays open here too, so that writing to a dead worker does not raise.
        stack.callback(os.close, their_requests)
        # The process must end first: closing a file waits for any thread that is reading it.
        writer = stack.enter_context(os.fdopen(requests, "wb", buffering=0))
        reader = stack.enter_context(os.fdopen(answers, encoding="utf-8", errors="replace"))
        output = stack.enter_context(log.open("w"))
        theirs = [their_requests, their_answers]
        process = stack.enter_context(child_process(command, test_environment(), output, theirs))
        os.close(their_answers)
        yield Worker(process, writer, reader, log)
