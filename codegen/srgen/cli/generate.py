import sys
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from srgen.cli.options import (
    DispatcherOptions,
    ExecuTorchDir,
    Kernels,
    ProgramOptions,
    Quiet,
    RuntimeName,
    SelectionOptions,
    SourceOptions,
)
from srgen.cli.parameters import Option
from srgen.cli.paths import Role
from srgen.driver.sources import Sources
from srgen.errors import warn
from srgen.files import write_report
from srgen.kernels.folders import LIBRARY_TABLES
from srgen.printable import exact_for_a_program
from srgen.render.depfile import depfile_text
from srgen.render.memo import Memo
from srgen.render.tree import MANIFEST, changed_ops, find_changes, write_tree

_ASKED = "the dispatcher was asked"


@dataclass(frozen=True)
class _Job:
    sources: Sources
    selection: SelectionOptions
    rows: ProgramOptions
    linked: DispatcherOptions
    kernels: bool
    quiet: bool
    runtime: str
    executorch_dir: Path | None

    def inputs(self) -> list[Path]:
        lists = self.selection.ops_from or ()
        return [*self.sources.paths(), *lists, *(LIBRARY_TABLES if self.kernels else ())]


def generate(
    *,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write."), Role.WORK_FOLDER] = Path(
        "generated"
    ),
    check: Annotated[
        bool, Option("--check", help="Write nothing; exit 1 if the folder is stale.")
    ] = False,
    list_outputs: Annotated[
        bool, Option("--list-outputs", help="Write nothing; print each output's path.")
    ] = False,
    list_inputs: Annotated[
        bool, Option("--list-inputs", help="Write nothing; print each input's path.")
    ] = False,
    depfile: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write the manifest's inputs, for Make."),
        Role.OUTPUT,
    ] = None,
    source_options: SourceOptions,
    selection: SelectionOptions,
    rows: ProgramOptions,
    linked: DispatcherOptions,
    runtime: RuntimeName = "static",
    executorch_dir: ExecuTorchDir = None,
    kernels: Kernels = False,
    quiet: Quiet = False,
) -> None:
    """Render the C++ sources, a CMake file and a manifest."""
    job = _Job(
        source_options.files(), selection, rows, linked, kernels, quiet, runtime, executorch_dir
    )
    libraries = [path for path in linked.load or () if path.is_file()]
    if list_inputs:
        print(*job.inputs(), *libraries, sep="\n", file=exact_for_a_program(sys.stdout))
    elif list_outputs:
        tree, _ = _render(job)
        print(*(out / name for name in tree), sep="\n", file=exact_for_a_program(sys.stdout))
    elif check:
        tree, notes = _render(job)
        warn(notes["warning"], quiet)
        raise SystemExit(1 if _report_stale(out, tree) else 0)
    else:
        rule = depfile and depfile_text(depfile, out / MANIFEST, [*job.inputs(), *libraries])
        _write(out, job)
        if depfile and rule:
            write_report(depfile, rule)


def _render(job: _Job) -> tuple[dict[str, str], dict[str, str]]:
    from srgen.driver.planning import misfit_warning, plan_for
    from srgen.plan.plans import Skip
    from srgen.render.sources import render_tree

    dispatcher = replace(
        job.linked.dispatcher(job.quiet), runtime=job.runtime, executorch_dir=job.executorch_dir
    )
    plan = plan_for(job.sources, job.selection.wanted, dispatcher)
    warnings = [misfit_warning(plan)]
    plan = plan.only(job.rows.beside(job.selection, plan, job.sources.strict, warnings.append))
    skipped = sum(isinstance(op, Skip) for op in plan.ops.values())
    counts = f"{len(plan.ops) - skipped} tests, {skipped} overloads skipped"
    if programs := sum(not isinstance(one, Skip) for one in plan.programs.values()):
        counts += f", {programs} programs"
    library = None
    if job.kernels:
        from srgen.kernels.selection import library_kernels, without_fallback_faults

        library = library_kernels(plan)
        plan = without_fallback_faults(plan, library)
        counts += f", {len(library.kernels)} kernels"
    notes = {"counts": counts, "warning": "\n".join(warnings)}
    return render_tree(plan, library), notes | ({_ASKED: ""} if dispatcher.was_asked else {})


def _write(out: Path, job: _Job) -> None:
    memo = Memo(out, job.inputs(), (job.sources, job.selection, job.rows, job.kernels, job.runtime))
    written = removed = 0
    if (notes := memo.recall()) is None:
        tree, notes = _render(job)
        changes = write_tree(out, tree)
        written, removed = len(changes.outdated), len(changes.obsolete)
        if _ASKED not in notes:  # the memo cannot tell when torch or a library has changed
            memo.store(tree, notes)
    warn(notes["warning"], job.quiet)
    if not job.quiet:
        print(f"{out}: {notes['counts']}; {written} files written, {removed} removed")


def _report_stale(out: Path, tree: dict[str, str]) -> bool:
    changes = find_changes(out, tree)
    for name in (*changes.outdated, *changes.obsolete):
        stale_ops = changed_ops(out, tree, name)
        print(f"stale: {out / name}" + (f": {', '.join(stale_ops)}" if stale_ops else ""))
    if changes:
        print("Run `srgen generate` to bring these up to date.")
    return bool(changes)
