"""Hypothesis strategies for case ids. `srgen fuzz` draws from these.

Drawing costs as much as checking a small case, so each choice is one draw from a weighted list.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle, islice
from math import prod

from hypothesis import strategies as st

__all__ = ["cases", "sizes"]

# Each list starts with the value that a failure should shrink to.
_RANK = st.sampled_from((1, 1, 2, 2, 3, 3, 0, 4, 5))
_SIZE = st.sampled_from((*sorted([*range(1, 9)] * 5), 0, 0, 0, 9, 17, 33, 67, 257))
_RUN_COUNT = st.sampled_from((1, 1, 1, 2, 2, 2, 3, 4))
_TERM_COUNT = st.sampled_from((0, 1, 2, 2, 3, 3, 4, 5))
_SEED = st.integers(0, 9999)
_MOST_ELEMENTS = 40_000
# The runtime assumes that the others, such as dtypes and the graph, stay as they are.
_CHANGING_AXES = ("layout", "values", "broadcast", "same", "arg")


def cases(variations: Sequence[str]) -> st.SearchStrategy[str]:
    """Ids that mix an op's variations on all axes, over one to four runs of one runtime."""
    shapes = [term for term in variations if _axis(term) == "shape"]
    others = [term for term in variations if _axis(term) != "shape"]
    changing = [
        term
        for term in others
        if _axis(term) in _CHANGING_AXES and not term.endswith("=conj") and "dtype" not in term
    ]
    in_every_run = _term_or_none(_balanced(others), blanks=0)
    in_one_run = _term_or_none(_balanced(changing), blanks=1)
    named_shape = _term_or_none(shapes, blanks=12)

    @st.composite
    def case(draw: st.DrawFn) -> str:
        terms = [draw(in_every_run) for _ in range(draw(_TERM_COUNT))]
        runs = [
            [*(_shape_terms(draw, "shape=rank0" in shapes) if shapes else ()), draw(in_one_run)]
            for _ in range(draw(_RUN_COUNT))
        ]
        if named := draw(named_shape):
            runs = [[named]]
        for number, run in enumerate(runs, 1):
            terms += (term.replace("=", f"@{number}=", len(runs) > 1) for term in run)
        if seed := draw(_SEED):
            terms.append(f"seed={seed}")
        return ",".join({term.partition("=")[0]: term for term in terms if term}.values()) or "base"

    return case()


@st.composite
def sizes(draw: st.DrawFn, count: int) -> list[int]:
    """`count` sizes: mostly small, sometimes 0 or past a vector's width."""
    return _sizes(draw, count)


def _sizes(draw: st.DrawFn, count: int) -> list[int]:
    drawn: list[int] = []
    for _ in range(count):
        drawn.append(min(draw(_SIZE), _MOST_ELEMENTS // max(prod(drawn), 1)))
    return drawn


def _shape_terms(draw: st.DrawFn, has_any_rank: bool) -> list[str]:
    rank = draw(_RANK) if has_any_rank else 3
    terms = [f"shape={'x'.join(map(str, _sizes(draw, min(rank, 3))))}"] if rank else []
    return terms if 1 <= rank <= 3 else [*terms, f"rank={rank}"]


def _balanced(terms: Sequence[str]) -> list[str]:
    """The terms, repeated so that an axis with many does not crowd the others out."""
    by_axis = defaultdict(list)
    for term in terms:
        by_axis[_axis(term)].append(term)
    most = max(map(len, by_axis.values()), default=0)
    return [
        term for own in by_axis.values() for term in islice(cycle(own), min(most, 3 * len(own)))
    ]


def _term_or_none(terms: Sequence[str], blanks: int) -> st.SearchStrategy[str]:
    """`blanks` is how many times as likely as a term it is to get none, which is ""."""
    return st.sampled_from([""] * max(blanks * len(terms), 1) + list(terms))


def _axis(term: str) -> str:
    return term.partition("=")[0].partition(".")[0]
