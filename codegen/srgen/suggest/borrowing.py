"""The rows of ops with a like signature, reworded for another op."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from itertools import islice
from typing import NamedTuple

from srgen.plan.plans import OpPlan
from srgen.plan.references import reachable
from srgen.schema.declarations import Argument, Signature
from srgen.suggest.trials import RowText, binding_of, is_whole, with_row
from srgen.tables.expression import SIZES, Literal, walk

_MOST_ROWS = 16
_LEAST_LIKENESS = 0.25
_CLOSE_LIKENESS = 0.7
_OTHER_LAYOUTS = re.compile("quantize|sparse|mkldnn|nested")
_NOTHING = binding_of("None").value
# A string, which stays as it is, or a name that is neither a function's nor a keyword's.
_NAME = re.compile(
    r"""'[^']*'|"[^"]*"|\bargs\.(?P<argument>\w+)|(?<![\w.])(?P<name>[A-Za-z_]\w*)\b(?![(.]|::|=[^=])"""
)


class Borrowed(NamedTuple):
    row: RowText
    lender: str
    likeness: float  # 1 for the same name and arguments

    @property
    def beats_a_search(self) -> bool:
        """A person's row says more, unless it would leave the op's dense kernel untested."""
        sources = " ".join([*self.row.let.values(), *self.row.args.values()])
        return self.likeness >= _CLOSE_LIKENESS and not _OTHER_LAYOUTS.search(sources)


class Lenders:
    def __init__(self, ops: Iterable[OpPlan]) -> None:
        self._ops = [op for op in ops if _from_rows(op) and "only_on" not in op.traits]
        self._marks = [_marks_of(op.signature) for op in self._ops]

    @property
    def strings(self) -> dict[str, list[str]]:
        """Those that rows give, by the name of the argument."""
        found: dict[str, dict[str, None]] = defaultdict(dict)
        for op in self._ops:
            for argument in op.signature.arguments:
                if argument.type.base == "str":
                    for node in walk(op.arguments[argument.name].value.expression):
                        if isinstance(node, Literal) and isinstance(node.value, str):
                            found[argument.name][repr(node.value)] = None
        return {name: list(texts) for name, texts in found.items()}

    def rows_for(self, op: OpPlan) -> list[Borrowed]:
        return list(islice(self._distinct_rows(op), _MOST_ROWS))

    def _distinct_rows(self, op: OpPlan) -> Iterator[Borrowed]:
        own = _marks_of(op.signature)
        likeness = [sum(map(_overlap, own, marks)) / len(own) for marks in self._marks]
        seen = [RowText()]
        for index in sorted(range(len(likeness)), key=lambda one: -likeness[one]):
            if likeness[index] < _LEAST_LIKENESS:
                return
            lender = self._ops[index]
            row = _reworded(lender, op)
            if row and row not in seen and is_whole(with_row(op, row)):
                seen.append(row)
                yield Borrowed(row, lender.signature.full_name, likeness[index])


def _from_rows(op: OpPlan) -> list[str]:
    return [name for name, binding in op.arguments.items() if binding.origin == "row"]


def _inputs(signature: Signature) -> list[Argument]:
    return [argument for argument in signature.arguments if not argument.is_out]


def _marks_of(signature: Signature) -> tuple[set[str], ...]:
    """The words of its name, its arguments' names, and their types."""
    inputs = _inputs(signature)
    types = [argument.type.plain for argument in inputs]
    return (
        set(re.findall(r"[a-z]+|\dd", signature.name.rpartition("::")[2])),
        {argument.name.replace("input", "self") for argument in inputs},
        {f"{one} {types[:place].count(one)}" for place, one in enumerate(types)},
    )


def _overlap(one: Set[str], other: Set[str]) -> float:
    return len(one & other) / max(len(one | other), 1)


def _counterparts(lender: Signature, borrower: Signature) -> dict[str, str]:
    """Arguments pair up by name, and the rest in order by type."""
    theirs, ours = _inputs(lender), _inputs(borrower)
    pairs = {one.name: one.name for one in theirs if one.name in {it.name for it in ours}}
    for one in theirs:
        free = [it for it in ours if it.name not in pairs.values()]
        match = next((it for it in free if it.type.unsized == one.type.unsized), None)
        if match and one.name not in pairs:
            pairs[one.name] = match.name
    return pairs


def _reworded(lender: OpPlan, borrower: OpPlan) -> RowText | None:
    pairs = _counterparts(lender.signature, borrower.signature)
    bindings = lender.shared | lender.arguments
    taken = [name for name in _from_rows(lender) if name in pairs]
    only_theirs = {name: one for name, one in bindings.items() if name not in pairs}
    # What stays the borrower's own is followed no further.
    ends = {name: one._replace(value=_NOTHING) for name, one in bindings.items()}
    followed = ends | only_theirs | {name: bindings[name] for name in taken}
    shared = [name for name in only_theirs if name in reachable("", taken, followed)]
    if any(name in {one.name for one in borrower.signature.arguments} for name in shared):
        return None

    def source(name: str) -> str:
        return _NAME.sub(lambda found: _spelled(found, pairs), bindings[name].value.source)

    return RowText(
        args={pairs[name]: source(name) for name in taken},
        let={name: source(name) for name in shared},
    )


def _spelled(found: re.Match[str], pairs: dict[str, str]) -> str:
    name = found["argument"] or (found["name"] if found["name"] not in SIZES else None)
    if name not in pairs:
        return found[0]
    return f"args.{pairs[name]}" if pairs[name] in SIZES else pairs[name]
