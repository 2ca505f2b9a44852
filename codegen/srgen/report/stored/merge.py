"""Joins shards and repeats. Results that differ in runtime, device, layout or seed stay apart."""

import itertools
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from srgen.bench.measurements import Benchmarks, Selection, Timing
from srgen.harness.results import WORST_FIRST, OpResult, Results, Shard
from srgen.plan.plans import program_name
from srgen.report.rejections import grouped

_Part = TypeVar("_Part", Results, Benchmarks)
_Value = TypeVar("_Value")
_SHARDS_NAMED = 8


@dataclass(frozen=True)
class Build:
    """All that is known of one torch build."""

    torch: str
    suites: list[Results]
    benchmarks: list[Benchmarks]

    @property
    def parts(self) -> list[Results | Benchmarks]:
        return [*self.suites, *self.benchmarks]


def merge(parts: Sequence[Results | Benchmarks]) -> Build:
    """The parts must be of one torch build."""
    suites = _by_label(part for part in parts if isinstance(part, Results))
    timed = _by_label(part for part in parts if isinstance(part, Benchmarks) and part.timings)
    return Build(parts[0].torch, [*map(_merge_suites, suites)], [*map(_merge_benchmarks, timed)])


def badness(op: OpResult) -> tuple[int, ...]:
    return -WORST_FIRST.index(op.status), op.counts["failed"], op.counts["known"], op.counts.total()


def worst_of_each(subjects: Iterable[OpResult]) -> list[OpResult]:
    """One result for each op or program, in order of name."""
    worst = {one.op: one for one in sorted(subjects, key=badness)}
    return [worst[name] for name in sorted(worst)]


def whole_yaml(suites: Sequence[Results]) -> Counter[str]:
    """The overloads in each family, whether or not these suites selected them."""
    families = Counter[str]()
    for suite in suites:
        families |= Counter(suite.families)
    return families


def gaps(build: Build) -> Iterator[str]:
    """Why these results are less than what was asked for."""
    yield from missing_shards(build)
    for part in build.parts:
        if part.partial:
            yield f"an interrupted run left partial results (torch {build.torch}, {part.label})"
    for suite in build.suites:
        for what, tested in (("ops", suite.ops), ("programs", suite.programs)):
            if unmet := [f"{one.op}: {one.unmet}" for one in tested if one.unmet]:
                yield (
                    f"demands were unmet by {len(unmet)} of the {what} ({suite.label}), "
                    f"as in {unmet[0]}"
                )


def missing_shards(build: Build) -> Iterator[str]:
    for suite in build.suites:
        undealt = set(suite.shards).difference(*suite.deals.values())
        why = "; the others were dealt from other ops or times" * (len(suite.deals) > 1)
        for present in (undealt, *map(set, suite.deals.values())):
            for parts, found in sorted(Counter(parts for _, parts in present).items()):
                if count := parts - found:
                    missing = (
                        f"{i}/{parts}" for i in range(1, parts + 1) if (i, parts) not in present
                    )
                    names = ", ".join(itertools.islice(missing, _SHARDS_NAMED))
                    if count > _SHARDS_NAMED:
                        names += f" and {count - _SHARDS_NAMED} more"
                    subject = f"shard {names} is" if count == 1 else f"shards {names} are"
                    yield f"{subject} missing (torch {build.torch}, {suite.label}){why}"


def _by_label(parts: Iterable[_Part]) -> list[list[_Part]]:
    groups: dict[str, list[_Part]] = defaultdict(list)
    for part in parts:
        groups[part.label].append(part)
    return list(groups.values())


def _merge_suites(suites: list[Results]) -> Results:
    others = [one for suite in suites for one in suite.subjects if not one.is_drawn]
    others = [
        *(one for one in others if not _is_model(one)),
        *_told_apart(filter(_is_model, others)),
    ]
    deals = defaultdict[str, set[Shard]](set)
    for digest, shards in (deal for suite in suites for deal in suite.deals.items()):
        deals[digest].update(shards)
    changes = dict.fromkeys(change for suite in suites for change in suite.changes)
    baseline_torch = _agreed(suite.baseline_torch for suite in suites)
    selections = {suite.selection for suite in suites}
    return replace(
        suites[0],
        subjects=tuple(worst_of_each([*others, *_drawn_programs(suites)])),
        shard=(1, 1),
        merged_shards=tuple(sorted({shard for suite in suites for shard in suite.shards})),
        deals={digest: tuple(sorted(shards)) for digest, shards in deals.items()},
        selection=() if () in selections else _agreed(selections),
        only_case=_agreed(suite.only_case for suite in suites),
        baseline_torch=baseline_torch,
        changes=() if baseline_torch is None else tuple(changes),
        partial=any(suite.partial for suite in suites),
        may_be_empty=all(suite.may_be_empty for suite in suites),
        complaint=next(filter(None, (suite.complaint for suite in suites)), None),
        families=dict(whole_yaml(suites)),
        causes={known: cause for suite in suites for known, cause in suite.causes.items()},
    )


def _is_model(one: OpResult) -> bool:
    return one.rerun.startswith("srgen model ")


def _told_apart(models: Iterable[OpResult]) -> list[OpResult]:
    """A model has its file's name, which another may have too. Only equal results are one."""
    by_name: dict[str, OpResult] = {}
    for model in models:
        if any(
            replace(one, op=model.op, seconds=model.seconds) == model for one in by_name.values()
        ):
            continue
        names = (_numbered(model.op, number) for number in itertools.count(1))
        name = next(one for one in names if one not in by_name)
        stored = model.stored and model.stored | {"program": program_name(name)}
        by_name[name] = replace(model, op=name, stored=stored)
    return list(by_name.values())


def _numbered(name: str, number: int) -> str:
    return f"{name} ({number})" if number > 1 else name


def _agreed(values: Iterable[_Value]) -> _Value | None:
    first, *others = set(values)
    return None if others else first


def _drawn_programs(suites: Sequence[Results]) -> list[OpResult]:
    """Shards and different commands draw different programs, so those add up."""
    counted: set[tuple[str, Shard]] = set()
    parts: list[OpResult] = []
    repeated: list[OpResult] = []
    drawn = [(one, suite.shards) for suite in suites for one in suite.subjects if one.is_drawn]
    for one, shards in sorted(drawn, key=lambda part: (-len(part[1]), -part[0].counts.total())):
        draws = {(one.rerun, shard) for shard in shards}
        (repeated if draws <= counted else parts).append(one)
        counted |= draws
    if len(parts) < 2:
        return repeated + parts
    total = replace(
        max(parts, key=badness),
        counts=sum((part.counts for part in parts), Counter[str]()),
        steered=sum((Counter(part.steered) for part in parts), Counter[str]()),
        cases=tuple(case for part in parts for case in part.cases),
        rejections=grouped(group for part in parts for group in part.rejections),
        stored=None,
    )
    return [*repeated, total]


def _merge_benchmarks(parts: list[Benchmarks]) -> Benchmarks:
    """A case that was timed twice keeps all of its samples."""
    timings: dict[Selection, Timing] = {}
    costliest_ops: dict[Selection, dict[str, float]] = {}
    models_by_name = defaultdict[str, dict[str, int]](dict)
    for part in parts:
        for selection, timing in part.timings.items():
            numbers = models_by_name[selection.op]
            number = numbers.setdefault(part.model_digest, len(numbers) + 1)
            key = selection._replace(op=_numbered(selection.op, number))
            timings[key] = timings[key] + timing if key in timings else timing
            if selection in part.costliest_ops:
                costliest_ops[key] = part.costliest_ops[selection]
    partial = any(part.partial for part in parts)
    return replace(parts[0], timings=timings, partial=partial, costliest_ops=costliest_ops)
