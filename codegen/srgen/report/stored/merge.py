"""Joins shards and repeated runs. Runs that differ in device, layout or seed stay apart."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import TypeVar

from srgen.bench.measurements import Selection, Timing
from srgen.report.json_report import FORMAT
from srgen.report.rejections import largest_groups
from srgen.report.stored.drawn import merged_programs
from srgen.report.stored.merged import Benchmarks, Build, Group, Run, worst_of_each

_Part = TypeVar("_Part", Run, Benchmarks)
_SHARDS_NAMED = 8


def merge(parts: Sequence[Run | Benchmarks]) -> Build:
    """The parts must be of one torch build."""
    runs = _by_label(part for part in parts if isinstance(part, Run))
    timed = _by_label(part for part in parts if isinstance(part, Benchmarks) and part.timings)
    return Build(parts[0].torch, [*map(_merge_runs, runs)], [*map(_merge_benchmarks, timed)])


def whole_yaml(runs: Sequence[Run]) -> Counter[str]:
    """The overloads in each family, whether or not these runs selected them."""
    families = Counter[str]()
    for run in runs:
        families |= Counter(run.families)
    return families


def gaps(build: Build) -> Iterator[str]:
    """Why these results are less than what their runs were asked for."""
    yield from missing_shards(build)
    parts: list[Run | Benchmarks] = [*build.runs, *build.benchmarks]
    for part in parts:
        if part.partial:
            yield f"an interrupted run left partial results (torch {build.torch}, {part.label})"
    for run in build.runs:
        for what, tested in (("ops", run.ops), ("programs", run.programs)):
            if unmet := [f"{one.name}: {one.unmet}" for one in tested if one.unmet]:
                yield (
                    f"demands were unmet by {len(unmet)} of the {what} ({run.label}), "
                    f"as in {unmet[0]}"
                )


def missing_shards(build: Build) -> Iterator[str]:
    for run in build.runs:
        present = set(run.shards)
        for parts, found in sorted(Counter(parts for _, parts in present).items()):
            if count := parts - found:
                missing = (f"{i}/{parts}" for i in range(1, parts + 1) if (i, parts) not in present)
                names = ", ".join(islice(missing, _SHARDS_NAMED))
                if count > _SHARDS_NAMED:
                    names += f" and {count - _SHARDS_NAMED} more"
                subject = f"shard {names} is" if count == 1 else f"shards {names} are"
                yield f"{subject} missing (torch {build.torch}, {run.label})"


def merged_json(runs: Sequence[Run]) -> str:
    """One run has the form of `srgen test --json`, and several are a list of those."""
    documents = [run.model_dump(exclude_unset=True) for run in runs]
    whole = documents[0] if len(runs) == 1 else {"format": FORMAT, "runs": documents}
    return json.dumps(whole, indent=1) + "\n"


def _by_label(parts: Iterable[_Part]) -> list[list[_Part]]:
    groups: dict[str, list[_Part]] = defaultdict(list)
    for part in parts:
        groups[part.label].append(part)
    return list(groups.values())


def _merge_runs(runs: list[Run]) -> Run:
    ops = worst_of_each(op for run in runs for op in run.ops)
    programs = merged_programs(runs)
    merged: dict[str, object] = {
        "shard": (1, 1),
        "merged_shards": sorted({shard for run in runs for shard in run.shards}),
        "families": dict(whole_yaml(runs)),
        "causes": {known: cause for run in runs for known, cause in run.causes.items()},
        "ops": ops,
    }
    if any("programs" in run.model_fields_set for run in runs):
        merged["programs"] = programs
    if any(run.rejections for run in runs):
        merged["rejections"] = [
            Group(**group)
            for group in largest_groups(map(dict, op.rejections) for op in (*ops, *programs))
        ]
    if any(run.partial for run in runs):
        merged["partial"] = True
    return runs[0].model_copy(update=merged)


def _merge_benchmarks(parts: list[Benchmarks]) -> Benchmarks:
    """A case that was timed twice keeps all of its samples."""
    timings: dict[Selection, Timing] = {}
    for part in parts:
        for selection, timing in part.timings.items():
            timings[selection] = timings[selection] + timing if selection in timings else timing
    return replace(
        parts[0],
        timings=timings,
        partial=any(part.partial for part in parts),
        costliest_ops={key: ops for part in parts for key, ops in part.costliest_ops.items()},
    )
