"""Measures srgen beside torchgen's generator, in one run. Exits 1 if a target is missed."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import peer

from srgen.bench.measurements import Measurements

_REPEATS = 5
_ROUNDS = 9
_MB = 2**20
_FUZZED_OPS = "sin.default,atan2.default,cumsum.default,mm.default,cat.default,t.default"
_CASES = 65_000
_MM_SIDE = 512
_TIME_MM = f"""
import torch
from torch.utils.benchmark import Timer
a, b = torch.randn(2, {_MM_SIDE}, {_MM_SIDE})
timer = Timer("torch.mm(a, b)", globals=dict(a=a, b=b), num_threads=1)
print(timer.blocked_autorange(min_run_time=2).median)
"""
_TIME_EXPORT = """
import time, torch
from srgen.runtimes.executorch import through_export
def seconds_for(name):
    start = time.process_time()
    through_export(getattr(torch.ops.aten, name).default, self=torch.randn(3, 5, 7))
    return time.process_time() - start
seconds_for("neg")  # which imports ExecuTorch
print(sorted(map(seconds_for, ["sin", "exp", "relu", "prod", "abs"]))[2])
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # of the largest process


@dataclass(frozen=True)
class Comparison:
    what: str
    cost: Cost
    against: str
    peer_seconds: float
    most: float
    most_megabytes: float | None = None
    least: float = 0

    @property
    def is_met(self) -> bool:
        in_time = self.least <= self.cost.seconds / self.peer_seconds <= self.most
        return in_time and self.cost.megabytes <= (self.most_megabytes or self.cost.megabytes)

    def __str__(self) -> str:
        ratio = f"{self.cost.seconds / self.peer_seconds:.3f}x (at most {self.most}x)"
        memory = (
            f", {self.cost.megabytes:.0f} MB (at most {self.most_megabytes:.0f})"
            if self.most_megabytes
            else ""
        )
        return (
            f"{'ok    ' if self.is_met else 'MISSED'} {self.what}: {self.cost.seconds:.3g} s "
            f"against {self.against} {self.peer_seconds:.3g} s = {ratio}{memory}"
        )


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.environment = os.environ | {
            "SRGEN_CACHE_DIR": str(folder / "cache"),
            "PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]),
        }

    def cost(self, command: list[str]) -> Cost:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            sys.exit(f"{command} failed")
        return Cost(time.perf_counter() - start, usage.ru_maxrss * 1024 / _MB)

    def srgen(self, *arguments: str) -> Cost:
        return self.cost(["srgen", *arguments, "--quiet"])


def typical(measure: Callable[[int], Cost], repeats: int = _REPEATS) -> Cost:
    costs = [measure(repeat) for repeat in range(repeats)]
    return Cost(median(one.seconds for one in costs), max(one.megabytes for one in costs))


def in_turn(*measures: Callable[[int], Cost]) -> list[Cost]:
    """Each one's typical cost. They take turns, because a machine's speed may drift."""
    rounds = [[measure(repeat) for measure in measures] for repeat in range(_ROUNDS)]
    return [typical(costs.__getitem__, _ROUNDS) for costs in zip(*rounds, strict=True)]


def generating(
    bench: Bench, torchgen: float, everything: Cost, rerun: Cost
) -> Iterator[Comparison]:
    yield Comparison("generating everything", everything, "torchgen generating", torchgen, 0.3, 150)
    yield Comparison("a rerun with nothing changed", rerun, "torchgen generating", torchgen, 0.15)

    text = peer.native_yaml().read_text()
    copies = (re.sub(r"(?m)^- func: ", f"- func: copy{index}::", text) for index in range(9))
    (bench.folder / "tenfold.yaml").write_text("\n".join([text, *copies]))
    tenfold = typical(
        lambda repeat: bench.srgen(
            "generate", "--native-yaml", "tenfold.yaml", "--out", f"ten{repeat}"
        ),
        3,
    )
    yield Comparison(
        "ten times the YAML",
        tenfold,
        "the YAML itself",
        everything.seconds,
        12,
        12 * everything.megabytes,
    )


def building(bench: Bench, torchgen: float, compiling: float) -> Iterator[Comparison]:
    both = ("torchgen generating and compiling", torchgen + compiling)
    rows = bench.folder / "rows.yaml"
    rows.write_text("")
    one_op = ("test", "--overrides", str(rows), "--ops", "sin.default")
    cold = bench.srgen(*one_op, "--case", "base")
    yield Comparison("from an empty cache to sin's verdict", cold, *both, 1.25, 2048)
    benchmarks = bench.srgen("bench", "--ops", "sin.default", "--sizes", "small")
    whole = Cost(cold.seconds + benchmarks.seconds, max(cold.megabytes, benchmarks.megabytes))
    yield Comparison("a cold build of tests and benchmarks", whole, *both, 2, 2048)

    def edit(repeat: int) -> Cost:
        rows.write_text(f"- ops: [sin]\n  args:\n    self: randn(shape) * {repeat + 2}\n")
        return bench.srgen(*one_op)

    yield Comparison("from editing a row to its verdict", typical(edit), *both, 0.05)


def running(bench: Bench, compiling: float) -> Iterator[Comparison]:
    bench.srgen("test", "--case", "base")  # builds every test
    suite = bench.srgen("test", "--json", "suite.json")
    report = json.loads((bench.folder / "suite.json").read_bytes())
    counts = [subject["cases"] for subject in report["ops"] + report["programs"]]
    compared = sum(cases["passed"] + cases["known"] for cases in counts)
    rate = compared / suite.seconds
    what = f"comparing {_CASES:,} cases ({rate * compiling:,.0f} in torchgen's time)"
    yield Comparison(
        what, Cost(_CASES / rate, suite.megabytes), "torchgen compiling", compiling, 1, 2048
    )


def timing_agreement(bench: Bench) -> Comparison:
    """The two alternate, and each gives its best, because a machine's speed may drift."""
    sizes = "x".join([str(_MM_SIDE)] * 3)
    ours, theirs = [], []
    for _ in range(3):
        bench.srgen(
            "bench",
            "--ops",
            "mm.default",
            "--sizes",
            sizes,
            "--min-time",
            "0.1",
            "--json",
            "mm.json",
        )
        report = json.loads((bench.folder / "mm.json").read_bytes())
        [timing] = Measurements({}, report["benchmarks"]).timings().values()
        ours.append(timing.samples["eager"].median / 1e9)
        theirs.append(float(subprocess.check_output([sys.executable, "-c", _TIME_MM])))
    return Comparison(
        f"eager mm at {sizes}", Cost(min(ours), 0), "torch's Timer", min(theirs), 1.15, least=0.85
    )


def fuzzing(bench: Bench) -> Comparison:
    """The whole command's time for each case, with Hypothesis and start-up."""
    cost = bench.srgen("fuzz", "--ops", _FUZZED_OPS, "--time", "20", "--json", "fuzz.json")
    report = json.loads((bench.folder / "fuzz.json").read_bytes())
    cases = sum(sum(op["cases"].values()) for op in report["ops"])
    what = f"one fuzzed case ({cases / cost.seconds:.0f} a second)"
    return Comparison(what, Cost(cost.seconds / cases, 0), "200 a second,", 1 / 200, 1)


def drawing(bench: Bench) -> Comparison:
    """The whole command's time for each program that passes."""
    cost = bench.srgen("fuzz", "--nodes", "10", "--examples", "4000", "--json", "drawn.json")
    [drawn] = json.loads((bench.folder / "drawn.json").read_bytes())["programs"]
    passed, total = drawn["cases"]["passed"], sum(drawn["cases"].values())
    what = f"one drawn program ({passed / cost.seconds:.0f} a second, {passed / total:.0%} pass)"
    return Comparison(what, Cost(cost.seconds / passed, 0), "135 a second,", 1 / 135, 1)


def on_executorch(bench: Bench) -> Comparison:
    """Export is given one program for all of a case's runs, and every core with no loss."""
    bench.srgen("test", "--runtime", "executorch", "--case", "base")  # builds every test
    cost = bench.srgen("test", "--runtime", "executorch", "--json", "executorch.json")
    report = json.loads((bench.folder / "executorch.json").read_bytes())
    cases = sum(op["cases"]["passed"] + op["cases"]["known"] for op in report["ops"])
    ours = cost.seconds / cases
    exporting = float(subprocess.check_output([sys.executable, "-c", _TIME_EXPORT]))
    exporting /= len(os.sched_getaffinity(0))
    what = f"one case on ExecuTorch ({exporting / ours:.0f} times as many a second)"
    return Comparison(what, Cost(ours, 0), "exporting it", exporting, 1 / 100)


def comparisons(bench: Bench) -> Iterator[Comparison]:
    theirs, everything, rerun = in_turn(
        lambda _: bench.cost(peer.generate_command(bench.folder)),
        lambda repeat: bench.srgen("generate", "--out", f"out{repeat}"),
        lambda repeat: bench.srgen("generate", "--out", f"out{repeat}"),
    )
    torchgen = theirs.seconds
    yield from generating(bench, torchgen, everything, rerun)
    compiling = bench.cost(peer.compile_command(bench.folder)).seconds
    yield from building(bench, torchgen, compiling)
    yield from running(bench, compiling)
    yield fuzzing(bench)
    yield drawing(bench)
    yield on_executorch(bench)
    yield timing_agreement(bench)


def main() -> int:
    if len(cores := sorted(os.sched_getaffinity(0))) > 2:
        os.sched_setaffinity(0, cores[:2])  # the targets are for two cores
    missed = 0
    with tempfile.TemporaryDirectory(prefix="srgen-speed-") as folder:
        for comparison in comparisons(Bench(Path(folder))):
            print(comparison, flush=True)
            missed += not comparison.is_met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
