"""For one op: a row that eager accepts, or why there is none."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from srgen.fuzz.worker import Worker
from srgen.plan.plans import OpPlan
from srgen.schema.declarations import Signature
from srgen.suggest.borrowing import Borrowed
from srgen.suggest.forward import FORWARD
from srgen.suggest.guesses import Draw, Guess
from srgen.suggest.neighbours import livelier
from srgen.suggest.polish import polished, takes_any_rank, with_every_string
from srgen.suggest.probe import Probe, probe_test
from srgen.suggest.search import Refused, Search
from srgen.suggest.sizes import PLAIN
from srgen.suggest.space import Space
from srgen.suggest.trials import RowText, Trials, verdict_on, with_row

_BARE_TEXT = re.compile(r"^'(?!None')([A-Za-z]\w*)'$")  # a `str` argument needs no quotes


class Outcome(Enum):
    FOUND = auto()
    NOT_FOUND = auto()
    NEEDLESS = auto()
    SKIPPED = auto()


@dataclass(frozen=True)
class Suggestion:
    signature: Signature
    outcome: Outcome
    row: RowText = field(default_factory=RowText)  # the closest try, if none was found
    note: str = ""  # where the row is from, eager's message, or why the op is skipped


class Inquiry:
    """Adds its tests to `trials`, and is then asked with a worker that has them."""

    def __init__(self, space: Space, borrowed: list[Borrowed], trials: Trials) -> None:
        self.op: OpPlan = space.op
        self._space = space
        self._probe_trial = trials.add(probe_test(space))
        self._borrowed = [(one, trials.add(with_row(self.op, one.row))) for one in borrowed]

    def candidates(self, worker: Worker) -> list[Suggestion]:
        """The best first. Only a base case shows a constant result, so each is still to be run."""
        valid = (one for one, trial in self._borrowed if verdict_on(worker, trial).is_a_pass)
        lent = []
        if borrowed := next(valid, None):
            lent.append(self._found(borrowed.row, f"After the row of {borrowed.lender}."))
            if borrowed.beats_a_search:
                return lent
        probe = Probe(self._space, worker, self._probe_trial)
        search = Search(probe)
        if accepted := search.accepted():
            return [*map(self._found, self._rows(accepted, probe)), *lent]
        return lent or [self._not_found(search.closest)]

    def _not_found(self, closest: Refused) -> Suggestion:
        row = self._written(closest.guess, any_rank=False)
        return Suggestion(self.op.signature, Outcome.NOT_FOUND, row, closest.message)

    def _found(self, row: RowText, note: str = "") -> Suggestion:
        return Suggestion(self.op.signature, Outcome.FOUND, row, note)

    def _rows(self, accepted: list[Guess], probe: Probe) -> Iterator[RowText]:
        best = polished(accepted, probe)
        any_rank = takes_any_rank(best, probe)
        best = with_every_string(best, probe)
        for guess in (best, *livelier(best, self._space)):
            yield self._written(guess, any_rank)
        yield from (self._written(guess, any_rank=False) for guess in accepted)

    def _written(self, guess: Guess, any_rank: bool) -> RowText:
        """Without the arguments that keep their values, unless `shape` would mislead."""
        args = {
            name: _BARE_TEXT.sub(r"\1", choice.source(any_rank))
            for name, choice in guess.items()
            if choice != self._space.slots[name].present
            or (isinstance(choice, Draw) and choice.sizes == PLAIN and not any_rank)
        }
        forward = self._space.forward
        if forward and not set(args.values()).isdisjoint(forward.values):
            return RowText(args, {FORWARD: forward.call})
        return RowText(args)
