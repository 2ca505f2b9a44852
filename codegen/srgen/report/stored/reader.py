"""Reads the files of `srgen test --json`, `srgen bench --json` and `srgen report --json`."""

import json
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from srgen.bench.measurements import EXECUTORS, Measurements
from srgen.errors import SrgenError
from srgen.report.json_report import FORMAT
from srgen.report.stored.merged import Benchmarks, Count, Run

_NOT_RESULTS = "it is not a file that `srgen test --json` or `srgen bench --json` wrote"


class _SeveralRuns(BaseModel):
    runs: list[Run] = Field(min_length=1)


class _Context(BaseModel):
    srgen_torch: str
    # These are absent if no case was timed.
    srgen_device: str = "cpu"
    srgen_threads: int = 1
    srgen_partial: bool = False
    srgen_costliest_ops: dict[str, dict[str, float]] = {}  # by a model's case


class _Sample(BaseModel):
    run_type: Literal["iteration"]
    run_name: str = Field(pattern=r"^[^/]+/[^/]+/[^/]+")
    family_index: int
    real_time: float = Field(ge=1e-12, le=1e15)
    cpu_time: float = Field(0, ge=0, le=1e15)
    waiting_share: float = Field(0, ge=0, lt=1)
    time_unit: Literal["ns", "us", "ms", "s"]
    label: str
    elements: Count
    control_ns: float = Field(ge=1e-12, le=1e15)


class _Aggregate(BaseModel):
    run_type: Literal["aggregate"]
    family_index: int


class _GoogleBenchmark(BaseModel):
    context: _Context
    benchmarks: list[Annotated[_Sample | _Aggregate, Field(discriminator="run_type")]]


def read_results(path: Path) -> list[Run | Benchmarks]:
    try:
        return _interpret(_load(path.read_bytes()))
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        cause = first["msg"].removeprefix("Value error, ")
        raise SrgenError(": ".join(filter(None, (str(path), place, cause)))) from None
    except ValueError as error:
        raise SrgenError(f"{path}: {error}") from None


def _load(content: bytes) -> Any:
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is cut short, or is not JSON ({error})") from None


def _interpret(document: Any) -> list[Run | Benchmarks]:
    if not isinstance(document, dict):
        raise ValueError(_NOT_RESULTS)
    if document.keys() >= {"context", "benchmarks"}:
        return [_benchmarks(_GoogleBenchmark.model_validate(document))]
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise ValueError(f"it has format {version}, and this srgen reads {FORMAT}; upgrade srgen")
    if version == FORMAT and "runs" in document:
        return [*_SeveralRuns.model_validate(document).runs]
    if version == FORMAT and "ops" in document:
        return [Run.model_validate(document)]
    raise ValueError(_NOT_RESULTS)


def _benchmarks(stored: _GoogleBenchmark) -> Benchmarks:
    entries = [entry.model_dump() for entry in stored.benchmarks]
    try:
        timings = Measurements(benchmarks=entries).timings()
        is_whole = all(one.samples.keys() >= set(key.executors) for key, one in timings.items())
    except KeyError:
        is_whole = False
    if not is_whole:
        raise ValueError(f"a case lacks the times of one of {', '.join(EXECUTORS)}")
    context = stored.context
    return Benchmarks(
        context.srgen_torch,
        context.srgen_device,
        context.srgen_threads,
        timings,
        context.srgen_partial,
        {key: ops for key in timings if (ops := context.srgen_costliest_ops.get(key.case))},
    )
