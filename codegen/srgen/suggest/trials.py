"""Rows as tests of their own, so that one binary can try many for the same op."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from srgen.errors import Location
from srgen.fuzz.worker import Worker
from srgen.harness.results import Status
from srgen.plan.matching import takes
from srgen.plan.plans import Binding, OpPlan, Plan
from srgen.plan.references import BrokenReference, reachable
from srgen.schema.declarations import Overload, Schema
from srgen.tables.entries import Divergence
from srgen.tables.value import written_value
from srgen.vocabulary import KIND_OWNERS

_SEARCH = Location(Path("the search"), 0)
_NO_GRAPH = "no graph reaches it"  # which may depend on the values, and comes after eager's run
_FATAL = ("eager_crash", "eager_timeout", "eager_overflow")
# Wrong guesses do crash, and the worker reads no symbols for the stack of a known crash.
_EXPECTED_CRASHES = Divergence(
    id="wrong-guess", cause="", ops=(), programs=(), nodes=(), cases=("*",), excepted=(),
    kinds=_FATAL, message=None, devices=("cpu",), since=None, before=None, intermittent=True,
    builtin=True, diagnosis={}, example=None, runtime="static",
)  # fmt: skip


@dataclass(frozen=True)
class RowText:
    """The expressions of a row, by name."""

    args: dict[str, str] = field(default_factory=dict)
    let: dict[str, str] = field(default_factory=dict)


class Verdict(NamedTuple):
    refusal: str = ""  # empty if eager accepts the inputs
    kind: str = ""  # of a failure, be it eager's or the runtime's

    @property
    def is_a_pass(self) -> bool:
        return not (self.refusal or self.kind)

    @property
    def is_fatal(self) -> bool:
        return self.kind in _FATAL


def with_row(op: OpPlan, row: RowText) -> OpPlan:
    """As if the row came last in the tables."""
    shared = op.shared | {name: binding_of(source) for name, source in row.let.items()}
    arguments = dict(op.arguments)
    for argument in op.signature.arguments:
        if argument.name not in row.args:
            continue
        binding = binding_of(row.args[argument.name])
        if argument.type.plain in ("str", "str?"):
            binding = binding._replace(value=binding.value.as_string(frozenset(shared)))
        if takes(argument, binding.value):
            arguments[argument.name] = binding
    return op._replace(arguments=arguments, shared=shared)


def binding_of(source: str) -> Binding:
    return Binding(written_value(source, _SEARCH), "row", builtin=False)


def is_whole(op: OpPlan) -> bool:
    """Whether each argument has a value, and those refer only to what there is."""
    try:
        reachable(op.signature.full_name, op.arguments, op.shared | op.arguments)
    except BrokenReference:
        return False
    return len(op.arguments) == len(op.signature.arguments)


class Trials:
    def __init__(self) -> None:
        self._ops: dict[str, OpPlan] = {}

    def add(self, op: OpPlan) -> str:
        """Returns the name to ask a worker for. Only the inputs are on trial."""
        name = f"trial{len(self._ops)}"
        self._ops[name] = op._replace(
            cases={},
            undefined={},
            regressions=(),
            nested=None,
            reference=None,
            divergences=(_EXPECTED_CRASHES,),
        )
        return name

    def plan(self) -> Plan:
        overloads = {
            name: Overload(op.signature, frozenset(), frozenset(), _SEARCH, False, ())
            for name, op in self._ops.items()
        }
        return Plan(Schema(overloads, {}), dict(self._ops), misfits=())


class Untestable(Exception):
    """No row could help the op."""


def verdict_on(worker: Worker, trial: str, case: str = "base") -> Verdict:
    """A fault of the runtime's is no refusal: it is what the row is there to find."""
    result = worker.result(trial, case)
    if result.status is Status.SKIPPED and not result.cases:
        if _NO_GRAPH in (result.reason or ""):
            return Verdict(kind=_NO_GRAPH)
        raise Untestable(result.reason)
    [one] = result.cases
    if one.message.endswith(f"has no effect on {trial}"):  # said only of a case that passes
        return Verdict()
    is_refused = one.outcome == "rejected" or one.kind in _FATAL
    if is_refused or KIND_OWNERS.get(one.kind) in ("table", "srgen"):
        return Verdict(one.message or "eager gives no reason", one.kind)
    return Verdict(kind=one.kind)
