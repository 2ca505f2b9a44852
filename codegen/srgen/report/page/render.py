"""Fills in the page's templates."""

import base64
import hashlib
from collections.abc import Sequence

import jinja2

from srgen import __version__
from srgen.bench import SHIFT_THRESHOLD
from srgen.bench.model import EXECUTORS
from srgen.report.page.coverage import KERNEL_KINDS, Verdict, measure_coverage
from srgen.report.page.findings import group_findings
from srgen.report.page.grid import axes_of, grid_rows
from srgen.report.stored.compare import Comparison, Movement
from srgen.report.stored.model import Build
from srgen.report.timings import duration
from srgen.resources import TEMPLATE_FOLDERS


def render_page(build: Build, comparison: Comparison | None, warnings: Sequence[str]) -> str:
    loader = jinja2.FileSystemLoader([folder / "report" for folder in TEMPLATE_FOLDERS])
    environment = jinja2.Environment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {"number": "{:,}".format, "counted": _counted, "duration": duration}
    environment.globals |= {
        "Movement": Movement,
        "Verdict": Verdict,
        "EXECUTORS": EXECUTORS,
        "KERNEL_KINDS": KERNEL_KINDS,
        "SHIFT_THRESHOLD": SHIFT_THRESHOLD,
    }

    def source(name: str) -> str:
        return loader.get_source(environment, name)[0]

    speeds = []
    if build.benchmarks:
        from srgen.report.page.speed import draw_speed  # matplotlib takes a second to import

        speeds = [draw_speed(benchmarks) for benchmarks in build.benchmarks]
    # The page shows one of these at a time; the unnamed one is of all runs.
    views = {"": build.runs} if build.runs else {}
    if len(build.runs) > 1:
        views |= {run.label: [run] for run in build.runs}
    script = source("ops.js")
    page = environment.get_template("page.html.j2").render(
        version=__version__,
        build=build,
        comparison=comparison,
        warnings=warnings,
        views={label: measure_coverage(runs) for label, runs in views.items()},
        findings=group_findings(build.runs),
        axes=axes_of(build.runs),
        rows=grid_rows(build.runs),
        speeds=speeds,
        style=source("page.css") + source("ops.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode(errors="replace").decode()  # JSON can hold half of a surrogate pair


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
