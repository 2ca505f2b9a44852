"""What Python and a binary say to each other, as lines of JSON. See runner/protocol.h."""

import json
from collections import Counter
from typing import Any

from srgen.errors import SrgenError
from srgen.harness.devices import missing_kernel
from srgen.harness.results import CaseResult, NodePlace, OpResult, ReducedProgram, Rejection, Status
from srgen.harness.runtime import KernelKind, Runtime
from srgen.plan.plans import PROGRAM_MARK, program_name
from srgen.vocabulary import KIND_OWNERS


class WorkerError(SrgenError):
    """The worker could not do what was asked, but can take other requests."""


def request_line(action: str, **fields: object) -> str:
    return json.dumps({"action": action, **fields}) + "\n"


def test_request(subject: str, case: str) -> str:
    program = program_name(subject)
    return request_line("test", **{"program": program} if program else {"op": subject}, case=case)


def parse_answer(line: str) -> dict[str, Any]:
    fields: dict[str, Any] = json.loads(line)
    if "error" in fields:
        raise WorkerError(fields["error"])
    return fields


def _case_result(fields: dict[str, Any]) -> CaseResult:
    reduced, node = fields.pop("cutout", None), fields.pop("node", None)
    return CaseResult(
        **fields,
        owner=reduced.pop("owner") if reduced else KIND_OWNERS.get(fields["kind"], ""),
        reduced=reduced and ReducedProgram(**reduced),
        node=node and NodePlace(**node),
    )


def parse_result(line: str) -> OpResult:
    fields = parse_answer(line)
    op = fields["op"] if "op" in fields else PROGRAM_MARK + fields["program"]
    runtime = fields["runtime"]
    kinds = tuple(KernelKind(**kind) for kind in runtime["kernel_kinds"])
    return OpResult(
        op=op,
        runtime=Runtime(runtime["name"], runtime["title"], kinds),
        missing=missing_kernel(op, fields["unimplemented"]),
        **{key: fields[key] for key in ("witnesses", "left_out", "only_recorded", "not_recorded")},
        status=Status(fields["status"]),
        reason=fields["reason"] or None,
        kernel=fields["kernel"] or None,
        seconds=fields["seconds"],
        counts=Counter(fields["counts"]),
        cases=tuple(map(_case_result, fields["cases"])),
        axes={axis: Counter(counts) for axis, counts in fields["axes"].items()},
        rejections=tuple(Rejection(why, example=case) for case, why in fields["rejections"]),
        declines=tuple(Rejection(why, example=case) for case, why in fields["declines"]),
        has_bad_term=fields["bad_term"],
    )
