"""The outcome of a benchmark run."""

from dataclasses import astuple, dataclass, field, replace
from operator import add
from statistics import median, quantiles
from typing import Any, NamedTuple

from srgen.harness.results import OpResult, Status
from srgen.harness.runtime import STATIC_RUNTIME, Runtime
from srgen.plan.plans import program_name

EXECUTORS = ("static_runtime", "interpreter", "eager")
FROZEN = "frozen_interpreter"  # a model's third executor
SHARE_COUNTER = "share:"  # before an op's name: its part of the runtime's time on a model
_FEWEST_SAMPLES = 3
_WIDEST_SPREAD = 0.25  # past it, a ratio of medians says little
_NANOSECONDS = {"ns": 1, "us": 1e3, "ms": 1e6, "s": 1e9}


class Selection(NamedTuple):
    op: str
    case: str

    def executors(self, runtime: Runtime) -> tuple[str, ...]:
        """Eager cannot run a program, and only Static Runtime has an interpreter to compare."""
        if runtime.name != STATIC_RUNTIME.name:
            return EXECUTORS[::2]
        return EXECUTORS[:2] if program_name(self.op) else EXECUTORS


@dataclass(frozen=True)
class Samples:
    """Nanoseconds for one call, once for each repetition."""

    times: tuple[float, ...]
    controls: tuple[float, ...]  # the time of some fixed work, right after each
    cpu_times: tuple[float, ...]  # with an in-place op's resets, which `times` leaves out
    waiting_shares: tuple[float, ...]  # how much of the time the process waited for a core

    def __add__(self, other: "Samples") -> "Samples":
        return Samples(*map(add, astuple(self), astuple(other)))

    def scaled(self, factor: float) -> "Samples":
        durations = (self.times, self.controls, self.cpu_times)
        times, controls, cpu_times = (tuple(one * factor for one in each) for each in durations)
        return Samples(times, controls, cpu_times, self.waiting_shares)

    @property
    def on_the_processor(self) -> "Samples":
        return replace(self, times=self.cpu_times)

    @property
    def median_in_controls(self) -> float:
        """A time that changes little when the whole machine slows down."""
        return median(
            time / control for time, control in zip(self.times, self.controls, strict=True)
        )

    @property
    def median(self) -> float:
        return median(self.times)

    @property
    def quartiles(self) -> tuple[float, float]:
        if len(self.times) < 2:
            return self.median, self.median
        low, _, high = quantiles(self.times, n=4, method="inclusive")
        return low, high

    @property
    def spread(self) -> float:
        """Half the interquartile range, as a share of the median."""
        low, high = self.quartiles
        return (high - low) / 2 / self.median

    def beside(self, other: "Samples") -> str:
        """Faster or slower only if the samples lie apart: their middle halves, or all if noisy."""
        fast, slow = sorted((self, other), key=lambda samples: samples.median)
        word = "faster" if fast is self else "slower"
        if min(len(self.times), len(other.times)) >= _FEWEST_SAMPLES:
            if max(self.spread, other.spread) > _WIDEST_SPREAD:
                if max(fast.times) < min(slow.times):
                    return word
            elif fast.quartiles[1] < slow.quartiles[0]:
                return f"{slow.median / fast.median:.2f}x {word}"
        return "too noisy to tell"


@dataclass(frozen=True)
class Timing:
    kernel: str
    elements: int
    samples: dict[str, Samples]  # by executor

    def __add__(self, other: "Timing") -> "Timing":
        joined = {name: own + other.samples[name] for name, own in self.samples.items()}
        return replace(other, samples=joined)

    def scaled(self, factor: float) -> "Timing":
        return replace(
            self, samples={name: own.scaled(factor) for name, own in self.samples.items()}
        )

    @property
    def ns_per_element(self) -> float:
        return self.samples["static_runtime"].median / max(self.elements, 1)


@dataclass
class Measurements:
    """Google Benchmark's own output, and the checks of the cases that it did not time."""

    context: dict[str, Any] = field(default_factory=dict)
    benchmarks: list[dict[str, Any]] = field(default_factory=list)
    untimed: dict[Selection, OpResult] = field(default_factory=dict)
    replaced: dict[Selection, OpResult] = field(default_factory=dict)  # draws that eager rejected
    draws: dict[str, int] = field(default_factory=dict)  # that each fuzzed op needed

    def extend(self, other: "Measurements") -> None:
        self.context = self.context or other.context
        # Each process numbers its families from zero, and compare.py sorts by that number.
        first = max((entry["family_index"] for entry in self.benchmarks), default=-1) + 1
        self.benchmarks += [
            entry | {"family_index": first + entry["family_index"]} for entry in other.benchmarks
        ]
        self.untimed |= other.untimed

    def timings(self) -> dict[Selection, Timing]:
        runs: dict[Selection, dict[str, list[dict[str, Any]]]] = {}
        for entry in sorted(self.benchmarks, key=lambda entry: entry["family_index"]):
            if entry["run_type"] == "iteration":
                op, case, executor = entry["run_name"].split("/")[:3]
                if executor not in (*EXECUTORS, FROZEN):  # another runtime takes the first place
                    executor = EXECUTORS[0]
                runs.setdefault(Selection(op, case), {}).setdefault(executor, []).append(entry)
        return {selection: _timing(by_executor) for selection, by_executor in runs.items()}


@dataclass(frozen=True)
class Benchmarks:
    """The times that a file holds."""

    runtime: Runtime
    torch: str
    device: str
    threads: int
    timings: dict[Selection, Timing]
    partial: bool = False
    costliest_ops: dict[Selection, dict[str, float]] = field(default_factory=dict)  # of a model
    model_digest: str = ""  # of the model and its inputs

    @property
    def label(self) -> str:
        threads = f"{self.threads} thread{'s' * (self.threads != 1)}"
        return f"{self.runtime.prefix}{self.device}, {threads}"


def why_untimed(check: OpResult) -> str:
    if check.status is Status.KNOWN:
        return f"known divergence {check.cases[0].divergence}"
    return check.reason or f"its check ended as {check.status}"


def _timing(by_executor: dict[str, list[dict[str, Any]]]) -> Timing:
    first = by_executor["static_runtime"][0]
    samples = {
        executor: Samples(
            tuple(run["real_time"] * _NANOSECONDS[run["time_unit"]] for run in runs),
            tuple(run["control_ns"] for run in runs),
            tuple(
                (run.get("cpu_time") or run["real_time"]) * _NANOSECONDS[run["time_unit"]]
                for run in runs
            ),
            tuple(run.get("waiting_share", 0) for run in runs),
        )
        for executor, runs in by_executor.items()
    }
    return Timing(first["label"], int(first["elements"]), samples)
