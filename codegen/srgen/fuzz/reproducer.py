"""The script of a failure that the fuzzer found."""

from pathlib import Path

from srgen.files import write_atomically
from srgen.fuzz.worker import Worker
from srgen.harness.protocol import WorkerError
from srgen.harness.results import CaseResult
from srgen.harness.run import RunOptions
from srgen.harness.scratch import scratch_folder
from srgen.plan.plans import OpPlan
from srgen.repro.executorch import render_executorch_script
from srgen.repro.exported import render_op_script
from srgen.repro.saved import SavedCase, read_saved_case
from srgen.repro.script import Subject, render_script
from srgen.repro.trying import Reproducer, tried


def saved_case(worker: Worker, subject: str, case: str) -> SavedCase:
    with scratch_folder() as scratch:
        path = scratch / "case.pt"
        try:
            worker.save(subject, case, path)
        except WorkerError:
            if not path.exists():  # else eager died, and the file holds the call that it died in
                raise
        return read_saved_case(path)


def write_reproducer(
    worker: Worker, op: OpPlan, failure: CaseResult, options: RunOptions, path: Path
) -> Reproducer:
    """Write it to `path`, and run it to learn whether it fails too."""
    try:
        saved = saved_case(worker, op.signature.full_name, failure.case)
    except WorkerError as error:
        return Reproducer("", f"no reproducer could be written: {error}")
    subject = Subject(op.signature.exact_name, op, None, failure, options, saved)
    # It is printed, so its data must be short.
    if subject.is_executorchs:
        text = render_executorch_script(subject, is_direct=True, is_exact=False)
    elif subject.is_exported:
        text = render_op_script(subject, is_dynamic=True, is_exact=False)
    else:
        text = render_script(subject, is_exact=False)
    write_atomically(path, text)
    return tried(text, path, failure, options)
