"""From a choice of ops to a suggestion for each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from srgen.driver.setup import Setup
from srgen.fuzz.worker import Worker, start_worker
from srgen.harness.absent_kernels import NO_KERNEL, AbsentKernels
from srgen.harness.torch_install import installed_native_yaml
from srgen.harness.workspace import open_workspace
from srgen.plan.planner import Strictness, make_plan
from srgen.plan.plans import OpPlan, Plan, Skip
from srgen.schema.declarations import Schema
from srgen.schema.reader import read_schema
from srgen.suggest.borrowing import Lenders
from srgen.suggest.rounds import Suggester
from srgen.suggest.space import can_guess
from srgen.suggest.suggestion import Outcome, Suggestion
from srgen.tables.loader import load_tables

_FAMILIES_IN_A_BUILD = 50
_OPS_OF_A_RELEASE = 1000  # at the least


def lenders_for(plan: Plan) -> Lenders:
    """A short YAML, as of custom ops, borrows from the installed torch's ops too."""
    ops, installed = plan.ops, installed_native_yaml()
    if installed and len(ops) < _OPS_OF_A_RELEASE:
        ops = make_plan(read_schema([installed]), load_tables(), Strictness.NONE).ops | ops
    return Lenders(op for op in ops.values() if isinstance(op, OpPlan))


def suggestions_for(
    setup: Setup, plan: Plan, selected: Sequence[str], lenders: Lenders
) -> Iterator[Suggestion]:
    functional_forms = plan.schema.functional_forms
    families: dict[str, list[OpPlan]] = defaultdict(list)
    for name in sorted(selected, key=functional_forms.__contains__):
        op = plan.ops[name]
        if isinstance(op, OpPlan):
            families[functional_forms.get(name, name)].append(op)
        elif op.partial and _can_complete(op.partial):
            families[functional_forms.get(name, name)].append(op.partial)
        else:
            yield _without_a_search(op)

    linked = setup.dispatcher.schema.overloads if setup.dispatcher.was_asked else {}
    callable_ops = Schema(linked | plan.schema.overloads, {})
    with setup.builder() as builder:

        @contextmanager
        def worker_for(trials: Plan) -> Iterator[Worker]:
            folder = setup.build_dir / "suggest"
            with (
                open_workspace(trials, builder, folder, selected=trials.ops) as workspace,
                start_worker(workspace.test_command(setup.options), setup.options) as worker,
            ):
                yield worker

        suggester, waiting = Suggester(callable_ops, lenders, worker_for), list(families.values())
        absent = AbsentKernels(builder, setup.options)
        for done in range(0, len(waiting), _FAMILIES_IN_A_BUILD):
            builder.progress("Searching", done, len(waiting))
            for one in suggester.suggest(waiting[done : done + _FAMILIES_IN_A_BUILD]):
                yield _unless_no_kernel(one, absent)


def _unless_no_kernel(suggestion: Suggestion, absent: AbsentKernels) -> Suggestion:
    if absent.explains(suggestion.note, suggestion.signature.full_name):
        return Suggestion(suggestion.signature, Outcome.SKIPPED, note=NO_KERNEL)
    return suggestion


def _can_complete(op: OpPlan) -> bool:
    return all(can_guess(one) for one in op.signature.arguments if one.name not in op.arguments)


def _without_a_search(op: Skip) -> Suggestion:
    outcome = Outcome.NOT_FOUND if op.wants_row else Outcome.SKIPPED
    return Suggestion(op.signature, outcome, note=op.reason)
