"""Suggested rows, as a table that can be saved. All else is a comment."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from srgen.plan.plans import OpPlan, Plan
from srgen.report.rows import row_lines
from srgen.schema.names import OpNames
from srgen.suggest.suggestion import Outcome, Suggestion


def suggested_table(suggestions: Sequence[Suggestion], plan: Plan) -> str:
    """Overloads of one op that got the same suggestion share an entry."""
    groups: dict[tuple[str, str], list[Suggestion]] = defaultdict(list)
    for one in sorted(suggestions, key=lambda one: one.signature.full_name):
        groups[one.signature.base_name, repr((one.outcome, one.row, one.note))].append(one)
    names = OpNames(plan.schema)
    entries = (_entry(group[0], _ops_of(group, plan, names)) for group in groups.values())
    return "\n".join("".join(f"{line}\n" for line in entry) for entry in entries)


def _entry(suggestion: Suggestion, ops: Sequence[str]) -> Iterator[str]:
    row, note, named = suggestion.row, suggestion.note, ", ".join(ops)
    match suggestion.outcome:
        case Outcome.NEEDLESS:
            yield from _comment(f"{named}: no row is needed; eager accepts the present inputs.")
        case Outcome.SKIPPED:
            yield from _comment(f"{named}: skipped, whatever its row: {note}")
        case Outcome.FOUND:
            yield from _comment(note)
            yield from row_lines(ops, row.let, row.args)
        case Outcome.NOT_FOUND if not row.args:
            yield from _comment(f"{named}: no row was found: {note}")
        case Outcome.NOT_FOUND:
            yield from _comment(f"{named}: no row was found. The closest try:")
            yield from _comment("\n".join(row_lines(ops, row.let, row.args)))
            yield from _comment(f"It is refused: {note}")


def _comment(text: str) -> Iterator[str]:
    return (f"# {line}".rstrip() for line in text.splitlines())


def _ops_of(group: Sequence[Suggestion], plan: Plan, names: OpNames) -> list[str]:
    """The shortest names that give the row to these, and let it win over the user's own."""
    members = {one.signature.full_name: one.signature for one in group}
    base_name = group[0].signature.base_name
    has_users_row = any(
        not binding.builtin
        for op in map(plan.ops.get, members)
        if isinstance(op, OpPlan)
        for binding in op.arguments.values()
    )
    if has_users_row:
        return [signature.exact_name for signature in members.values()]
    if members.keys() == set(names.select(base_name)):
        return [base_name]
    forms = plan.schema.functional_forms
    return [one.exact_name for name, one in members.items() if forms.get(name) not in members]
