"""The scripts of an op's case, and of a part of a model, that ran as an exported program."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from srgen.harness.exported import BUILTIN_RUNTIMES
from srgen.harness.results import CaseResult
from srgen.harness.run import RunOptions
from srgen.render.environment import template_environment
from srgen.repro.borrowing import CHECKS, borrowed_by
from srgen.repro.trying import REFERENCE_IS_DONE
from srgen.resources import PACKAGE_FOLDER

if TYPE_CHECKING:
    from srgen.repro.script import Subject

_EXPORTING = CHECKS.with_name("exporting.py")
_COMPILERS = PACKAGE_FOLDER / "runtimes/compilers"


def render_op_script(subject: "Subject", is_dynamic: bool, is_exact: bool = True) -> str:
    from srgen.repro.literals import Speller  # these import torch
    from srgen.repro.script import operator_named, words_of

    saved, speller = subject.saved, Speller(is_exact)
    device = "" if subject.options.device == "cpu" else repr(subject.options.device)
    on_cpu = words_of(subject.plan, "on_cpu")
    devices = ["" if name in on_cpu else device for name in saved.names]
    spelled = (speller.spell_each(run.inputs, devices) for run in saved.runs if not run.raises)
    return _rendered(
        subject.title,
        subject.verdict,
        subject.options,
        runs=[dict(zip(saved.names, one, strict=True)) for one in spelled],
        operator=operator_named(saved.callee),
        comparisons=words_of(subject.plan, "compare") or ["values"],
        is_dynamic=is_dynamic,
        packed=speller.packed,
    )


def render_model_script(failure: CaseResult, program: Path, options: RunOptions) -> str:
    return _rendered("A part of a model", failure, options, program=program, packed=())


def _rendered(title: str, verdict: CaseResult, options: RunOptions, **fields: object) -> str:
    place, _, function = options.runtime.rpartition(":")
    files = [CHECKS, _EXPORTING]
    if options.runtime in BUILTIN_RUNTIMES:
        files += [_COMPILERS / f"{name}.py" for name in ("provenance", "lowering", function)]
    environment = template_environment()
    environment.filters["python"] = repr
    return environment.get_template("reproducer/exported.py.j2").render(
        {"program": None} | fields,
        title=title,
        verdict=verdict,
        function=function,
        place=str(Path(place).resolve()) if place.endswith(".py") else place,
        libraries=[str(library.resolve()) for library in options.libraries],
        reference_is_done=REFERENCE_IS_DONE,
        borrowed_by=partial(borrowed_by, files=files),
    )
