"""Sizes in terms of n, m and k, and the way back from a number to one."""

from collections import defaultdict
from functools import cache
from math import prod
from typing import NamedTuple

SYMBOLS = "nmk"


class Run(NamedTuple):
    n: int
    m: int
    k: int


# Those of a base case; see support/engine/inputs/sizes.h.
SMALL, LARGER = Run(3, 5, 7), Run(5, 7, 11)
# A row that is valid only because n < m < k fails here.
DESCENDING = Run(7, 5, 3)


class Size(NamedTuple):
    """`factor * symbols // divisor + offset`. With no symbol it is a constant."""

    factor: int = 1
    symbols: str = ""
    divisor: int = 1
    offset: int = 0

    @property
    def is_compound(self) -> bool:
        return bool(self.symbols) and self not in PLAIN

    def at(self, run: Run) -> int:
        return _value(self, run)

    def plus(self, more: int) -> "Size":
        if self.symbols:
            return self._replace(offset=self.offset + more)
        return Size(self.factor + more)

    def __str__(self) -> str:
        factors = [str(self.factor)] * (self.factor != 1 or not self.symbols) + list(self.symbols)
        quotient = " * ".join(factors) + (f" // {self.divisor}" if self.divisor != 1 else "")
        sign = "+" if self.offset > 0 else "-"
        return f"{quotient} {sign} {abs(self.offset)}" if self.offset else quotient


PLAIN = N, M, K = tuple(Size(symbols=symbol) for symbol in SYMBOLS)
ZERO, ONE, TWO = map(Size, range(3))

_COMPOUND = (
    *(Size(factor, symbol) for factor in (2, 3, 4) for symbol in SYMBOLS),
    *(Size(symbols=symbols) for symbols in ("nm", "mk", "nk", "nmk")),
    *(Size(1, symbol, offset=offset) for offset in (1, -1, 2, -2, 3, 4) for symbol in SYMBOLS),
    *(Size(1, symbol, 2, offset) for offset in (0, 1) for symbol in SYMBOLS),
)


@cache
def _value(size: Size, run: Run) -> int:
    product: int = prod(getattr(run, symbol) for symbol in size.symbols)
    return size.factor * product // size.divisor + size.offset


def sizes_worth(number: int, run: Run) -> list[Size]:
    """Those that have this value in the run, the plainest first."""
    found = _by_value(run).get(number, [])
    return sorted([Size(number), *found], key=lambda size: (size not in PLAIN, size.is_compound))


@cache
def _by_value(run: Run) -> dict[int, list[Size]]:
    found = defaultdict(list)
    for size in (*PLAIN, *_COMPOUND):
        found[size.at(run)].append(size)
    return found
