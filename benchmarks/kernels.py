"""Measures how much faster Static Runtime is with srgen's kernels than with its fallback."""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from timeit import timeit

from srgen.bench.measurements import Selection, Timing
from srgen.bench.run import BenchRunner, BinaryRunner, Sampling
from srgen.driver.planning import plan_for, select_ops
from srgen.driver.setup import Setup
from srgen.driver.sources import BUILD_DIR, Sources
from srgen.harness.run import RunOptions
from srgen.kernels.selection import library_kernels

_SIZES = {"small": "shape=3x5x7", "large": "shape=large"}
_BATCH = 32
_SAMPLES = 9
_SAMPLE_SECONDS = 0.0004  # short, so that some samples escape every interruption
_NOISE = 0.05
_EXTRA_ROUNDS = 2
_EXTREMES = 12
_CHAIN_LENGTH = 32
_CHAIN_SHAPES = {"small": (3, 5, 7), "large": (33, 1000)}


@dataclass(frozen=True)
class Round:
    """Times without the kernels over times with them. The interpreter's shows only noise."""

    runtime: float
    interpreter: float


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

    def ranked(self, case: str) -> list[tuple[float, str]]:
        """Each op's speed-up, from the lowest."""
        return sorted(
            (median(one.runtime for one in rounds), key.op)
            for key, rounds in self.rounds.items()
            if key.case == case
        )

    def extremes(self) -> list[Selection]:
        """The cases at the ends of the range, where a disturbed measurement lands."""
        cases = set()
        for case in _SIZES.values():
            ranked = self.ranked(case)
            cases |= {Selection(op, case) for _, op in ranked[:_EXTREMES] + ranked[-_EXTREMES:]}
        return sorted(cases)


def _compare(old: Timing, new: Timing) -> Round:
    assert (old.kernel, new.kernel) == ("fallback", "out"), (old.kernel, new.kernel)

    def cost(timing: Timing, executor: str) -> float:
        # Eager ran in the same process, so this cancels a change in the machine's speed.
        return min(timing.samples[executor].times) / min(timing.samples["eager"].times)

    return Round(*(cost(old, one) / cost(new, one) for one in ("static_runtime", "interpreter")))


def _quartiles(ratios: list[float]) -> str:
    low, middle, high = quantiles(ratios * 2 if len(ratios) == 1 else ratios, method="inclusive")
    return f"median {middle:.2f}x, quartiles {low:.2f}x to {high:.2f}x"


def _report(size: str, comparison: Comparison, ops: Sequence[str]) -> None:
    ranked = comparison.ranked(_SIZES[size])
    print(f"{size}: {len(ranked)} of {len(ops)} overloads timed")
    if untimed := sorted(set(ops) - {op for _, op in ranked}):
        print(f"  not timed: {', '.join(untimed)}")
    if not ranked:
        return
    noise = [comparison.rounds[Selection(op, _SIZES[size])][0].interpreter for _, op in ranked]
    print(f"  speed-up: {_quartiles([speed_up for speed_up, _ in ranked])}")
    print("  range: {:.2f}x ({}) to {:.2f}x ({})".format(*ranked[0], *ranked[-1]))
    print(f"  noise (the interpreter beside itself): {_quartiles(noise)}")
    faster = [f"{op} {one:.2f}x" for one, op in reversed(ranked) if one > 1 + _NOISE]
    slower = [f"{op} {one:.2f}x" for one, op in ranked if one < 1 - _NOISE]
    for word, listed in (("faster", faster), ("slower", slower)):
        print(f"  {len(listed)} {word} by over {_NOISE:.0%}: {', '.join(listed)}")


def _report_chain(library: Path) -> None:
    """A graph of one op pays all of the planner's cost for a run. A longer graph shares it."""
    import torch

    def chain(x: torch.Tensor, y: torch.Tensor) -> torch.Tensor:
        for _ in range(_CHAIN_LENGTH):
            x = torch.add(x, y)
        return x

    def modules() -> list[Callable[..., object]]:
        graph = torch.jit.trace(chain, (torch.ones(1), torch.ones(1))).graph
        return [torch._C._jit_to_static_module(graph) for _ in _CHAIN_SHAPES]

    torch.set_num_threads(1)
    before = modules()  # a module keeps the kernels that it was built with
    torch.ops.load_library(str(library))
    for (size, shape), *sides in zip(_CHAIN_SHAPES.items(), before, modules(), strict=True):
        inputs = torch.randn(shape), torch.randn(shape)
        samples = [[timeit(partial(side, *inputs), number=2) for side in sides] for _ in range(300)]
        old, new = map(min, zip(*samples, strict=True))
        print(f"a chain of {_CHAIN_LENGTH} add.Tensor, {size}: {old / new:.2f}x")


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
        without = BinaryRunner(options, Sampling(1, _SAMPLES, _SAMPLE_SECONDS), progress, binary)
        loaded = workspace.with_kernels(options)
        comparison = Comparison(without, replace(without, options=loaded))
        comparison.measure([Selection(op, case) for op in ops for case in _SIZES.values()])
        for _ in range(_EXTRA_ROUNDS):
            comparison.measure(comparison.extremes())
    for size in _SIZES:
        _report(size, comparison, ops)
    _report_chain(loaded.libraries[-1])


if __name__ == "__main__":
    main()
