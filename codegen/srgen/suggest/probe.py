"""One test that can be any guess. A case id picks which, so a guess costs no compiling."""

import re
from collections.abc import Iterator, Sequence

from srgen.fuzz.worker import Worker
from srgen.plan.plans import OpPlan
from srgen.suggest.forward import FORWARD
from srgen.suggest.guesses import FILLINGS, NONE, TELLING, Choice, Draw, Guess, Numbers, Written
from srgen.suggest.sizes import LARGER, SMALL, Run, Size
from srgen.suggest.space import AS_IT_IS, Slot, Space
from srgen.suggest.trials import Verdict, binding_of, verdict_on

_FILLINGS = (*FILLINGS, *TELLING)
# What a case id can spell by itself: a word, a number, or a list of them.
_LABEL = re.compile(r"'\w+'|[\w.-]+|\[[\w., -]+\]", re.ASCII)
# Each run draws afresh, so that indices which are in range only by luck are found out.
_CONFIRMING = (SMALL, LARGER) * 3
# How many refused guesses take as long. A failure of eager's costs new workers.
_EFFORTS = {"eager_overflow": 40, "eager_crash": 120, "eager_timeout": 2500}
_EFFORT_OF_A_PASS = 3


def probe_test(space: Space) -> OpPlan:
    """Each argument is a choice: its present value, the written ones, and last any draw."""
    arguments, shared = dict(space.op.arguments), dict(space.op.shared)
    for name, slot in space.slots.items():
        shared[f"{name}__present"] = arguments.get(name, binding_of("None"))
        options = [f"{name}__present", *_compiled(slot)]
        if slot.takes_tensors:
            draw = f"{name}__draw"
            options.append(f"[{draw}] * {name}__count" if slot.argument.type.is_list else draw)
            shared |= {key: binding_of(text) for key, text in _any_draw(name).items()}
        arguments[name] = binding_of(f"choice({', '.join(options)})")
    if space.forward:
        shared[FORWARD] = binding_of(space.forward.call)
    return space.op._replace(arguments=arguments, shared=shared)


class Probe:
    """`trial` is the name under which the worker has the space's `probe_test`."""

    def __init__(self, space: Space, worker: Worker, trial: str) -> None:
        self.space = space
        self.effort = 0  # in refused guesses
        self._worker = worker
        self._trial = trial
        self._compiled = {name: _compiled(slot) for name, slot in space.slots.items()}
        self._verdicts: dict[str, Verdict] = {}

    def judge(self, guess: Guess) -> tuple[Verdict, Run]:
        """Also says at which sizes a refusal came, since its message has their numbers."""
        for runs in ((SMALL,), (LARGER,), _CONFIRMING):
            if (verdict := self.verdict(guess, runs)).refusal:
                break
        return verdict, runs[0]

    def verdict(self, guess: Guess, runs: Sequence[Run]) -> Verdict:
        case = ",".join(self._terms(guess, runs))
        if case not in self._verdicts:
            verdict = self._verdicts[case] = verdict_on(self._worker, self._trial, case)
            self.effort += _EFFORTS.get(verdict.kind, 1 if verdict.refusal else _EFFORT_OF_A_PASS)
        return self._verdicts[case]

    def _terms(self, guess: Guess, runs: Sequence[Run]) -> Iterator[str]:
        for name, choice in guess.items():
            yield from self._choosing(name, choice)
        for number, run in enumerate(runs, start=1):
            yield f"shape@{number}={run.n}x{run.m}x{run.k}"
            for name, choice in guess.items():
                if isinstance(choice, Draw):
                    yield f"arg.{name}__sizes@{number}={_list_label(choice.sizes, run)}"
                    if choice.filling.is_bounded:
                        yield f"arg.{name}__high@{number}={choice.high.at(run)}"
                elif isinstance(choice, Numbers):
                    label = _list_label(choice.sizes, run)
                    yield f"arg.{name}@{number}={label if choice.is_list else label[:-1]}"

    def _choosing(self, name: str, choice: Choice) -> Iterator[str]:
        compiled = self._compiled[name]
        if isinstance(choice, Draw):
            yield f"arg.{name}=choice{len(compiled) + 1}"
            yield f"arg.{name}__draw=choice{_FILLINGS.index(choice.filling)}"
            if choice.count is not None:
                yield f"arg.{name}__count={choice.count}"
        elif isinstance(choice, Written) and choice.text in compiled:
            yield f"arg.{name}=choice{compiled.index(choice.text) + 1}"
        elif isinstance(choice, Written) and choice != AS_IT_IS:
            label = choice.text.strip("'[").replace(", ", ":").replace("]", ":")
            yield f"arg.{name}={label}"


def _compiled(slot: Slot) -> list[str]:
    """The values that no case id can spell."""
    texts = [one.text for one in slot.written if one != NONE]
    return [text for text in texts if slot.takes_tensors or not _LABEL.fullmatch(text)]


def _any_draw(name: str) -> dict[str, str]:
    sizes, high = f"{name}__sizes", f"{name}__high"
    parts = {"leading": f"{sizes}[:-1]", "last": f"{sizes}[-1]", "past_high": f"{high} + 1"}
    draws = (one.template.format(sizes=sizes, high=high, **parts) for one in _FILLINGS)
    return {
        f"{name}__draw": f"choice({', '.join(draws)})",
        sizes: "[]",
        high: "1",
        f"{name}__count": "1",
    }


def _list_label(sizes: Sequence[Size], run: Run) -> str:
    return "".join(f"{size.at(run)}:" for size in sizes) or "empty"
