"""What the ops' results were compared with, as lines for a person."""

from collections import Counter
from collections.abc import Iterator, Sequence

from srgen.harness.results import Results

_NAMES_SHOWN = 10


def listed(names: Sequence[str], verbose: bool) -> str:
    shown = names if verbose else names[:_NAMES_SHOWN]
    more = len(names) - len(shown)
    return ", ".join(shown) + (f" and {more} more" if more else "")


def witness_lines(results: Results, verbose: bool) -> Iterator[str]:
    heard = [op for op in results.ops if op.compared and op.left_out]
    if not heard or results.device == "meta":
        return
    by_witness = Counter(name for op in results.ops for name in op.witnesses)
    counts = ", ".join(f"{name} {count}" for name, count in by_witness.most_common())
    confirmed = sum(op.is_confirmed for op in results.ops)
    yield f"Overloads whose values a witness confirms: {confirmed} ({counts or 'none'})"
    if alone := [op.op for op in heard if not op.is_confirmed]:
        yield f"Nothing independent confirms the values of {len(alone)}: {listed(alone, verbose)}"


def replay_lines(results: Results, verbose: bool) -> Iterator[str]:
    if not (replay := results.replay):
        return
    yield f"Eager was held to {replay.file}, which torch {replay.torch} recorded."
    one_sided = {
        "Ops that only the recording has": replay.only_recorded,
        "Ops that the recording lacks": replay.not_recorded,
        "Cases that only the recording has": [
            f"{op.op} {case}" for op in results.ops for case in op.only_recorded
        ],
        "Cases that the recording lacks": [
            f"{op.op} {case}" for op in results.ops for case in op.not_recorded
        ],
    }
    for what, names in one_sided.items():
        if names:
            yield f"{what} ({len(names)}): {listed(names, verbose)}"
