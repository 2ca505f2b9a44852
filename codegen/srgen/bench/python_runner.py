"""Turns what runtimes/models/timing.py has timed into measurements."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from srgen.bench.measurements import Measurements, Selection
from srgen.bench.run import BenchRunner

EAGER = "eager"


class Samples(NamedTuple):
    by_executor: dict[str, list[dict[str, Any]]]
    elements: int


@dataclass(frozen=True)
class PythonRunner(BenchRunner):
    time: Callable[[Sequence[Selection]], Measurements]

    def _measure_together(self, selections: Sequence[Selection]) -> Measurements:
        measured = self.time(selections)
        measured.context = {
            "srgen_device": self.options.device,
            "srgen_threads": self.sampling.threads,
        }
        return measured


def measurements_of(
    selection: Selection, samples: Samples, runtime: str, executor: str, label: str
) -> Measurements:
    """The runtime's times under the name `executor`, and eager's."""
    entries = []
    for family, (timed, name) in enumerate([(runtime, executor), (EAGER, EAGER)]):
        run = "/".join((*selection, name))
        shared = {"name": run, "run_name": run, "family_index": family, "label": label}
        shared |= {"elements": samples.elements, "repetitions": len(samples.by_executor[timed])}
        entries += [
            sample | shared | {"repetition_index": index, "threads": 1}
            for index, sample in enumerate(samples.by_executor[timed])
        ]
    return Measurements(benchmarks=entries)
