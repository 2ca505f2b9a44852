"""Where the results of a run go."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from srgen.cli.parameters import Option
from srgen.cli.paths import Role
from srgen.files import write_report

if TYPE_CHECKING:
    from srgen.harness.results import Results
    from srgen.plan.plans import Plan
    from srgen.report.rerun import Rerun

JUnit = Annotated[Path | None, Option(metavar="FILE", help="Write JUnit XML."), Role.OUTPUT]


@dataclass(frozen=True)
class OutputOptions:
    json: Annotated[Path | None, Option(metavar="FILE", help="Write the results."), Role.OUTPUT] = (
        None
    )
    junit: JUnit = None

    def write(self, results: "Results", rerun: "Rerun", plan: "Plan") -> None:
        from srgen.report.junit import results_junit
        from srgen.report.stored.writer import results_json, with_details

        if self.json:
            write_report(self.json, results_json([with_details(results, rerun, plan)]))
        if self.junit:
            write_report(self.junit, results_junit(results, rerun))
