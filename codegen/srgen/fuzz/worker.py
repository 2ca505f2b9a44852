"""A long-lived test binary that checks one case at a time."""

import json
import os
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from srgen.errors import SrgenError
from srgen.harness.processes import child_process
from srgen.harness.results import CaseResult, OpResult
from srgen.harness.run import RunOptions, early_end, parse_result, test_environment


class WorkerError(SrgenError):
    """The worker could not do what was asked, but can take other requests."""


@dataclass(frozen=True)
class Worker:
    """Ops are spelled as in the YAML: `mm`, `div.Tensor`."""

    _process: subprocess.Popen[str]
    _requests: IO[bytes]
    _answers: IO[str]
    _log: Path

    def variations(self, op: str) -> list[str]:
        """The op's case terms, each of which changes one thing."""
        return list(json.loads(self._ask("variations", op)))

    def result(self, op: str, case: str) -> OpResult:
        return parse_result(self._ask("check", op, case))

    def check(self, op: str, case: str) -> CaseResult:
        """A crash or a hang is one more failed case."""
        result = self.result(op, case)
        return (
            result.cases[0]
            if result.cases
            else CaseResult(case, "rejected", "", result.reason or "", "", "")
        )

    def save(self, op: str, case: str, path: Path) -> None:
        """Write the case's graph and inputs, as support/engine/saved_case.h describes."""
        self._ask("save", op, case, str(path.resolve()))

    def _ask(self, request: str, op: str, *fields: str) -> str:
        fields = (request, op.removeprefix("aten::").removesuffix(".default"), *fields)
        if any(not field or "\t" in field or "\n" in field for field in fields):
            raise WorkerError(f"cannot send {fields}: a field is empty, or holds a tab or newline")
        self._requests.write(os.fsencode("\t".join(fields) + "\n"))
        answer = self._answers.readline()
        if not answer:
            raise SrgenError(early_end(self._process.wait(), self._log))
        if answer.startswith("error "):
            raise WorkerError(json.loads(answer.removeprefix("error "))[0])
        return answer


@contextmanager
def start_worker(binary: Path, options: RunOptions) -> Iterator[Worker]:
    with ExitStack() as stack:
        log = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="srgen-")), "log")
        their_requests, requests = os.pipe()
        answers, their_answers = os.pipe()
        command = [
            str(binary),
            *options.flags(),
            f"--requests=/dev/fd/{their_requests}",
            f"--results=/dev/fd/{their_answers}",
        ]
        output = stack.enter_context(log.open("w"))
        theirs = [their_requests, their_answers]
        process = stack.enter_context(child_process(command, test_environment(), output, theirs))
        os.close(their_answers)
        # The read end stays open here too, so that writing to a dead worker does not raise.
        stack.callback(os.close, their_requests)
        yield Worker(
            process,
            stack.enter_context(os.fdopen(requests, "wb", buffering=0)),
            stack.enter_context(os.fdopen(answers, encoding="utf-8", errors="replace")),
            log,
        )
