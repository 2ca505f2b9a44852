"""What Python and a binary say to each other, as lines of JSON. See runner/protocol.h."""

import json
from collections import Counter
from typing import Any

from srgen.errors import SrgenError
from srgen.harness.results import CaseResult, Cutout, NodePlace, OpResult, Status
from srgen.plan.plans import PROGRAM_MARK, program_name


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


def case_result(fields: dict[str, Any]) -> CaseResult:
    cutout = fields.pop("cutout", None)
    node = fields.pop("node", None)
    return CaseResult(**fields, cutout=cutout and Cutout(**cutout), node=node and NodePlace(**node))


def parse_result(line: str) -> OpResult:
    fields = parse_answer(line)
    return OpResult(
        op=fields["op"] if "op" in fields else PROGRAM_MARK + fields["program"],
        status=Status(fields["status"]),
        reason=fields["reason"] or None,
        kernel=fields["kernel"] or None,
        seconds=fields["seconds"],
        counts=Counter(fields["counts"]),
        cases=tuple(map(case_result, fields["cases"])),
        axes={axis: Counter(counts) for axis, counts in fields["axes"].items()},
        rejections=tuple(map(tuple, fields["rejections"])),
        has_bad_term=fields["bad_term"],
    )
