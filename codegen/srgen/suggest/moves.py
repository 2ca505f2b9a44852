"""Random changes to a guess, steered by the message with which eager refused it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from srgen.suggest.guesses import (
    FILLINGS,
    POSITIVE_DEFINITE,
    Choice,
    Draw,
    Filling,
    Guess,
    Numbers,
    Site,
    Sized,
    Written,
    draws_of,
    lists_of,
    sites_of,
    sized_of,
    with_sizes,
)
from srgen.suggest.hints import Hints
from srgen.suggest.sizes import ONE, PLAIN, TWO, ZERO, Run, Size, sizes_worth
from srgen.suggest.space import Space

_T = TypeVar("_T")
_HIGHEST_RANK = 6
_LARGEST_SIZE = 128
_NAMED = 6  # how much likelier an argument is to be changed if the message names it
_USUAL_SIZES = (*PLAIN, *PLAIN, ONE, TWO, TWO, Size(3), Size(4))


class _Inapplicable(Exception):
    pass


@dataclass(frozen=True)
class Mover:
    space: Space
    random: Random
    guess: Guess
    hints: Hints
    run: Run  # the sizes at which the message came

    def moved(self) -> Guess:
        [move] = self.random.choices(list(_MOVES), list(_MOVES.values()))
        try:
            return move(self)
        except _Inapplicable:
            return self.guess

    def mend_number(self) -> Guess:
        """As for "expected 5, got 7": one of the message's numbers gives way to another."""
        numbers = self.hints.numbers
        sites = {site: size for site, size in sites_of(self.guess) if size.at(self.run) in numbers}
        site = self._site(sites)
        wrong = sites[site]
        right = self._size(self._any([one for one in numbers if one != wrong.at(self.run)]))
        alike = [one for one in sites if sites[one] == wrong and one.argument == site.argument]
        return with_sizes(self.guess, dict.fromkeys(self._any([[site], [site], alike]), right))

    def mend_shape(self) -> Guess:
        shapes, sized = self.hints.shapes, sized_of(self.guess)
        shown = [name for name, one in sized.items() if self._values(one) in shapes]
        name = self._argument(shown if shown and self._chance(0.7) else sized)
        right = self._any([one for one in shapes if one != self._values(sized[name])])
        return self._resized(name, [self._size(number) for number in right])

    def change_rank(self) -> Guess:
        sized = sized_of(self.guess)
        name = self._argument(sized)
        return self._resized(name, self._fitted(sized[name].sizes, self._rank()))

    def change_every_rank(self) -> Guess:
        chosen: Mapping[str, Sized] = self._any([draws_of(self.guess), lists_of(self.guess)])
        rank, changed = self._rank(), dict(self.guess)
        highest = max((len(one.sizes) for one in chosen.values()), default=0)
        seed = self.random.random()  # so that tensors of one shape stay so
        for name, one in chosen.items():
            if len(one.sizes) == highest or (isinstance(one, Numbers) and "dim" not in name):
                sizes = replace(self, random=Random(seed))._fitted(one.sizes, rank)
                changed[name] = replace(one, sizes=tuple(sizes))
        return changed

    def borrow_sizes(self) -> Guess:
        """All of another argument's, or some, or the same with the last two swapped."""
        sized = sized_of(self.guess)
        name = self._argument(sized)
        sizes = sized[self._any([one for one in sized if one != name])].sizes
        cut = self.random.randint(0, len(sizes))
        swapped = (*sizes[:-2], *sizes[:-3:-1])
        parts = [sizes[:cut], sizes[cut:], sizes[cut : cut + 1], sizes[:cut] + sizes[cut + 1 :]]
        return self._resized(name, self._any([sizes, sizes, swapped, *parts]))

    def change_size(self) -> Guess:
        sites = dict(sites_of(self.guess))
        site = self._site(sites)
        was = sites[site]
        if self._chance(0.25):  # for a size that must be a multiple, or a few more
            more = [was._replace(factor=was.factor * by) for by in (2, 2, 3, 4, 8)]
            size = self._any([*more, was.plus(1)])
        elif isinstance(self.guess[site.argument], Numbers):
            size = self._any([*_USUAL_SIZES, *sites.values(), ZERO, ONE, ONE, ZERO, Size(-1)])
        else:
            size = self._any([*_USUAL_SIZES, *sites.values()])
        everywhere = [one for one in sites if sites[one] == was]
        whole = [one for one in sites if one.argument == site.argument]
        chosen = self._any([[site], [site], [site], everywhere, whole])
        return with_sizes(self.guess, dict.fromkeys(chosen, size))

    def count_up(self) -> Guess:
        """For a list of distinct dimensions."""
        lists = lists_of(self.guess)
        name = self._argument(lists)
        length = self._any([len(lists[name].sizes), self._rank()])
        return self._resized(
            name, [Size(one) for one in self._any([range(length), range(length)[::-1]])]
        )

    def change_filling(self) -> Guess:
        draws = draws_of(self.guess)
        name, filling = self._argument(draws), self._filling()
        alike = [one for one in draws if draws[one].filling == draws[name].filling]
        changed = dict(self.guess)
        for one in self._any([[name], [name], alike]):
            high = self._any([*PLAIN, TWO])
            changed[one] = replace(draws[one], filling=filling, high=high)
        return changed

    def change_value(self) -> Guess:
        name = self._argument(self.guess)
        slot, choice = self.space.slots[name], self.guess[name]
        options: list[Choice] = [*slot.written, *filter(None, [slot.present, slot.sized])]
        if slot.type == "str" and self.hints.strings and self._chance(0.6):
            options = [Written(repr(word)) for word in self.hints.strings]
        if isinstance(choice, Draw) and choice.count:
            options += [replace(choice, count=count) for count in (1, 2, 3, 4)]
        return self.guess | {name: self._any([one for one in options if one != choice])}

    def _values(self, sized: Sized) -> tuple[int, ...]:
        return tuple(size.at(self.run) for size in sized.sizes)

    def _resized(self, name: str, sizes: Sequence[Size]) -> Guess:
        return self.guess | {name: replace(sized_of(self.guess)[name], sizes=tuple(sizes))}

    def _fitted(self, sizes: Sequence[Size], rank: int) -> list[Size]:
        fitted = list(sizes)
        while len(fitted) > rank:
            del fitted[self._any([0, -1, self.random.randrange(len(fitted))])]
        while len(fitted) < rank:
            is_uniform = len(set(fitted)) == 1 and not fitted[0].symbols
            size = fitted[0] if is_uniform else self._any([TWO, TWO, *PLAIN])
            fitted.insert(self._any([0, min(1, len(fitted)), len(fitted)]), size)
        return fitted

    def _rank(self) -> int:
        named = [one for one in self.hints.numbers if 0 <= one <= _HIGHEST_RANK]
        return self._any(named if named and self._chance(0.7) else [0, 1, 1, 1, 2, 2, 2, 3, 4, 5])

    def _size(self, number: int) -> Size:
        if abs(number) > _LARGEST_SIZE:
            raise _Inapplicable
        used = [size for _, size in sites_of(self.guess) if size.at(self.run) == number]
        options = sizes_worth(number, self.run)
        return self._any(used if used and self._chance(0.7) else [options[0], *options])

    def _filling(self) -> Filling:
        options = self.hints.fillings if self.hints.fillings and self._chance(0.7) else FILLINGS
        return self.random.choices(options, [1 / (1 + one.oddness) ** 2 for one in options])[0]

    def _argument(self, names: Collection[str]) -> str:
        return self._any([one for one in names for _ in range(self._weight(one))])

    def _site(self, sites: Collection[Site]) -> Site:
        return self._any([one for one in sites for _ in range(self._weight(one.argument))])

    def _weight(self, argument: str) -> int:
        return _NAMED if self.hints.names(argument) else 1

    def _any(self, options: Sequence[_T]) -> _T:
        if not options:
            raise _Inapplicable
        return self.random.choice(options)

    def _chance(self, probability: float) -> bool:
        return self.random.random() < probability


_MOVES: dict[Callable[[Mover], Guess], int] = {
    Mover.mend_number: 5,
    Mover.mend_shape: 4,
    Mover.change_rank: 5,
    Mover.change_every_rank: 2,
    Mover.borrow_sizes: 3,
    Mover.change_size: 5,
    Mover.count_up: 1,
    Mover.change_filling: 3,
    Mover.change_value: 3,
}


def is_sensible(guess: Guess, run: Run) -> bool:
    """Whether each tensor can be drawn, and is neither empty nor huge."""
    for draw in draws_of(guess).values():
        sizes = [size.at(run) for size in (*draw.sizes, draw.high)]
        if not draw.filling.least_rank <= len(draw.sizes) <= _HIGHEST_RANK:
            return False
        if draw.filling == POSITIVE_DEFINITE and draw.sizes[-1] != draw.sizes[-2]:
            return False
        if min(sizes) < 1 or max(sizes) > _LARGEST_SIZE:
            return False
    return True
