"""Looks for a guess that eager accepts.

As a fuzzer goes by the branches that an input reaches, this goes by the check that refuses it. Each
new check is a step forward, and those that have had the fewest tries get the next ones.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from srgen.suggest.guesses import Guess
from srgen.suggest.hints import hints_in
from srgen.suggest.moves import Mover, is_sensible
from srgen.suggest.oddness import oddness
from srgen.suggest.probe import Probe
from srgen.suggest.sizes import SMALL, Run

# The limit is a count, not a time, so that a search gives the same row on any machine.
_EFFORT = 4000
_EFFORT_AFTER_A_FIND = 250
_ENOUGH_FINDS = 6
_CHANGES_FOR_AN_ARGUMENT = 1500  # some give no new guess, and with few arguments most do not
_KEPT_FOR_A_CHECK = 6


class Refused(NamedTuple):
    guess: Guess
    message: str
    run: Run
    oddness: float
    is_informative: bool  # the op's own check refused it


@dataclass(eq=False)
class _Check:
    plainest: Refused
    latest: list[Refused] = field(default_factory=list)
    tries: int = 0
    led_to: Counter["_Check"] = field(default_factory=Counter)  # by changes to the plainest

    @property
    def promise(self) -> float:
        weight = 1 if self.plainest.is_informative else 0.05
        return weight / (1 + self.plainest.oddness) / (3 + self.tries) ** 2

    def comes_after(self, other: "_Check") -> bool:
        """It is easier to break a guess than to mend it, so changes mostly lead back."""
        back, forth = self.led_to[other], other.led_to[self]
        return back * other.led_to.total() > forth * self.led_to.total()


class Search:
    def __init__(self, probe: Probe) -> None:
        self._probe = probe
        self._random = Random(0)
        self._checks: dict[tuple[str, Run], _Check] = {}

    def accepted(self) -> list[Guess]:
        """A few, as the first may be a freak that no polishing would mend."""
        found: list[Guess] = []
        limit = _EFFORT
        for guess, is_accepted in self._tries():
            if is_accepted and guess not in found:
                found.append(guess)
                limit = min(limit, self._probe.effort + _EFFORT_AFTER_A_FIND)
            if self._probe.effort >= limit or len(found) == _ENOUGH_FINDS:
                break
        return found

    def _tries(self) -> Iterator[tuple[Guess, bool]]:
        space = self._probe.space
        for seed in space.seeds():
            if is_sensible(seed, SMALL):
                yield seed, self._try(seed) is None
        for _ in range(_CHANGES_FOR_AN_ARGUMENT * len(space.slots) if self._checks else 0):
            checks = list(self._checks.values())
            [check] = self._random.choices(checks, [one.promise for one in checks])
            check.tries += 1
            refused = self._random.choice([check.plainest] * 3 + check.latest)
            guess = self._changed(refused)
            if is_sensible(guess, SMALL):
                if (reached := self._try(guess)) and refused is check.plainest:
                    check.led_to[reached] += 1
                yield guess, reached is None

    @property
    def closest(self) -> Refused:
        """The plainest guess among those that got past the most checks."""
        checks = list(self._checks.values())

        def progress(check: _Check) -> tuple[bool, int, float]:
            passed = sum(
                check.comes_after(other) for other in checks if other.plainest.is_informative
            )
            refused = check.plainest
            return refused.is_informative, passed, -refused.oddness

        return max(checks, key=progress).plainest

    def _changed(self, refused: Refused) -> Guess:
        guess, hints = refused.guess, hints_in(refused.message)
        for _ in range(self._random.choice([1, 1, 1, 2, 2, 3])):
            guess = Mover(self._probe.space, self._random, guess, hints, refused.run).moved()
        return guess

    def _try(self, guess: Guess) -> _Check | None:
        """The check that refuses it."""
        verdict, run = self._probe.judge(guess)
        if not verdict.refusal:
            return None
        hints = hints_in(verdict.refusal)
        is_informative = hints.is_the_ops_own and not verdict.is_fatal
        cost = oddness(guess, self._probe.space)
        refused = Refused(guess, verdict.refusal, run, cost, is_informative)
        key = (verdict.kind if verdict.is_fatal else hints.check, run)
        check = self._checks.setdefault(key, _Check(refused))
        if refused.oddness < check.plainest.oddness:
            check.plainest = refused
        check.latest = [*check.latest[1 - _KEPT_FOR_A_CHECK :], refused]
        return check
