"""Benchmark results for a person."""

from rich.table import Table

from srgen.bench.baseline import GateResult
from srgen.bench.measurements import (
    EXECUTORS,
    FROZEN,
    Measurements,
    Samples,
    Selection,
    Timing,
    why_untimed,
)
from srgen.report.rerun import Rerun
from srgen.report.terminal import plain_console, print_failures

_EXTREMES_SHOWN = 5
_Ranked = list[tuple[Selection, Timing]]


def duration(nanoseconds: float) -> str:
    for unit, size in (("s", 1e9), ("ms", 1e6), ("us", 1e3)):
        if nanoseconds >= size * 0.9995:
            return f"{nanoseconds / size:.3g} {unit}"
    return f"{nanoseconds:.3g} ns"


def print_timings(timings: dict[Selection, Timing]) -> None:
    timed = {executor for timing in timings.values() for executor in timing.samples}
    headings = {"interpreter": "interpreter"} if "interpreter" in timed else {}
    headings |= {FROZEN: "frozen"} if FROZEN in timed else {"eager": "eager"}
    table = _table(["op", "case", "kernel"], ["elements", "runtime", *headings.values()])
    for heading in (*(f"against {name}" for name in headings.values()), "ns/element"):
        table.add_column(heading, justify="right")
    for (op, case), timing in timings.items():
        runtime = timing.samples[EXECUTORS[0]]
        others = [timing.samples.get(executor) for executor in headings]
        table.add_row(
            op,
            case,
            timing.kernel,
            str(timing.elements),
            *map(_with_spread, (runtime, *others)),
            *(runtime.beside(other) if other else "" for other in others),
            f"{timing.ns_per_element:.3g}",
        )
    _print_whole(table)


def best_and_worst(timings: dict[Selection, Timing]) -> tuple[_Ranked, _Ranked]:
    """By the runtime's ns per element, each with its extreme first."""
    ranked = sorted(timings.items(), key=lambda item: item[1].ns_per_element)
    shown = max(min(_EXTREMES_SHOWN, len(ranked) // 2), 1)
    return ranked[:shown], ranked[::-1][:shown]


def print_fuzzed(op: str, timings: dict[Selection, Timing], draws: int) -> None:
    if not timings:
        return
    best, worst = best_and_worst(timings)
    plain_console().print(
        f"{op} (kernel: {best[0][1].kernel}): {len(timings)} cases, "
        f"{draws / len(timings):.1f} draws for each valid case",
        style="bold",
    )
    table = _table([""], ["ns/element", "runtime", "eager"])
    for heading in ("shape", "order", "steps", "case"):
        table.add_column(heading)
    for title, cases in (("best", best), ("worst", worst)):
        for (_, case), timing in cases:
            table.add_row(
                title,
                f"{timing.ns_per_element:.3g}",
                _with_spread(timing.samples["static_runtime"]),
                _with_spread(timing.samples.get("eager")),
                _axis(case, "shape"),
                _axis(case, "order") or "in order",
                _axis(case, "step") or "1",
                case,
            )
    _print_whole(table)


def print_untimed(measurements: Measurements, rerun: Rerun) -> None:
    console = plain_console()
    for (op, case), check in measurements.untimed.items():
        if not check.status.is_fine:
            print_failures(console, check, rerun)
        else:
            console.print(f"not timed: {op} {case}: {why_untimed(check)}", style="yellow")


def print_measurements(measured: Measurements, rerun: Rerun) -> None:
    timings = measured.timings()
    for op, count in measured.draws.items():
        print_fuzzed(op, {key: one for key, one in timings.items() if key.op == op}, count)
    if timings and not measured.draws:
        print_timings(timings)
    print_untimed(measured, rerun)


def print_gate(gate: GateResult) -> None:
    console = plain_console()
    for shift in gate.shifts:
        word, style = ("SLOWER", "red") if shift.ratio > 1 else ("faster", "green")
        if not shift.is_certain:
            word, style = "too noisy to judge:", "yellow"
        console.print(
            f"{word} {shift.selection.op} {shift.selection.case}: "
            f"{duration(shift.old)} -> {duration(shift.new)} ({shift.ratio:.2f}x{shift.allowance})",
            style=style,
        )
    for (op, case), why in gate.lost.items():
        console.print(
            f"LOST {op} {case}: it is in the baseline, but was not timed: {why}", style="red"
        )
    unjudged = len(gate.unjudged)
    console.print(
        f"{gate.compared} cases compared with the baseline; "
        f"{len(gate.shifts) - unjudged} moved beyond noise."
        + (f" The machine is too noisy to judge {unjudged} of them." if unjudged else "")
    )


def _table(left: list[str], right: list[str]) -> Table:
    table = Table(*left, box=None, pad_edge=False)
    for heading in right:
        table.add_column(heading, justify="right")
    return table


def _print_whole(table: Table) -> None:
    console = plain_console()
    console.width = 1000  # a squeezed column would cut a case id short
    console.print(table)


def _with_spread(samples: Samples | None) -> str:
    return f"{duration(samples.median)} +-{samples.spread:.0%}" if samples else ""


def _axis(case: str, axis: str) -> str:
    terms = [term for term in case.split(",") if term.startswith(axis)]
    return " ".join(term.removeprefix(axis).lstrip(".=") for term in terms)
