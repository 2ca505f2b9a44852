"""Measures how much faster Static Runtime is with srgen's kernels than with its fallback."""

import argparse
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median, quantiles

from srgen.bench.model import Selection, Timing
from srgen.bench.run import BenchRunner
from srgen.cli.options import BUILD_DIR
from srgen.cli.planning import plan_for, select_ops
from srgen.cli.setup import Setup
from srgen.cli.sources import Sources
from srgen.harness.run import RunOptions
from srgen.kernels.selection import library_kernels

_SIZES = {"small": "shape=3x5x7", "large": "shape=large"}
_BATCH = 24
_SAMPLES = 5
_SAMPLE_SECONDS = 0.003
_SLOWER = 0.95  # closer to 1 than this is within the noise
_EXTRA_ROUNDS = 2


@dataclass(frozen=True)
class Round:
    """Times without the kernels over times with them. Eager's should be 1, and shows the noise."""

    runtime: float
    eager: float


class Comparison:
    def __init__(self, without: BenchRunner, with_kernels: BenchRunner) -> None:
        self._runners = (without, with_kernels)
        self.rounds: dict[Selection, list[Round]] = defaultdict(list)

    def measure(self, selections: Sequence[Selection]) -> None:
        # The two sides take turns, so that a slow spell of the machine hits both.
        for start in range(0, len(selections), _BATCH):
            batch = selections[start : start + _BATCH]
            old, new = (one.measure("Timing", batch, _BATCH).timings() for one in self._runners)
            for selection in old.keys() & new.keys():
                self.rounds[selection].append(_compare(old[selection], new[selection]))

    def speed_ups(self) -> dict[Selection, float]:
        return {key: median(one.runtime for one in self.rounds[key]) for key in sorted(self.rounds)}

    def doubtful(self) -> list[Selection]:
        """The cases that the report would name."""
        speed_ups = self.speed_ups()
        named = {key for key, speed_up in speed_ups.items() if speed_up < _SLOWER}
        for case in _SIZES.values():
            ranked = sorted(
                (key for key in speed_ups if key.case == case), key=speed_ups.__getitem__
            )
            named.update(ranked[-5:])
        return sorted(named)


def _compare(old: Timing, new: Timing) -> Round:
    assert (old.kernel, new.kernel) == ("fallback", "out"), (old.kernel, new.kernel)
    runtime, eager = (
        old.samples[name].median / new.samples[name].median for name in ("static_runtime", "eager")
    )
    return Round(runtime, eager)


def _quartiles(ratios: list[float]) -> str:
    low, middle, high = quantiles(ratios * 2 if len(ratios) == 1 else ratios, method="inclusive")
    return f"median {middle:.2f}x, quartiles {low:.2f}x to {high:.2f}x"


def _report(size: str, comparison: Comparison, ops: Sequence[str]) -> None:
    timed = {key: one for key, one in comparison.speed_ups().items() if key.case == _SIZES[size]}
    ranked = sorted((speed_up, key.op) for key, speed_up in timed.items())
    print(f"{size}: {len(timed)} of {len(ops)} overloads timed")
    if untimed := sorted(set(ops) - {key.op for key in timed}):
        print(f"  not timed: {', '.join(untimed)}")
    if not ranked:
        return
    print(f"  speed-up: {_quartiles(list(timed.values()))}")
    print("  range: {:.2f}x ({}) to {:.2f}x ({})".format(*ranked[0], *ranked[-1]))
    print(
        f"  eager beside itself: {_quartiles([comparison.rounds[key][0].eager for key in timed])}"
    )
    slower = [f"{op} {speed_up:.2f}x" for speed_up, op in ranked if speed_up < _SLOWER]
    print(f"  below {_SLOWER}x ({len(slower)}): {', '.join(slower)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--ops", action="append", metavar="A,B", help="default: every kernel")
    parser.add_argument("--build-dir", type=Path, default=BUILD_DIR, metavar="DIR")
    given = parser.parse_args()

    sources, options = Sources((), (), (), strict=False), RunOptions()
    plan = plan_for(sources)
    ops = sorted(library_kernels(plan).kernels.keys() & select_ops(plan.schema, given.ops))
    setup = Setup(sources, options, given.build_dir, None, None, quiet=True, kernels=True)
    with setup.workspace(plan) as workspace:
        binary, progress = workspace.binary("srgen_benchmarks"), workspace.builder.progress
        without = BenchRunner(binary, options, 1, _SAMPLES, _SAMPLE_SECONDS, progress)
        comparison = Comparison(without, replace(without, options=workspace.with_kernels(options)))
        comparison.measure([Selection(op, case) for op in ops for case in _SIZES.values()])
        for _ in range(_EXTRA_ROUNDS):
            comparison.measure(comparison.doubtful())
    for size in _SIZES:
        _report(size, comparison, ops)


if __name__ == "__main__":
    main()
