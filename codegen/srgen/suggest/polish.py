"""Makes an accepted guess as general and as plain as the op allows."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations
from operator import attrgetter, itemgetter
from typing import NamedTuple

from srgen.suggest.guesses import (
    NONE,
    Guess,
    Written,
    sites_of,
    sized_of,
    with_each_size,
)
from srgen.suggest.hints import hints_in
from srgen.suggest.moves import is_sensible
from srgen.suggest.neighbours import neighbours
from srgen.suggest.oddness import oddness
from srgen.suggest.probe import Probe
from srgen.suggest.sizes import DESCENDING, PLAIN, SMALL, SYMBOLS, TWO, Size

_STARTS = 2
_EFFORT = 900  # for each
_VALID_BY_CHANCE = 1.5  # as oddness


class _Rated(NamedTuple):
    guess: Guess
    cost: float
    is_sound: bool  # no check finds a fault, which might be the row's own


def polished(guesses: Iterable[Guess], probe: Probe) -> Guess:
    """The best that any of them becomes."""
    rated = [_rated(guess, probe) for guess in guesses]
    plainest = sorted(rated, key=attrgetter("cost"))[:_STARTS]
    best = min((_climbed(one, probe) for one in plainest), key=attrgetter("cost"))
    return _in_reading_order(best.guess, probe)


def _climbed(best: _Rated, probe: Probe) -> _Rated:
    limit = probe.effort + _EFFORT
    while better := next(_improvements(best, probe, limit), None):
        best = better
    return best


def _rated(guess: Guess, probe: Probe) -> _Rated:
    is_by_chance = bool(probe.verdict(guess, [DESCENDING]).refusal)
    cost = oddness(guess, probe.space) + _VALID_BY_CHANCE * is_by_chance
    return _Rated(guess, cost, probe.judge(guess)[0].is_a_pass)


def _improvements(best: _Rated, probe: Probe, limit: int) -> Iterator[_Rated]:
    space = probe.space
    for kind in neighbours(best.guess, space):
        for cost, other in sorted(((oddness(one, space), one) for one in kind), key=itemgetter(0)):
            if cost >= best.cost or probe.effort >= limit:
                break
            if is_sensible(other, SMALL) and not probe.judge(other)[0].refusal:
                rated = _rated(other, probe)
                if rated.cost < best.cost and rated.is_sound >= best.is_sound:
                    yield rated


def _in_reading_order(guess: Guess, probe: Probe) -> Guess:
    """With n, m and k swapped so that they first appear in that order, if that is as valid."""

    def swapped(order: tuple[str, ...]) -> Guess:
        table = str.maketrans(SYMBOLS, "".join(order))

        def swap(size: Size) -> Size:
            symbols = sorted(size.symbols.translate(table), key=SYMBOLS.index)
            return size._replace(symbols="".join(symbols))

        return with_each_size(guess, swap)

    def as_read(one: Guess) -> list[int]:
        return [SYMBOLS.index(symbol) for _, size in sites_of(one) for symbol in size.symbols]

    options = sorted(map(swapped, permutations(SYMBOLS)), key=as_read)
    return next(one for one in options if one == guess or not probe.judge(one)[0].refusal)


def takes_any_rank(guess: Guess, probe: Probe) -> bool:
    """Whether `shape` can stand for `n, m, k`."""
    sized = sized_of(guess)
    names = [name for name, one in sized.items() if one.sizes == PLAIN]
    others = (
        guess | {name: replace(sized[name], sizes=sizes) for name in names}
        for sizes in (PLAIN[1:], (TWO, *PLAIN))
    )
    return any(not probe.verdict(one, [SMALL]).refusal for one in others)


def with_every_string(guess: Guess, probe: Probe) -> Guess:
    """An argument that was given a string becomes a choice of all that eager takes for it."""
    changed = dict(guess)
    for name, slot in probe.space.slots.items():
        if slot.type != "str" or guess[name] in (slot.present, NONE):
            continue
        if refusal := probe.judge(guess | {name: Written("'unheard_of'")})[0].refusal:
            named = (Written(repr(word)) for word in hints_in(refusal).strings)
            options = dict.fromkeys([*slot.written, *named, guess[name]])
            taken = [one for one in options if not probe.judge(guess | {name: one})[0].refusal]
            if len(sources := [one.source() for one in taken if one != NONE]) > 1:
                changed[name] = Written(f"choice({', '.join(sources)})")
    return changed
