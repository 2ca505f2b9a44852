"""From a case's id to a script that ends as the case does."""

from dataclasses import dataclass

from srgen.driver.setup import Setup
from srgen.errors import SrgenError
from srgen.fuzz.reproducer import saved_case
from srgen.fuzz.worker import Worker, start_worker
from srgen.harness.programs import with_its_row
from srgen.harness.protocol import WorkerError
from srgen.harness.run import RunOptions
from srgen.harness.scratch import scratch_folder
from srgen.plan.plans import OpPlan, Plan, Skip, program_name
from srgen.repro.executorch import may_show_through_export, render_executorch_script
from srgen.repro.exported import render_op_script
from srgen.repro.script import Subject, render_script
from srgen.repro.trying import ends_alike


@dataclass(frozen=True)
class Script:
    text: str
    remark: str = ""
    agrees: bool = True


def run_and_save(setup: Setup, plan: Plan, name: str, case: str) -> Subject:
    if isinstance(op := plan.subjects[name], Skip):
        raise SrgenError(f"{name} is skipped: {op.reason}")
    with setup.workspace(plan, [name]) as workspace:
        options = workspace.with_kernels(setup.options)
        with start_worker(workspace.test_command(options), options) as worker:
            return saved_subject(worker, plan, name, case, options)


def saved_subject(worker: Worker, plan: Plan, name: str, case: str, options: RunOptions) -> Subject:
    op = plan.subjects[name]
    assert isinstance(op, OpPlan)
    result = with_its_row(worker.result(name, case), plan)
    if not result.counts["passed"] + result.counts["failed"]:
        raise SrgenError(f"{name} cannot run the case {case}: {result.reason}")
    try:
        saved = saved_case(worker, name, case)
    except WorkerError as error:
        raise SrgenError(f"no script can hold this case: {error}") from None
    title = name if program_name(name) else op.signature.exact_name
    source = result.source if "source" in op.traits else None
    return Subject(title, op, source, result.cases[0], options, saved)


def faithful_script(subject: Subject) -> Script:
    """Each is run before it is given out. Python alone is tried first."""
    if subject.is_executorchs:
        return _executorch_script(subject)
    if subject.is_exported:
        return _exported_script(subject)
    plain = render_script(subject)
    if not subject.needs_cpp and _agrees(plain, subject, compiles=False):
        return Script(plain)
    ending = "passes" if subject.verdict.outcome == "passed" else "fails"
    if not subject.needs_its_source:
        with_cpp = render_script(subject, with_cpp=True)
        if _agrees(with_cpp, subject, compiles=True):
            return Script(
                with_cpp,
                f"Python alone cannot show that this case {ending}, so the script holds C++, "
                "which it compiles with $CXX",
            )
    remark = f"the case {ending}, but neither Python nor C++ outside srgen showed that"
    return Script(f"# srgen: {remark}.\n{plain}", remark, agrees=False)


def _executorch_script(subject: Subject) -> Script:
    ending = "passes" if subject.verdict.outcome == "passed" else "fails"
    remark = "the script calls the kernel directly, from C++ that it compiles with $CXX"
    if may_show_through_export(subject):
        if _agrees(exported := render_executorch_script(subject, is_direct=False), subject, True):
            return Script(exported)
        remark = f"export does not show that this case {ending}, so {remark}"
    if _agrees(direct := render_executorch_script(subject, is_direct=True), subject, True):
        return Script(direct, remark)
    remark = f"the case {ending}, but neither export nor C++ outside srgen showed that"
    return Script(f"# srgen: {remark}.\n{direct}", remark, agrees=False)


def _exported_script(subject: Subject) -> Script:
    """A fault of dynamic sizes needs the longer script."""
    for is_dynamic in (False, True):
        if _agrees(text := render_op_script(subject, is_dynamic), subject, compiles=True):
            return Script(text)
    ending = "passes" if subject.verdict.outcome == "passed" else "fails"
    remark = f"the case {ending}, but exporting it outside srgen did not show that"
    return Script(f"# srgen: {remark}.\n{text}", remark, agrees=False)


def _agrees(text: str, subject: Subject, compiles: bool) -> bool:
    with scratch_folder() as scratch:
        path = scratch / "repro.py"
        path.write_text(text, encoding="utf-8")
        return ends_alike(path, subject.verdict, subject.options, compiles)
