from dataclasses import replace
from pathlib import Path
from typing import Annotated

from srgen.cli.options import ProgramOptions, SelectionOptions
from srgen.cli.parameters import Option
from srgen.cli.paths import Role
from srgen.cli.running import SetupOptions
from srgen.files import write_report


def list_ops(
    *,
    selection: SelectionOptions,
    rows: ProgramOptions,
    json: Annotated[
        Path | None, Option(metavar="FILE", help="Write the list."), Role.OUTPUT
    ] = None,
    given: SetupOptions,
) -> None:
    """Show ops and programs, each with its kind of kernel or why it is skipped."""
    from srgen.report.listing import listing_json, listing_lines

    # Only the runtime can say which kernel a node gets, and that may depend on the arguments.
    options = replace(given.execution.run_options(), case="base")
    setup = given.setup(options)
    plan = setup.plan(selection.wanted)
    selected = rows.beside(selection, plan, setup.sources.strict, setup.warn)
    with setup.workspace(plan, selected) as workspace:
        results = (*workspace.test(selected, options), *selection.unmatched(plan))
    print(*listing_lines(results, with_totals=not setup.quiet), sep="\n")
    if json:
        write_report(json, listing_json(results, plan, setup.torch.version, options.device))
