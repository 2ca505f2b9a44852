from typing import Annotated

from srgen.cli.options import DispatcherOptions, ProgramOptions, SourceOptions
from srgen.cli.parameters import Argument
from srgen.errors import SrgenError, warn


def explain(
    *,
    op: Annotated[str | None, Argument(help="A base name, an overload or a glob.")] = None,
    rows: ProgramOptions,
    sources: SourceOptions,
    linked: DispatcherOptions,
) -> None:
    """Show an op's or program's inputs and their rows, or why it is skipped."""
    from srgen.driver.linked_ops import Wanted
    from srgen.driver.planning import misfit_warning, plan_for, select_ops
    from srgen.plan.plans import PROGRAM_MARK, OpPlan
    from srgen.report.explanation import explain_op, explain_program, starter_row
    from srgen.schema.linked import is_linked

    if op is None and not rows.programs:
        raise SrgenError("name an op, or programs with --programs")
    plan = plan_for(sources.files(), Wanted([op or ""]), linked.dispatcher())
    warn(misfit_warning(plan))
    if op is None:
        for name in (one.removeprefix(PROGRAM_MARK) for one in rows.select(plan)):
            print(
                *explain_program(plan.programs[name], plan.definitions[name]), sep="\n", end="\n\n"
            )
        return
    selected = [plan.ops[name] for name in select_ops(plan.schema, [op])]
    for one in selected:
        overload = plan.schema.overloads[one.signature.full_name]
        print(*explain_op(one, is_linked(overload)), sep="\n", end="\n\n")
    if planned := [one for one in selected if isinstance(one, OpPlan)]:
        print("A row to start from, for a table that you pass with --overrides:")
        print(*starter_row(min(planned, key=lambda one: one.functional is not None)), sep="\n")
