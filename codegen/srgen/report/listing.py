"""What `srgen list` shows."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence

from srgen.harness.results import OpResult, Status
from srgen.plan.plans import Plan, program_name

FORMAT = 1
_WIDEST_NAME = 48  # a longer one pushes only its own line


def listing_lines(results: Sequence[OpResult], with_totals: bool) -> Iterator[str]:
    width = min(max((len(one.op) for one in results), default=0), _WIDEST_NAME)
    for one in results:
        reason = _reason(one).partition("\n")[0]
        yield f"{one.op:{width}}  {_kind(one)}" + (f": {reason}" if reason else "")
    if with_totals:
        counts = Counter(map(_kind, results)).most_common()
        yield f"{len(results)} in all: " + ", ".join(f"{count} {kind}" for kind, count in counts)


def listing_json(results: Sequence[OpResult], plan: Plan, torch: str, device: str) -> str:
    signatures = {name: str(op.signature) for name, op in plan.ops.items()}
    ops = [
        {"op": one.op, "signature": signatures.get(one.op, ""), **_entry(one)}
        for one in results
        if not program_name(one.op)
    ]
    programs = [
        {"program": name, **_entry(one)} for one in results if (name := program_name(one.op))
    ]
    document = {
        "format": FORMAT,
        "torch": torch,
        "device": device,
        "ops": ops,
        "programs": programs,
    }
    return json.dumps(document, indent=1) + "\n"


def _entry(result: OpResult) -> dict[str, object]:
    return {
        "kernel": result.kernel,
        "skipped": result.status is Status.SKIPPED,
        "reason": _reason(result) or None,
    }


def _kind(result: OpResult) -> str:
    return result.kernel or ("no graph" if result.status is Status.PASSED else result.status)


def _reason(result: OpResult) -> str:
    """Why it has no kind of kernel."""
    failures = (case.message for case in result.cases)
    return "" if result.kernel else result.reason or next(failures, "")
