"""What a schema change does to rows and tests."""

from dataclasses import dataclass

from srgen.errors import InputError
from srgen.plan.plans import Binding, OpPlan, Plan
from srgen.schema.diff import SchemaDiff, diff_schemas


@dataclass(frozen=True)
class Impact:
    overloads: SchemaDiff
    stale_rows: tuple[InputError, ...]
    tests_gained: tuple[str, ...]
    tests_lost: tuple[str, ...]
    tests_changed: tuple[str, ...]

    @property
    def ops_to_test(self) -> set[str]:
        """Those that are new or different, even if they are skipped, so that the results say so."""
        signatures = [*self.overloads.added, *(change.new for change in self.overloads.changed)]
        return {*(one.full_name for one in signatures), *self.tests_gained, *self.tests_changed}


def measure_impact(old: Plan, new: Plan) -> Impact:
    before, after = (
        {name: _content(op) for name, op in plan.ops.items() if isinstance(op, OpPlan)}
        for plan in (old, new)
    )
    already_stale = {str(misfit) for misfit in old.misfits}
    return Impact(
        overloads=diff_schemas(old.schema, new.schema),
        stale_rows=tuple(misfit for misfit in new.misfits if str(misfit) not in already_stale),
        tests_gained=tuple(name for name in after if name not in before),
        tests_lost=tuple(name for name in before if name not in after),
        tests_changed=tuple(name for name in after if before.get(name, after[name]) != after[name]),
    )


def _content(op: OpPlan) -> object:
    """What a test does, leaving out which lines of which files said so."""

    def expressions(bindings: dict[str, Binding]) -> object:
        return {name: binding.value.expression for name, binding in bindings.items()}

    cases = {name: expressions(bindings) for name, bindings in op.cases.items()}
    values = expressions(op.shared | op.arguments | ({"": op.reference} if op.reference else {}))
    checks = (op.functional, op.traits, op.undefined, op.regressions, bool(op.nested))
    return (op.signature, values, cases, op.dims, checks)
