"""What a change of the schema or the tables does to rows and tests."""

from dataclasses import dataclass

from srgen.errors import InputError
from srgen.plan.plans import Binding, OpPlan, Plan
from srgen.schema.diff import SchemaDiff, diff_schemas
from srgen.schema.implementation import other_forms
from srgen.tables.entries import Divergence


@dataclass(frozen=True)
class Impact:
    overloads: SchemaDiff
    other_forms: tuple[str, ...]  # of those overloads; they may share a kernel
    stale_rows: tuple[InputError, ...]
    tests_gained: tuple[str, ...]
    tests_lost: tuple[str, ...]
    tests_changed: tuple[str, ...]

    @property
    def subjects(self) -> set[str]:
        """All that is new or different, even if it is skipped, so that the results say so."""
        tests = (*self.tests_gained, *self.tests_lost, *self.tests_changed)
        return {*_names_in(self.overloads), *self.other_forms, *tests}


def measure_impact(old: Plan, new: Plan) -> Impact:
    before, after = (
        {name: _content(one) for name, one in plan.subjects.items() if isinstance(one, OpPlan)}
        for plan in (old, new)
    )
    overloads = diff_schemas(old.schema, new.schema)
    touched = _names_in(overloads)
    forms = other_forms(old.schema, touched) | other_forms(new.schema, touched)
    already_stale = {_wherever_it_stands(misfit) for misfit in old.misfits}
    return Impact(
        overloads=overloads,
        other_forms=tuple(sorted(forms)),
        stale_rows=tuple(
            misfit for misfit in new.misfits if _wherever_it_stands(misfit) not in already_stale
        ),
        tests_gained=tuple(name for name in after if name not in before),
        tests_lost=tuple(name for name in before if name not in after),
        tests_changed=tuple(name for name in after if before.get(name, after[name]) != after[name]),
    )


def _names_in(diff: SchemaDiff) -> set[str]:
    signatures = (*diff.added, *diff.removed, *(change.new for change in diff.changed))
    return {signature.full_name for signature in signatures}


def _wherever_it_stands(misfit: InputError) -> tuple[str, str]:
    return misfit.location.path.name, misfit.cause


def _content(op: OpPlan) -> object:
    """What a test does, leaving out which lines of which files said so."""
    cases = {name: _expressions(bindings) for name, bindings in op.cases.items()}
    values = _expressions(op.shared | op.arguments | ({"": op.reference} if op.reference else {}))
    nested = op.nested and (
        (op.nested.reference, op.nested.dense_op),
        (_expressions(op.nested.in_component), _expressions(op.nested.in_batch)),
    )
    excused = {known.id: _excused_by(known) for known in op.divergences}
    left_out = set(op.undefined), set(op.rightly_differs)
    checks = (op.functional, op.traits, left_out, op.regressions, nested, excused)
    return (op.signature, values, cases, op.dims, checks)


def _expressions(bindings: dict[str, Binding]) -> object:
    return {name: binding.value.expression for name, binding in bindings.items()}


def _excused_by(known: Divergence) -> object:
    diagnosis = {key: value.text for key, value in known.diagnosis.items()}
    where = (known.cases, known.excepted, known.devices, known.since, known.before)
    return (where, known.kinds, known.message, known.intermittent, diagnosis)
