"""What `srgen diff` prints and writes."""

import json
from collections.abc import Iterator

from srgen.plan.impact import Impact

FORMAT = 1


def impact_lines(impact: Impact) -> Iterator[str]:
    overloads = impact.overloads
    yield from (f"added    {signature}" for signature in overloads.added)
    yield from (f"removed  {signature}" for signature in overloads.removed)
    for change in overloads.changed:
        yield f"changed  {change.new.full_name}"
        yield from (f"           {detail}" for detail in change.details)
    if impact.other_forms:
        yield f"other forms of these: {', '.join(impact.other_forms)}"
    yield from (f"stale row  {misfit}" for misfit in impact.stale_rows)
    tests = _tests(impact)
    yield from (f"tests {what}: {', '.join(ops)}" for what, ops in tests.items() if ops)
    yield (
        f"Overloads: {len(overloads.added)} added, {len(overloads.removed)} removed, "
        f"{len(overloads.changed)} changed. Stale rows: {len(impact.stale_rows)}. "
        f"Tests: {', '.join(f'{len(ops)} {what}' for what, ops in tests.items())}."
    )


def impact_json(impact: Impact) -> str:
    overloads = impact.overloads
    document = {
        "format": FORMAT,
        "added": [{"op": one.full_name, "signature": str(one)} for one in overloads.added],
        "removed": [{"op": one.full_name, "signature": str(one)} for one in overloads.removed],
        "changed": [
            {
                "op": one.new.full_name,
                "old": str(one.old),
                "new": str(one.new),
                "details": one.details,
            }
            for one in overloads.changed
        ],
        "other_forms": impact.other_forms,
        "stale_rows": [
            {"file": str(one.location.path), "line": one.location.line, "message": one.cause}
            for one in impact.stale_rows
        ],
        "tests": _tests(impact),
    }
    return json.dumps(document, indent=1) + "\n"


def _tests(impact: Impact) -> dict[str, tuple[str, ...]]:
    return {
        "gained": impact.tests_gained,
        "lost": impact.tests_lost,
        "changed": impact.tests_changed,
    }
