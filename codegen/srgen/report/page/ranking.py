"""Which executor is fastest in each case, and each op's best and worst shapes."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from srgen.bench.measurements import EXECUTORS, Selection, Timing
from srgen.report.timings import best_and_worst

_EXACT_SIZES = re.compile(r"shape=\d")
_SMALL = "shape=3x5x7"  # what `--sizes small` stands for


class Race(NamedTuple):
    selection: Selection
    timing: Timing

    @property
    def leaders(self) -> list[str]:
        """The executor with the lowest median, and those whose middle half of samples meets its."""
        samples = self.timing.samples
        ranked = sorted(samples, key=lambda executor: samples[executor].median)
        _, high = samples[ranked[0]].quartiles
        return [executor for executor in ranked if samples[executor].quartiles[0] <= high]

    @property
    def winner(self) -> str | None:
        first, *others = self.leaders
        return None if others else first


class Extremes(NamedTuple):
    best: list[Race]
    worst: list[Race]


@dataclass(frozen=True)
class Ranking:
    executors: list[str]  # the runtime first
    races: list[Race]
    wins: Counter[str | None]
    extremes: dict[str, Extremes]  # of the ops that were timed at several exact sizes


def has_exact_sizes(selection: Selection) -> bool:
    shape = selection.case.split(",")[0]
    return shape != _SMALL and bool(_EXACT_SIZES.match(shape))


def rank(timings: dict[Selection, Timing]) -> Ranking:
    races = [Race(*entry) for entry in timings.items()]
    timed = {executor for timing in timings.values() for executor in timing.samples}
    by_op: dict[str, dict[Selection, Timing]] = defaultdict(dict)
    for selection, timing in timings.items():
        by_op[selection.op][selection] = timing
    return Ranking(
        [executor for executor in EXECUTORS if executor in timed] + sorted(timed - {*EXECUTORS}),
        races,
        Counter(race.winner for race in races),
        {
            op: Extremes(*([Race(*entry) for entry in end] for end in best_and_worst(cases)))
            for op, cases in by_op.items()
            if len(cases) > 1 and any(map(has_exact_sizes, cases))
        },
    )
