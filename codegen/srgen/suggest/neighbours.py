"""The guesses that are one step from an accepted one."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice, permutations, product
from typing import TypeVar

from srgen.suggest.guesses import (
    FILLINGS,
    RAND,
    TELLING,
    Choice,
    Draw,
    Guess,
    Numbers,
    Site,
    Written,
    draws_of,
    lists_of,
    sites_of,
    sized_of,
    with_sizes,
)
from srgen.suggest.sizes import ONE, PLAIN, SYMBOLS, TWO, ZERO, K, N, Size
from srgen.suggest.space import SHAPES, Slot, Space

_T = TypeVar("_T")
_MOST_SUBSETS = 30
_ENDS = (slice(0, 0), slice(sys.maxsize, None))


def neighbours(guess: Guess, space: Space) -> Iterator[Iterator[Guess]]:
    """By kind of change, with those first that eager is the likeliest to accept."""
    yield from (_refilled(guess), _replaced(guess, space))
    yield from (_renamed(guess), _scaled(guess), _reranked(guess))


def livelier(guess: Guess, space: Space) -> Iterator[Guess]:
    """Other values of the same sizes, for a guess whose result proves to be constant."""
    draws = draws_of(guess)
    for filling in (*TELLING, *FILLINGS[1:4]):
        for names in dict.fromkeys([tuple(draws), *((name,) for name in islice(draws, 3))]):
            yield guess | {name: replace(draws[name], filling=filling) for name in names}
    for name, slot in space.slots.items():
        if isinstance(numbers := slot.sized, Numbers) and not numbers.is_list:
            yield from (guess | {name: replace(numbers, sizes=(size,))} for size in (K, N, ONE))


def _refilled(guess: Guess) -> Iterator[Guess]:
    draws = draws_of(guess)
    fillings = {name: draw.filling for name, draw in draws.items()}
    alike = (tuple(name for name in draws if fillings[name] == one) for one in fillings.values())
    for names in dict.fromkeys([*alike, *((name,) for name in draws)]):
        for filling in FILLINGS:
            yield guess | {name: replace(draws[name], filling=filling) for name in names}


def _replaced(guess: Guess, space: Space) -> Iterator[Guess]:
    for name, slot in space.slots.items():
        yield from (guess | {name: one} for one in _replacements(guess[name], slot, guess))


def _replacements(choice: Choice, slot: Slot, guess: Guess) -> Iterator[Choice]:
    yield from filter(None, [slot.present])
    yield from slot.written
    shapes = [draw.sizes for draw in draws_of(guess).values()]
    vectors = dict.fromkeys((size,) for sizes in shapes for size in sizes)
    sized = slot.sized if isinstance(choice, Written) else choice
    if isinstance(sized, Draw):
        for sizes in dict.fromkeys([*vectors, *shapes, PLAIN, *permutations(PLAIN, 2)]):
            yield from (replace(sized, sizes=sizes, filling=one) for one in (sized.filling, RAND))
        yield from (replace(sized, high=size) for (size,) in vectors)
    elif isinstance(sized, Numbers):
        yield replace(sized, sizes=sized.sizes[::-1])
        for size in (TWO, ONE, ZERO):
            yield replace(sized, sizes=(size,) * len(sized.sizes))


def _renamed(guess: Guess) -> Iterator[Guess]:
    """Some of the places that share a size get another."""
    sites = dict(sites_of(guess))
    for size in dict.fromkeys(sites.values()):
        alike = [site for site in sites if sites[site] == size]
        in_tensors = [site for site in alike if isinstance(guess[site.argument], Draw)]
        doubled = [Size(2, size.symbols)] if size.is_compound else []
        for other in (*PLAIN, *map(Size, (2, 3, 4)), *doubled):
            for chosen in (in_tensors, *_columns(in_tensors, guess), *_subsets(alike)):
                yield with_sizes(guess, dict.fromkeys(chosen, other))


def _columns(sites: Sequence[Site], guess: Guess) -> Iterable[list[Site]]:
    """Those that are the same dimension of their tensors, counted from either end."""
    draws, columns = draws_of(guess), defaultdict(list)
    for site in sites:
        columns[site.position].append(site)
        columns[site.position - len(draws[site.argument].sizes)].append(site)
    return columns.values()


def _scaled(guess: Guess) -> Iterator[Guess]:
    """Constants grow together, as 2 and 1 may stand for 2 * k and k."""
    draws, sites = draws_of(guess), dict(sites_of(guess))
    constant = [site for site, size in sites.items() if site.argument in draws and not size.symbols]
    for chosen, symbol in product([*_columns(constant, guess), *_subsets(constant)], SYMBOLS):
        yield with_sizes(guess, {site: sites[site]._replace(symbols=symbol) for site in chosen})


def _subsets(items: Sequence[_T]) -> list[tuple[_T, ...]]:
    """The whole, and then the smallest parts."""
    parts = (part for count in range(1, len(items)) for part in combinations(items, count))
    return [tuple(items), *islice(parts, _MOST_SUBSETS)]


def _reranked(guess: Guess) -> Iterator[Guess]:
    """Some of the tensors and lists get a dimension more or less, or a usual shape."""
    sized = sized_of(guess)
    edits: list[tuple[slice, tuple[Size, ...]]] = [
        *((end, (size,)) for size in PLAIN for end in _ENDS),
        *((slice(place, place + 1 or None), ()) for place in (0, 1, -1)),
        *((slice(None), shape) for shape in SHAPES.values()),
    ]
    groups = _subsets(list(draws_of(guess))) + [(name,) for name in lists_of(guess)]
    for group, (span, inserted) in product(groups, edits):
        changed = dict(guess)
        for name in group:
            sizes = list(sized[name].sizes)
            sizes[span] = inserted
            changed[name] = replace(sized[name], sizes=tuple(sizes))
        yield changed
