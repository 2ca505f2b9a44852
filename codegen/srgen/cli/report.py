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
    markdown: Annotated[
        Path | None, Option(metavar="FILE", help="Write a summary for a CI job."), Role.OUTPUT
    ] = None,
    baseline: Annotated[
        Path | None,
        Option(metavar="RESULTS.json", help="Exit 1 only for what is worse than there."),
    ] = None,
    compare: Annotated[
        bool, Option("--compare", help="Compare two torch builds; name the old one first.")
    ] = False,
    quiet: Quiet = False,
) -> None:
    """Merge results, judge them, and draw them as one page that needs no network."""
    from srgen.report.markdown import results_markdown
    from srgen.report.page.render import render_page
    from srgen.report.stored import compare as comparing
    from srgen.report.stored.merge import gaps, missing_shards
    from srgen.report.stored.writer import results_json
    from srgen.report.terminal import print_merged

    if not (html or json or markdown or baseline or compare):
        raise SrgenError("nothing to write; pass --html FILE, --json FILE or --markdown FILE")
    if baseline and compare:
        raise SrgenError("give --baseline or --compare, not both")
    builds = _read_builds([baseline]) if baseline else []
    builds += _read_builds(results, compare, keeps_json=bool(json))
    warnings = [warning for build in builds for warning in gaps(build)]
    newest, shifts = builds[-1], None
    if len(builds) == 2:
        comparison = comparing.compare(*builds)
        newest, shifts = comparison.after, comparison.shifts
        warnings += comparison.warnings
    if (json or markdown) and not newest.suites:
        raise SrgenError("--json and --markdown need test results, and these are only benchmarks")
    for warning in warnings:
        warn(warning)

    is_fine = all(suite.is_fine for suite in newest.suites) and not any(missing_shards(newest))
    if json:
        write_report(json, results_json(newest.suites))
    if markdown:
        problems = [
            one.problem.rstrip(".") for one in newest.suites if one.problem and not one.partial
        ]
        write_report(markdown, results_markdown(newest.suites, is_fine, warnings + problems))
    if html:
        write_report(html, render_page(newest, shifts, warnings))
    # A page of whole runs is only a drawing, and each of those runs has given its own status.
    has_shards = any(parts > 1 for suite in newest.suites for _, parts in suite.shards)
    is_gate = bool(json or markdown or len(builds) == 2 or has_shards)
    if is_gate:
        print_merged(newest.suites, quiet)
    if html and html.is_file() and not quiet:
        print(f"Report: {html.absolute()}")
    raise SystemExit(1 if is_gate and not is_fine else 0)


def _read_builds(
    paths: Sequence[Path], compare: bool = False, keeps_json: bool = False
) -> list["Build"]:
    """One build, or the two to compare."""
    from srgen.report.stored.merge import merge
    from srgen.report.stored.reader import read_results

    files = [(path, read_results(path, keeps_json)) for path in paths]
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
