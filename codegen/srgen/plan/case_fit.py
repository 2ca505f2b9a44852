"""Whether a case names only what an op has, as far as its plan shows."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase

from srgen.errors import InputError, Location
from srgen.plan.matching import Match
from srgen.plan.plans import OpPlan, Plan, Skip
from srgen.tables.case_ids import terms_of
from srgen.tables.diagnosis import arguments_in


def misfit_of_all(case: str, ops: Iterable[OpPlan | Skip]) -> str | None:
    """Why none of the planned ops can take a case, or match a pattern."""
    first = None
    for op in ops:
        if isinstance(op, OpPlan):
            if not (misfit := _misfit(case, op)):
                return None
            first = first or misfit
    return first


def misfit_cases(
    plan: Plan,
    rows: Mapping[str, Sequence[Match]],
    with_builtin: bool,
) -> Iterator[InputError]:
    """The tables' cases and patterns that suit none of the ops that they are written for."""
    written_for: dict[tuple[str, Location], list[OpPlan | Skip]] = {}
    named_in: dict[tuple[str, Location], list[OpPlan | Skip]] = {}
    for name, op in plan.subjects.items():
        for row, _ in rows.get(name, ()):
            if with_builtin or not row.builtin:
                for case in (*row.regressions, *row.undefined):
                    written_for.setdefault((case, row.location), []).append(op)
        for known in op.divergences if isinstance(op, OpPlan) else ():
            if (with_builtin or not known.builtin) and not known.is_of_out_forms:
                for case in filter(None, (*known.cases, *known.excepted, known.example)):
                    written_for.setdefault(
                        (case, (known.ops or known.programs)[0].location), []
                    ).append(op)
                for key, value in known.diagnosis.items():
                    for argument in arguments_in(key, value):
                        named_in.setdefault((argument, value.location), []).append(op)
    for (argument, location), its_ops in named_in.items():
        if not any(isinstance(op, OpPlan) and argument in op.arguments for op in its_ops):
            yield InputError(location, f"none of its ops has an argument {argument}")
    for (case, location), its_ops in written_for.items():
        if misfit := misfit_of_all(case, its_ops):
            yield InputError(location, misfit)


def _misfit(case: str, op: OpPlan) -> str | None:
    for term in terms_of(case):
        wanted = [("argument", term.argument, op.arguments.keys() | op.shared.keys())]
        if term.axis == "case":
            wanted.append(("named case", term.value, set(op.cases)))
        for what, glob, names in wanted:
            if glob and not any(fnmatchcase(name, glob) for name in names):
                others = f", only {', '.join(sorted(names))}" if names else ""
                return f"in '{case}': {op.signature.full_name} has no {what} {glob}{others}"
    return None
