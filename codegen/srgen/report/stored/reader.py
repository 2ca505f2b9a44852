"""Reads the files of `srgen test --json`, `srgen bench --json` and `srgen report --json`.

The classes here name only the keys that differ from the fields of harness/results.py.
"""

import json
import sys
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, TypeAdapter, ValidationError

from srgen.bench.measurements import EXECUTORS, Benchmarks, Measurements
from srgen.errors import SrgenError
from srgen.harness.results import CaseResult, OpResult, Results
from srgen.harness.runtime import STATIC_RUNTIME, Runtime
from srgen.plan.plans import PROGRAM_MARK
from srgen.report.rerun import showing_known
from srgen.report.stored.writer import FORMAT, Json, runtime_json

_NOT_RESULTS = "it is not a file that `srgen test --json` or `srgen bench --json` wrote"
_Count = Annotated[int, Field(ge=0, lt=2**53)]
_CASE, _SUBJECT, _SUITE = TypeAdapter(CaseResult), TypeAdapter(OpResult), TypeAdapter(Results)
_RUNTIME = TypeAdapter(Runtime)


class _Failure(BaseModel, extra="allow"):
    inputs: list[str] = []
    cutout: Any = None
    rerun: str

    def case_result(self, outcome: str) -> CaseResult:
        rerun = showing_known(self.rerun) if outcome == "known" else self.rerun
        fields = {"inputs": "\n".join(self.inputs), "reduced": self.cutout, "rerun": rerun}
        return _CASE.validate_python(dict(self) | fields | {"outcome": outcome})


class _Subject(BaseModel):
    program: str | None = None
    cases: dict[str, _Count]
    nodes: dict[str, _Count] | None = None
    allowances: dict[str, str] = {}
    failures: list[Annotated[_Failure, AfterValidator(lambda one: one.case_result("failed"))]] = []
    known: list[Annotated[_Failure, AfterValidator(lambda one: one.case_result("known"))]] = []


def read_subject(entry: Json) -> OpResult:
    keys = _Subject.model_validate(entry)
    passes = [
        CaseResult(case, "passed", "", "", allowance=why) for case, why in keys.allowances.items()
    ]
    fields = {"counts": keys.cases, "node_counts": keys.nodes, "stored": entry}
    name = {} if keys.program is None else {"op": PROGRAM_MARK + keys.program}
    cases = [*keys.failures, *keys.known, *passes]
    return _SUBJECT.validate_python(entry | name | fields | {"cases": cases})


class _Suite(BaseModel):
    ops: list[Annotated[Json, AfterValidator(read_subject)]]
    programs: list[Annotated[Json, AfterValidator(read_subject)]] = []


def _read_suite(document: Json) -> Results:
    keys = _Suite.model_validate(document)
    fields = {"runtime": _runtime(document), "subjects": [*keys.ops, *keys.programs]}
    results = _SUITE.validate_python(document | fields | {"stored": document})
    for part, parts in chain(results.shards, *results.deals.values()):
        if not 1 <= part <= parts < 10**6:
            raise ValueError(f"there is no shard {part}/{parts}")
    return results


def _runtime(keys: Json) -> Runtime:
    """What was stored before there were other runtimes is Static Runtime's."""
    if keys.get("runtime", STATIC_RUNTIME.name) == STATIC_RUNTIME.name:
        keys = runtime_json(STATIC_RUNTIME) | keys
    name = keys["runtime"]
    fields = {"kernel_kinds": ()} | keys | {"name": name, "title": keys.get("runtime_title", name)}
    return _RUNTIME.validate_python(fields)


class _SeveralSuites(BaseModel):
    runs: list[Annotated[Json, AfterValidator(_read_suite)]] = Field(min_length=1)


class _Context(BaseModel):
    srgen_torch: str
    srgen_runtime: Json = {}
    # These are absent if no case was timed.
    srgen_device: str = "cpu"
    srgen_threads: int = 1
    srgen_partial: bool = False
    srgen_costliest_ops: dict[str, dict[str, float]] = {}  # by a model's case
    srgen_model_digest: str = ""
    srgen_inputs_digest: str = ""


class _Sample(BaseModel):
    run_type: Literal["iteration"]
    run_name: str = Field(pattern=r"^[^/]+/[^/]+/[^/]+")
    family_index: int
    real_time: float = Field(ge=1e-12, le=1e15)
    cpu_time: float = Field(0, ge=0, le=1e15)
    waiting_share: float = Field(0, ge=0, lt=1)
    time_unit: Literal["ns", "us", "ms", "s"]
    label: str
    elements: _Count
    control_ns: float = Field(ge=1e-12, le=1e15)


class _Aggregate(BaseModel):
    run_type: Literal["aggregate"]
    family_index: int


class _GoogleBenchmark(BaseModel):
    context: _Context
    benchmarks: list[Annotated[_Sample | _Aggregate, Field(discriminator="run_type")]]


def read_results(path: Path, keeps_json: bool = True) -> list[Results | Benchmarks]:
    """Only what will be written again needs its JSON, which is most of its memory."""
    try:
        parts = _interpret(_load(path.read_bytes()))
        return parts if keeps_json else [*map(_without_json, parts)]
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))
        cause = first["msg"].removeprefix("Value error, ")
        raise SrgenError(": ".join(filter(None, (str(path), place, cause)))) from None
    except ValueError as error:
        raise SrgenError(f"{path}: {error}") from None


def _load(content: bytes) -> Any:
    try:
        return json.loads(content, object_hook=_sharing_text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is cut short, or is not JSON ({error})") from None


def _sharing_text(keys: Json) -> Json:
    """Much the same messages and reasons stand in every file."""
    return {key: sys.intern(value) if type(value) is str else value for key, value in keys.items()}


def _without_json(part: Results | Benchmarks) -> Results | Benchmarks:
    if isinstance(part, Benchmarks):
        return part
    subjects = tuple(replace(one, stored=None) for one in part.subjects)
    return replace(part, subjects=subjects, stored=None)


def _interpret(document: Any) -> list[Results | Benchmarks]:
    if not isinstance(document, dict):
        raise ValueError(_NOT_RESULTS)
    if document.keys() >= {"context", "benchmarks"}:
        return [_benchmarks(_GoogleBenchmark.model_validate(document))]
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise ValueError(f"it has format {version}, and this srgen reads {FORMAT}; upgrade srgen")
    if version == FORMAT and "runs" in document:
        return [*dict(_SeveralSuites.model_validate(document))["runs"]]
    if version == FORMAT and "ops" in document:
        return [_read_suite(document)]
    raise ValueError(_NOT_RESULTS)


def _benchmarks(stored: _GoogleBenchmark) -> Benchmarks:
    entries = [entry.model_dump() for entry in stored.benchmarks]
    runtime = _runtime(stored.context.srgen_runtime)
    try:
        timings = Measurements(benchmarks=entries).timings()
        is_whole = all(
            one.samples.keys() >= set(key.executors(runtime)) for key, one in timings.items()
        )
    except KeyError:
        is_whole = False
    timed = {one["run_name"].split("/")[2] for one in entries if "run_name" in one}
    if not is_whole or (timed and timed.isdisjoint((EXECUTORS[0], runtime.name))):
        raise ValueError(f"a case lacks the times of one of {', '.join(EXECUTORS)}")
    context = stored.context
    return Benchmarks(
        runtime,
        context.srgen_torch,
        context.srgen_device,
        context.srgen_threads,
        timings,
        context.srgen_partial,
        {key: ops for key in timings if (ops := context.srgen_costliest_ops.get(key.case))},
        context.srgen_model_digest + context.srgen_inputs_digest,
    )
