"""Suggests rows for many ops with few builds. An in-place or out= form shares its op's row."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import NamedTuple

from srgen.fuzz.worker import Worker
from srgen.plan.plans import OpPlan, Plan
from srgen.schema.declarations import Schema
from srgen.suggest.borrowing import Lenders
from srgen.suggest.forward import forward_of
from srgen.suggest.space import space_of
from srgen.suggest.suggestion import Inquiry, Outcome, Suggestion
from srgen.suggest.trials import Trials, Untestable, is_whole, verdict_on, with_row

Forms = Sequence[OpPlan]  # the one to search with comes first


class _Finalist(NamedTuple):
    suggestion: Suggestion
    forms: list[tuple[OpPlan, str | None]]  # each with the row, and its trial if it can have one


@dataclass(frozen=True)
class Suggester:
    schema: Schema  # all that a row may call
    lenders: Lenders
    start_worker: Callable[[Plan], AbstractContextManager[Worker]]

    def suggest(self, families: Sequence[Forms]) -> Iterator[Suggestion]:
        """Each row is run as it will be printed. A form that it does not serve gets a round too."""
        trials, contests, left = Trials(), [], []
        for forms, candidates in zip(families, self._search(families), strict=True):
            first = candidates[0]
            if first.outcome is Outcome.FOUND or (first.outcome is Outcome.NEEDLESS and forms[1:]):
                contests.append([_finalist(one, forms, trials) for one in candidates])
            else:
                yield from (replace(first, signature=form.signature) for form in forms)
        if not contests:
            return
        with self.start_worker(trials.plan()) as worker:
            for finalists in contests:
                winner = _winner(finalists, worker)
                for form, trial in winner.forms:
                    if winner.suggestion.outcome is Outcome.NOT_FOUND or not _refusal(
                        worker, trial
                    ):
                        yield replace(winner.suggestion, signature=form.signature)
                    else:
                        left.append([form])
        if left:
            yield from self.suggest(left)

    def _search(self, families: Sequence[Forms]) -> list[list[Suggestion]]:
        trials, strings = Trials(), self.lenders.strings
        inquiries = []
        for op, *_ in families:
            space = space_of(op, forward_of(op.signature, self.schema), strings)
            as_it_is = trials.add(op) if is_whole(op) else None
            inquiries.append((Inquiry(space, self.lenders.rows_for(op), trials), as_it_is))
        with self.start_worker(trials.plan()) as worker:
            return [_candidates(inquiry, as_it_is, worker) for inquiry, as_it_is in inquiries]


def _candidates(inquiry: Inquiry, as_it_is: str | None, worker: Worker) -> list[Suggestion]:
    signature = inquiry.op.signature
    try:
        if as_it_is and not verdict_on(worker, as_it_is).refusal:
            return [Suggestion(signature, Outcome.NEEDLESS)]
        return inquiry.candidates(worker)
    except Untestable as why:
        return [Suggestion(signature, Outcome.SKIPPED, note=str(why))]


def _finalist(suggestion: Suggestion, forms: Forms, trials: Trials) -> _Finalist:
    planned = [with_row(form, suggestion.row) for form in forms]
    return _Finalist(suggestion, [(op, trials.add(op) if is_whole(op) else None) for op in planned])


def _winner(finalists: Sequence[_Finalist], worker: Worker) -> _Finalist:
    refusals = []
    for finalist in finalists:
        refusals.append(_refusal(worker, finalist.forms[0][1]))
        if not refusals[-1]:
            return finalist
    best = finalists[0]
    return best._replace(
        suggestion=replace(best.suggestion, outcome=Outcome.NOT_FOUND, note=refusals[0])
    )


def _refusal(worker: Worker, trial: str | None) -> str:
    try:
        return verdict_on(worker, trial).refusal if trial else "an argument has no value"
    except Untestable:
        return ""  # the linked torch lacks this form, which no other row would change
