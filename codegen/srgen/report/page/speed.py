"""Chooses what the benchmark plots show."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

from srgen.bench.measurements import Benchmarks, Selection, Timing
from srgen.report.page import plots
from srgen.report.page.ranking import Ranking, has_exact_sizes, rank

_FEWEST_FOR_A_CURVE = 5
_MOST_OPS_IN_A_PLOT = 30


@dataclass(frozen=True)
class Figure:
    title: str
    note: str
    svg: str


@dataclass(frozen=True)
class Speed:
    benchmarks: Benchmarks
    ranking: Ranking
    speedups: list[Figure]
    curves: list[Figure]


def draw_speed(benchmarks: Benchmarks) -> Speed:
    """An op that was timed at many exact sizes, as a fuzzed one is, gets a plot of its own."""
    sized: dict[str, list[Timing]] = defaultdict(list)
    for selection, timing in benchmarks.timings.items():
        if name := _curve_name(selection):
            sized[name].append(timing)
    curves = {op: found for op, found in sized.items() if len(found) >= _FEWEST_FOR_A_CURVE}

    by_case: dict[str, dict[str, list[Timing]]] = defaultdict(dict)
    for selection, timing in benchmarks.timings.items():
        if _curve_name(selection) not in curves:
            by_case[selection.case][selection.op] = [timing]
    if curves:
        by_case["median over many sizes"] = curves
    return Speed(
        benchmarks,
        rank(benchmarks.timings),
        [
            _speedup_figure(case, timings, benchmarks.runtime.own_kinds)
            for case, timings in by_case.items()
        ],
        [
            Figure(op, f"{len(found)} cases, kernel: {found[0].kernel}", plots.size_plot(found))
            for op, found in curves.items()
        ],
    )


def _speedup(timings: list[Timing], over: str) -> float:
    both = (timing.samples for timing in timings if over in timing.samples)
    return median(samples[over].median / samples["static_runtime"].median for samples in both)


def _curve_name(selection: Selection) -> str | None:
    if not has_exact_sizes(selection):
        return None
    others = selection.case.split(",")[1:]
    return " ".join([selection.op, *(term for term in others if term.startswith("dtype"))])


def _speedup_figure(case: str, timings: dict[str, list[Timing]], own_kinds: list[str]) -> Figure:
    rows = [
        plots.SpeedUp(
            op if found[0].kernel in (*own_kinds, "") else f"{op} ({found[0].kernel})",
            {
                executor: _speedup(found, executor)
                for executor in found[0].samples
                if executor != "static_runtime"
            },
        )
        for op, found in timings.items()
    ]
    peer, title = (
        ("interpreter", "the interpreter") if "interpreter" in rows[0].over else ("eager", "eager")
    )
    rows.sort(key=lambda row: -row.over[peer])
    note = f"median {median(row.over[peer] for row in rows):.2f}x over {title}"
    if len(rows) > _MOST_OPS_IN_A_PLOT:
        end = _MOST_OPS_IN_A_PLOT // 2
        note += f"; the best and the worst {end} of {len(rows)} ops"
        rows = rows[:end] + rows[-end:]
    return Figure(case, note, plots.speedup_plot(rows))
