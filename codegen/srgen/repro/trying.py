"""Runs a reproducer, to learn whether it ends as its case did."""

import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from srgen.harness.exported import takes_exported_programs
from srgen.harness.processes import child_process
from srgen.harness.results import CaseResult
from srgen.harness.run import RunOptions, test_environment

REFERENCE_IS_DONE = "eager has run"
EAGER_BEGINS = "eager begins"  # in place of that, where eager is all that runs
_SECONDS_TO_START = 60
_SECONDS_TO_COMPILE = 300
_UNTYPED_INPUT = re.compile("cannot infer type|Tried to cast a List")
_FATAL_KINDS = re.compile(r"(eager_|compiler_)?(crash|overflow)")


@dataclass(frozen=True)
class Reproducer:
    text: str  # empty if none could be written
    note: str


def tried(text: str, path: Path, failure: CaseResult, options: RunOptions) -> Reproducer:
    is_exported = takes_exported_programs(options.runtime)
    if ends_alike(path, failure, options, compiles=is_exported):
        return Reproducer(text, f"{path} fails too")
    why = "Python cannot set the runtime's options, nor watch memory as the tests do"
    why = "it does not compile and compare quite as the tests do" if is_exported else why
    return Reproducer(text, f"{path} does not show the fault: {why}")


def ends_alike(
    script: Path, verdict: CaseResult, options: RunOptions, compiles: bool = False
) -> bool:
    seconds = options.timeout + _SECONDS_TO_START + _SECONDS_TO_COMPILE * compiles
    command = [sys.executable, "-P", str(script)]
    with child_process(command, test_environment(), subprocess.PIPE) as process:
        try:
            output = process.communicate(timeout=seconds)[0]
        except subprocess.TimeoutExpired as hang:
            output = (hang.stdout or b"").decode(errors="replace")
            return verdict.kind.endswith("timeout") and _has_started(output)
    return is_alike(process.returncode, output, verdict)


def is_alike(status: int, output: str, verdict: CaseResult) -> bool:
    if verdict.outcome == "passed":
        return status == 0
    return _has_started(output) and _fails_alike(status, output, verdict)


def _has_started(output: str) -> bool:
    return REFERENCE_IS_DONE in output or EAGER_BEGINS in output


def _fails_alike(status: int, output: str, failure: CaseResult) -> bool:
    """A fault of the script's own must not count."""
    if failure.kind.endswith("timeout"):
        return "Timeout (" in output  # faulthandler's
    if status <= 0:
        return status < 0
    if _FATAL_KINDS.fullmatch(failure.kind):
        return "AssertionError" in output  # what a stray access left behind
    if failure.kind == "leak":
        return "finish_run" in output
    if failure.kind == "error" and "runtime(*graph_inputs" in output:
        return not _UNTYPED_INPUT.search(output)  # a damaged runtime's words vary
    thrown = re.search(r"(?:throws|resized to zero|be read|refuses): (.{1,40})", failure.message)
    words = re.sub(r"^\w+Error: ", "", thrown[1]) if thrown else "AssertionError"
    return words in output or "AssertionError" in output
