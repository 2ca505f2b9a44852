"""Times callables side by side, and gives Google Benchmark's entries."""

import random
import time
from collections.abc import Callable, Mapping
from typing import Any

import torch

from srgen.bench.run import Sampling

Timed = Callable[[], object]


def samples_of(calls: Mapping[str, Timed], sampling: Sampling) -> dict[str, list[dict[str, Any]]]:
    """They take turns in a drawn order, so that a slow spell of the machine hits them all."""
    with torch.inference_mode():
        counts = {name: _calls_in_a_sample(call, sampling.min_time) for name, call in calls.items()}
        turns = [*calls] * sampling.repetitions
        random.Random(0).shuffle(turns)
        samples: dict[str, list[dict[str, Any]]] = {name: [] for name in calls}
        for name in turns:
            samples[name].append(_sample(calls[name], counts[name]))
    return samples


def _calls_in_a_sample(call: Timed, seconds: float) -> int:
    for _ in range(3):  # a runtime loads or plans in its first calls
        nanoseconds = _sample(call, 1)["real_time"]
    return max(round(seconds * 1e9 / nanoseconds), 1)


def _sample(call: Timed, count: int) -> dict[str, Any]:
    start, start_on_the_processor = time.perf_counter_ns(), time.process_time_ns()
    for _ in range(count):
        call()
    if torch.accelerator.is_available():
        torch.accelerator.synchronize()
    real, on_the_processor = (
        time.perf_counter_ns() - start,
        time.process_time_ns() - start_on_the_processor,
    )
    return {
        "run_type": "iteration",
        "iterations": count,
        "real_time": real / count,
        "cpu_time": on_the_processor / count,
        "time_unit": "ns",
        "waiting_share": min(max(1 - on_the_processor / real, 0), 0.99),
        "control_ns": min(_control(), _control()),
    }


def _control() -> int:
    """Fixed work, whose time says how fast the machine is just now."""
    start = time.perf_counter_ns()
    sorted(str(number) for number in range(1000))
    return time.perf_counter_ns() - start
