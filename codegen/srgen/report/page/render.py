"""Fills in the page's templates."""

import base64
import hashlib
from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial

import jinja2

from srgen import __version__
from srgen.bench import SHIFT_THRESHOLD
from srgen.bench.baseline import Shift
from srgen.bench.measurements import EXECUTORS
from srgen.fuzz.programs import DRAWN
from srgen.harness.results import Change
from srgen.plan.plans import program_name
from srgen.report.page.coverage import Verdict, count_tested, kernel_meanings, views_of
from srgen.report.page.findings import group_findings
from srgen.report.page.grid import axes_of, grid_rows, row_key
from srgen.report.page.pool import pooled
from srgen.report.page.targets import ANSWER_TONES, answers_by_target
from srgen.report.stored.compare import Movement
from srgen.report.stored.merge import Build
from srgen.report.timings import duration
from srgen.resources import TEMPLATE_FOLDERS

_STYLES = ("page.css", "ops.css", "speed.css")
# They make one module.
_SCRIPTS = ("pool", "elements", "search", "detail", "findings", "targets", "ops", "address")


def render_page(
    build: Build, shifts: Sequence[tuple[str, Shift]] | None, warnings: Sequence[str]
) -> str:
    loader = jinja2.FileSystemLoader([folder / "report" for folder in TEMPLATE_FOLDERS])
    environment = jinja2.Environment(
        loader=loader,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "number": "{:,}".format,
        "significant": lambda value: f"{float(f'{value:.3g}'):,.10g}",
        "counted": _counted,
        "subjects": _subjects,
        "tested": count_tested,
        "duration": duration,
        "executor": lambda name, runtime: (
            runtime.title if name == EXECUTORS[0] else name.replace("_", " ")
        ),
    }
    environment.globals |= {
        "Movement": Movement,
        "ANSWER_TONES": ANSWER_TONES,
        "Verdict": Verdict,
        "row_key": partial(row_key, build.suites),
        "kernel_meanings": kernel_meanings(build.suites),
        "SHIFT_THRESHOLD": SHIFT_THRESHOLD,
    }

    def joined(names: Sequence[str]) -> str:
        return "\n".join(loader.get_source(environment, name)[0] for name in names)

    speeds = []
    if build.benchmarks:
        from srgen.report.page.speed import draw_speed  # matplotlib takes a second to import

        speeds = [draw_speed(benchmarks) for benchmarks in build.benchmarks]
    script = joined([f"{name}.js" for name in _SCRIPTS])
    findings = group_findings(build.suites)
    page = environment.get_template("page.html.j2").render(
        version=__version__,
        title=" and ".join(dict.fromkeys(one.runtime.title for one in build.parts)) or "Results",
        build=build,
        shifts=shifts,
        compared=[suite for suite in build.suites if suite.baseline_torch is not None],
        changes=_changes(build),
        warnings=warnings,
        views=views_of(build.suites),
        findings=findings,
        targets=answers_by_target(build.suites),
        axes=axes_of(build.suites),
        rows=pooled(grid_rows(build.suites, findings)),
        speeds=speeds,
        style=joined(_STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    return page.encode(errors="replace").decode()  # JSON can hold half of a surrogate pair


def _changes(build: Build) -> dict[str, list[tuple[Change, str]]]:
    """By movement, each with the label of its suite. What got worse comes first."""
    groups: dict[str, list[tuple[Change, str]]] = {movement: [] for movement in Movement}
    for suite in build.suites:
        for change in suite.changes:
            groups.setdefault(change.change, []).append((change, suite.label))
    return dict(
        sorted(groups.items(), key=lambda item: not any(one.is_worse for one, _ in item[1]))
    )


def _subjects(titles: Collection[str]) -> str:
    nouns = Counter("program" if program_name(one) else "op" for one in titles if one != DRAWN)
    parts = [_counted(count, noun) for noun, count in sorted(nouns.items())]
    return ", ".join(parts + ["drawn programs"] * (DRAWN in titles)) or "0 ops"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
