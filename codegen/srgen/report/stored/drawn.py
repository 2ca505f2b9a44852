"""Joins the entries of `fuzz --nodes`, each of which stands for many drawn programs."""

from collections import Counter
from collections.abc import Sequence

from srgen.report.stored.merged import WORST_FIRST, Group, Program, Run, Shard, worst_of_each


def merged_programs(runs: Sequence[Run]) -> list[Program]:
    """Shards and different commands draw different programs, so those add up."""
    counted: set[tuple[str, Shard]] = set()
    parts: list[Program] = []
    repeated: list[Program] = []
    drawn = [(one, run.shards) for run in runs for one in run.programs if one.is_drawn]
    drawn.sort(key=lambda part: (-len(part[1]), -sum(part[0].cases.values())))
    for one, shards in drawn:
        draws = {(one.rerun, shard) for shard in shards}
        (repeated if draws <= counted else parts).append(one)
        counted |= draws
    rows = [one for run in runs for one in run.programs if not one.is_drawn]
    return worst_of_each([*rows, *repeated, *([_added_up(parts)] if parts else [])])


def _added_up(parts: Sequence[Program]) -> Program:
    if len(parts) == 1:
        return parts[0]
    cases, steered, rejected = Counter[str](), Counter[str](), Counter[str]()
    for part in parts:
        cases.update(part.cases)
        steered.update(part.steered)
        rejected.update({group.reason: group.count for group in part.rejections})
    groups: dict[str, Group] = {group.reason: group for one in parts for group in one.rejections}
    worst = min(parts, key=lambda part: WORST_FIRST.index(part.status))
    return worst.model_copy(
        update={
            "cases": dict(cases),
            "steered": dict(steered.most_common()),
            "failures": [failure for part in parts for failure in part.failures],
            "known": [failure for part in parts for failure in part.known],
            "rejections": [
                groups[reason].model_copy(update={"count": count})
                for reason, count in rejected.most_common()
            ],
        }
    )
