"""What a program's result means for its row."""

import re
from dataclasses import replace

from srgen.errors import InputError
from srgen.harness.results import OpResult, Status
from srgen.plan.plans import Plan, program_name

_BAD_SOURCE = re.compile(r"line (\d+) does not compile: (.*)", re.DOTALL)  # see spec/errors.h


def with_its_row(result: OpResult, plan: Plan) -> OpResult:
    """Gives a program's result its source. Raises if that is the user's and does not compile."""
    if (name := program_name(result.op)) is None:
        return result
    definition = plan.definitions[name]
    assert definition.script
    result = replace(result, source=definition.text)
    if result.status is not Status.INVALID or not (bad := _BAD_SOURCE.match(result.reason or "")):
        return result
    place = definition.script.location_of(int(bad[1]))
    if not definition.row.builtin:
        raise InputError(place, f"the program {name} does not compile: {bad[2]}")
    reason = f"the linked torch cannot compile {place.path.name}:{place.line}: {bad[2]}"
    return OpResult(result.op, Status.SKIPPED, reason, source=result.source)
