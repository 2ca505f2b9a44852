"""A guess gives each argument a value that is easy to change and to write down."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from srgen.suggest.sizes import PLAIN, M, Size


class Filling(NamedTuple):
    """A way to make a tensor of given sizes."""

    template: str
    oddness: float  # how far it is from plain random data, which the most variations apply to
    signs: str = ""  # a pattern of the words by which eager asks for it
    least_rank: int = 0

    @property
    def is_bounded(self) -> bool:
        return "high}" in self.template


_INTEGERS = r"long|\bint|index|indices"
_COMPRESSED = "sparse|compressed"
RANDN = Filling("randn({sizes})", 0, "float|dense|strided")
RAND = Filling("rand({sizes})", 0.5, "between|negative|positive|probabilit|>= 0")
INDICES = Filling("randint(0, {high}, {sizes})", 1.15, _INTEGERS)
MASK = Filling("mask({sizes})", 1.2, "bool|mask")
OFFSETS = Filling("arange({last})", 1.5, "offsets|sorted|monoton|increasing", 1)
POSITIVE_DEFINITE = Filling("positive_definite({leading})", 1.5, "definite|singular", 2)
# Under these, equal and special values turn up, without which a comparison's result is constant.
TELLING = (
    Filling("round(randn({sizes}))", 1.4),
    Filling("randn({sizes}) * mask({sizes})", 1.4),
    Filling("randn({sizes}) * mask({sizes}) / mask({sizes})", 1.6),
)
FILLINGS = (
    RANDN,
    RAND,
    INDICES,
    MASK,
    OFFSETS,
    Filling("randn({sizes}, dtype=int32)", 1.1, r"not implemented for|\bint"),
    Filling("randint(0, {high}, {sizes}, dtype=int32)", 1.3, r"\bint\b|int32"),
    Filling("randint(1, {past_high}, {sizes})", 1.4, "length|greater than 0|positive"),
    Filling("randint(1, {past_high}, {sizes}, dtype=int32)", 1.6, "pivot"),
    Filling("randn({sizes}, dtype=complex64)", 1.5, "complex"),
    Filling("randn({sizes}, dtype=float64)", 1.5, "double|float64"),
    Filling("randn({sizes}, dtype=bfloat16)", 2, "bfloat16"),
    Filling("randn({sizes}, dtype=float16)", 2, r"half|\bfloat16"),
    Filling("randn({sizes}, dtype=int8)", 2, r"char\b|\bint8"),
    Filling("rand({sizes}, dtype=uint8)", 2, r"byte|\buint8"),
    POSITIVE_DEFINITE,
    Filling("to_sparse(randn({sizes}) * mask({sizes}))", 3, "sparse", 1),
    Filling("to_sparse_csr(randn({sizes}))", 3.2, _COMPRESSED, 2),
    Filling("to_sparse_csc(randn({sizes}))", 3.4, _COMPRESSED, 2),
    Filling("quantize_per_tensor(randn({sizes}), 0.05, 128, quint8)", 3, "quantiz|qu?int"),
    Filling("to_mkldnn(randn({sizes}))", 3.5, "mkldnn|onednn", 1),
    Filling("_nested_tensor_from_tensor_list([randn({sizes}), randn({sizes})])", 4, "nested", 1),
)


@dataclass(frozen=True)
class Draw:
    """A tensor, or a list of `count` like it."""

    filling: Filling
    sizes: tuple[Size, ...]
    high: Size = M
    count: int | None = None

    def source(self, any_rank: bool = False) -> str:
        sizes = [str(size) for size in self.sizes]
        tensor = self.filling.template.format(
            sizes="shape" if any_rank and self.sizes == PLAIN else ", ".join(sizes),
            leading=", ".join(sizes[:-1]),
            last="".join(sizes[-1:]),
            high=self.high,
            past_high=self.high.plus(1),
        )
        tensor = tensor.replace("(, ", "(").replace(", , ", ", ").replace(", )", ")")
        return tensor if self.count is None else f"[{', '.join([tensor] * self.count)}]"


@dataclass(frozen=True)
class Numbers:
    """An int, or a list of them."""

    sizes: tuple[Size, ...]
    is_list: bool

    def source(self, any_rank: bool = False) -> str:
        if not self.is_list:
            return str(self.sizes[0])
        is_shape = any_rank and self.sizes == PLAIN
        return "shape" if is_shape else f"[{', '.join(map(str, self.sizes))}]"


@dataclass(frozen=True)
class Written:
    """Any other expression."""

    text: str

    def source(self, any_rank: bool = False) -> str:
        return self.text


Sized = Draw | Numbers
Choice = Sized | Written
Guess = dict[str, Choice]
NONE = Written("None")
HIGH = -1  # the position of a draw's upper bound


class Site(NamedTuple):
    """Where a size stands in a guess."""

    argument: str
    position: int


def sites_of(guess: Guess) -> Iterator[tuple[Site, Size]]:
    for name, choice in guess.items():
        if not isinstance(choice, Written):
            yield from ((Site(name, place), size) for place, size in enumerate(choice.sizes))
        if isinstance(choice, Draw) and choice.filling.is_bounded:
            yield Site(name, HIGH), choice.high


def with_sizes(guess: Guess, sizes: dict[Site, Size]) -> Guess:
    changed = dict(guess)
    for (name, position), size in sizes.items():
        choice = changed[name]
        if isinstance(choice, Draw) and position == HIGH:
            changed[name] = replace(choice, high=size)
        elif not isinstance(choice, Written):
            before, after = choice.sizes[:position], choice.sizes[position + 1 :]
            changed[name] = replace(choice, sizes=(*before, size, *after))
    return changed


def with_each_size(guess: Guess, change: Callable[[Size], Size]) -> Guess:
    return with_sizes(guess, {site: change(size) for site, size in sites_of(guess)})


def draws_of(guess: Guess) -> dict[str, Draw]:
    return {name: choice for name, choice in guess.items() if isinstance(choice, Draw)}


def lists_of(guess: Guess) -> dict[str, Numbers]:
    return {name: one for name, one in guess.items() if isinstance(one, Numbers) and one.is_list}


def sized_of(guess: Guess) -> dict[str, Sized]:
    """Those whose number of sizes can change."""
    return {**draws_of(guess), **lists_of(guess)}
