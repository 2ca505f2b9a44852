"""Hypothesis strategies for case ids. `srgen fuzz` draws from these."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from math import prod

from hypothesis import strategies as st

__all__ = ["cases", "sizes"]

# Each list starts with the value that a failure should shrink to.
_RANKS = (1, 2, 3, 0, 4, 5)
_SMALL_SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 0)
_LARGE_SIZES = (9, 16, 17, 33, 67, 257)
_MOST_ELEMENTS = 40_000
_MOST_RUNS = 4
# The runtime assumes that the others, such as dtypes and the graph, stay as they are.
_CHANGING_AXES = ("layout", "values", "broadcast", "same", "arg")

_rarely: st.SearchStrategy[bool] = st.integers(0, 11).map(lambda drawn: drawn == 5)


@st.composite
def sizes(draw: st.DrawFn, count: int) -> list[int]:
    """`count` sizes: mostly small, sometimes 0 or past a vector's width."""
    drawn: list[int] = []
    for _ in range(count):
        size = draw(st.sampled_from(_SMALL_SIZES))
        if draw(_rarely):
            size = draw(st.sampled_from(_LARGE_SIZES))
        drawn.append(min(size, _MOST_ELEMENTS // max(prod(drawn), 1)))
    return drawn


def cases(variations: Sequence[str]) -> st.SearchStrategy[str]:
    """Ids that mix an op's variations on all axes, over one to four runs of one runtime."""
    shapes = [term for term in variations if _axis(term) == "shape"]
    others = [term for term in variations if _axis(term) != "shape"]
    changing = [
        term
        for term in others
        if _axis(term) in _CHANGING_AXES and not term.endswith("=conj") and "dtype" not in term
    ]
    shape = _shape_terms("shape=rank0" in shapes) if shapes else st.just([])
    run = st.tuples(shape, _some_of(changing, 2)).map(lambda parts: [*parts[0], *parts[1]])
    return _cases(_some_of(others, 5), st.lists(run, min_size=1, max_size=_MOST_RUNS), shapes)


@st.composite
def _cases(
    draw: st.DrawFn,
    in_every_run: st.SearchStrategy[list[str]],
    each_run: st.SearchStrategy[list[list[str]]],
    named_shapes: list[str],
) -> str:
    terms, runs = draw(in_every_run), draw(each_run)
    takes_named_shape = draw(_rarely)
    if named_shapes and takes_named_shape:
        runs = [[draw(st.sampled_from(named_shapes))]]
    for number, run in enumerate(runs, 1):
        terms += run if len(runs) == 1 else [term.replace("=", f"@{number}=", 1) for term in run]
    if seed := draw(st.integers(0, 9999)):
        terms.append(f"seed={seed}")
    return ",".join(_one_for_each_slot(terms)) or "base"


@st.composite
def _shape_terms(draw: st.DrawFn, has_any_rank: bool) -> list[str]:
    rank = draw(st.sampled_from(_RANKS)) if has_any_rank else 3
    terms = [f"shape={'x'.join(map(str, draw(sizes(min(rank, 3)))))}"] if rank else []
    return terms if 1 <= rank <= 3 else [*terms, f"rank={rank}"]


def _some_of(terms: Sequence[str], most: int) -> st.SearchStrategy[list[str]]:
    """The axis is drawn first, so that one with many terms does not crowd the others out."""
    by_axis = defaultdict(list)
    for term in terms:
        by_axis[_axis(term)].append(term)
    if not by_axis:
        return st.builds(list)
    return st.lists(st.one_of([st.sampled_from(one) for one in by_axis.values()]), max_size=most)


def _axis(term: str) -> str:
    return term.partition("=")[0].partition(".")[0]


def _one_for_each_slot(terms: Iterable[str]) -> Iterable[str]:
    return {term.partition("=")[0]: term for term in terms}.values()
