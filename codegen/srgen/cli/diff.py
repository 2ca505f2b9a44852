from dataclasses import replace
from pathlib import Path
from typing import Annotated

from srgen.cli.options import Known, NativeYaml, Overrides
from srgen.cli.parameters import Argument, Option
from srgen.cli.paths import Role
from srgen.driver.sources import Sources
from srgen.files import write_report


def diff(
    old: Annotated[Path, Argument(help="The YAML before the change, or a git revision.")],
    new: Annotated[
        Path | None, Argument(help="The same after it. Default: the files as they are.")
    ] = None,
    json: Annotated[
        Path | None, Option(metavar="FILE", help="Write it as JSON."), Role.OUTPUT
    ] = None,
    native_yaml: NativeYaml = None,
    overrides: Overrides = None,
    known: Known = None,
) -> None:
    """Show what a change of the schema or the tables does to ops, rows and tests."""
    from srgen.driver.changes import is_revision, plan_at
    from srgen.plan.impact import measure_impact
    from srgen.report.impact import impact_json, impact_lines

    sources = Sources(native_yaml or (), overrides or (), known or (), strict=False)
    if new and not is_revision(new) and not native_yaml:
        sources = replace(sources, native_yaml=[new])
    impact = measure_impact(plan_at(old, sources), plan_at(new, sources))
    print(*impact_lines(impact), sep="\n")
    if json:
        write_report(json, impact_json(impact))
