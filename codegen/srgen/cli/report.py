from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from srgen.cli.options import Quiet
from srgen.cli.parameters import Argument, Option
from srgen.cli.paths import Role
from srgen.errors import SrgenError, warn
from srgen.files import write_report

if TYPE_CHECKING:
    from srgen.report.stored.merge import Build


def report(
    results: Annotated[
        list[Path],
        Argument(metavar="RESULTS.json...", help="From `test --json` and `bench --json`."),
    ],
    html: Annotated[
        Path | None, Option(metavar="FILE", help="Write the page."), Role.OUTPUT
    ] = None,
    json: Annotated[
        Path | None,
        Option(metavar="FILE", help="Write the merged test results."),
        Role.OUTPUT,
    ] = None,
    compare: Annotated[
        bool, Option("--compare", help="Compare two torch builds; name the old one first.")
    ] = False,
    quiet: Quiet = False,
) -> None:
    """Merge results, and draw them as one page that needs no network."""
    from srgen.report.page.render import render_page
    from srgen.report.stored import compare as comparing
    from srgen.report.stored.merge import gaps
    from srgen.report.stored.writer import results_json

    if not html and not json:
        raise SrgenError("nothing to write; pass --html FILE, --json FILE or both")
    builds = _read_builds(results, compare)
    comparison = comparing.compare(*builds) if compare else None
    newest = builds[-1]
    if json and not newest.suites:
        raise SrgenError("--json merges test results, and these files hold only benchmarks")
    warnings = [warning for build in builds for warning in gaps(build)]
    warnings += comparison.unpaired if comparison else []
    for warning in warnings:
        warn(warning)

    if json:
        write_report(json, results_json(newest.suites))
    if html:
        write_report(html, render_page(newest, comparison, warnings))
    if comparison and not quiet:
        counts = (f"{len(comparison.that(one))} {one}" for one in comparing.Movement)
        print(f"From torch {builds[0].torch} to {newest.torch}: {', '.join(counts)}.")
    if html and html.is_file() and not quiet:
        print(f"Report: {html.absolute()}")


def _read_builds(paths: Sequence[Path], compare: bool) -> list["Build"]:
    """One build, or the two to compare."""
    from srgen.report.stored.merge import merge
    from srgen.report.stored.reader import read_results

    files = [(path, read_results(path)) for path in paths]
    parts = [part for _, found in files for part in found]
    sources = {part.torch: path for path, found in files for part in found}
    builds = ", ".join(f"{torch} ({path})" for torch, path in sources.items())
    if len(sources) == (2 if compare else 1):
        return [merge([part for part in parts if part.torch == torch]) for torch in sources]
    if not compare:
        raise SrgenError(
            f"cannot merge results of different torch builds: {builds}; "
            "--compare shows what changed between two"
        )
    if len(sources) == 1 and len(files) == 2:  # a local rebuild keeps its version
        return [merge(found) for _, found in files]
    raise SrgenError(f"--compare needs two files, or the results of two torch builds, not {builds}")
