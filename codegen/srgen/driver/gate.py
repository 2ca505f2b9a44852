"""Holds a run of `srgen test` to a baseline."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from srgen.errors import SrgenError, warn
from srgen.harness.results import Results
from srgen.harness.run import RunOptions
from srgen.report.stored.compare import blind_spots, held_to
from srgen.report.stored.merge import gaps, merge


def read_baseline(path: Path, options: RunOptions, quiet: bool) -> Results:
    from srgen.report.stored.reader import read_results  # pydantic is slow to import

    suites = [part for part in read_results(path) if isinstance(part, Results)]
    if not suites:
        raise SrgenError(f"{path} holds times, and --baseline needs a file of `srgen test --json`")
    wanted = (options.runtime, options.device, options.layout, options.seed)
    alike = [
        one for one in suites if (one.runtime.name, one.device, one.layout, one.seed) == wanted
    ]
    if not alike:
        made_with = "; or ".join(
            f"--runtime {one.runtime.name} --device {one.device} --layout {one.layout} "
            f"--seed {one.seed}"
            for one in suites
        )
        raise SrgenError(f"{path} is a baseline only for {made_with}")
    build = merge(alike)
    for gap in gaps(build):
        warn(f"in {path}, {gap}", quiet)
    return build.suites[0]


def gated(results: Results, baseline: Results, dealt: Collection[str], quiet: bool) -> Results:
    """`dealt` is what any shard tests. The first answers for the baseline's other ops."""
    own = {one.op for one in results.subjects}
    is_first = results.shard[0] == 1
    due = [one for one in baseline.subjects if one.op in own or (is_first and one.op not in dealt)]
    baseline = replace(baseline, subjects=tuple(due))
    for spot in blind_spots(baseline, results) if own else ():
        warn(spot, quiet)
    return held_to(baseline, results)
