"""The script of a case that ran on ExecuTorch."""

from functools import partial

from srgen.harness.executorch import find_executorch
from srgen.render.environment import template_environment
from srgen.repro.borrowing import CHECKS, borrowed_by
from srgen.repro.literals import Speller
from srgen.repro.script import Subject, operator_named, words_of
from srgen.repro.trying import REFERENCE_IS_DONE

_CALLS = CHECKS.parent.parent / "runtimes/executorch.py"
_CPP = "reproducer/executorch_call.cpp"


def may_show_through_export(subject: Subject) -> bool:
    """Python's ExecuTorch has only its own kernels, and export takes only what eager does."""
    options = subject.options
    return (
        find_executorch(options.executorch_dir).is_pythons
        and not options.libraries
        and not any(run.raises for run in subject.saved.runs)
    )


def render_executorch_script(subject: Subject, is_direct: bool, is_exact: bool = True) -> str:
    saved, plan, options = subject.saved, subject.plan, subject.options
    declared = dict(zip(saved.names, plan.signature.arguments, strict=True))
    buffers = [name for name, argument in declared.items() if argument.is_out]
    left_out = buffers if plan.functional and not is_direct else ()
    speller = Speller(is_exact)
    runs = [zip(saved.names, speller.spell_each(run.inputs), strict=True) for run in saved.runs]
    environment = template_environment()
    environment.filters["python"] = repr
    assert environment.loader
    return environment.get_template("reproducer/executorch.py.j2").render(
        subject=subject,
        verdict=subject.verdict,
        cpp=is_direct and environment.loader.get_source(environment, _CPP)[0],
        folder=str(find_executorch(options.executorch_dir).folder),
        libraries=[str(library.resolve()) for library in options.libraries],
        runs=[{name: value for name, value in run if name not in left_out} for run in runs],
        broken=[index for index, run in enumerate(saved.runs) if run.raises],
        operator=operator_named(saved.callee),
        functional=plan.functional and operator_named(plan.functional),
        buffers=buffers,
        written=[name for name, argument in declared.items() if argument.type.is_written],
        comparisons=words_of(plan, "compare") or ["values"],
        speller=speller,
        reference_is_done=REFERENCE_IS_DONE,
        borrowed_by=partial(borrowed_by, files=(CHECKS, _CALLS)),
    )
