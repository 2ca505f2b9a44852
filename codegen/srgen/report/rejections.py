"""Why cases were not compared, with the reasons that differ only in their particulars as one."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from operator import attrgetter

from srgen.harness.results import OpResult, Rejection

_LARGEST_GROUPS = 30
_LONGEST_REASON = 160
_DTYPE = (
    r"\b(?:torch\.|c10::)?(?:Bool|Byte|Char|Short|Int|Long|Half|BFloat16|Float|Double"
    r"|Complex[A-Z]\w+|complex<[\w:]+>|(?:signed |unsigned )?char|(?:short|long) int"
    r"|b?float\d*|double|u?int\d+|bool)(?!\w)"
)
_PARTICULARS = (
    (r"^\"[^\"]*\"(?= not implemented)", "KERNEL"),
    (_DTYPE, "DTYPE"),
    (r"(?<![\w.])-?\d+(\.\d+)?(e[-+]?\d+)?(x\d+)*", "N"),
    (r"\[(N(, N)*)?\]", "[...]"),
)


@cache
def reason_of(message: str) -> str:
    reason = " ".join(message.split())
    for pattern, stand_in in _PARTICULARS:
        reason = re.sub(pattern, stand_in, reason)
    return reason[:_LONGEST_REASON].rstrip()


def grouped(rejections: Iterable[Rejection]) -> tuple[Rejection, ...]:
    """The largest first. The first case of a group is its example."""
    counts, examples = Counter[str](), dict[str, str | None]()
    for one in rejections:
        counts[reason := reason_of(one.reason)] += one.count
        examples.setdefault(reason, one.example)
    return tuple(Rejection(why, count, examples[why]) for why, count in counts.most_common())


def largest_groups(
    subjects: Iterable[OpResult],
    refusals_of: Callable[[OpResult], Iterable[Rejection]] = attrgetter("rejections"),
) -> list[tuple[str, int, list[str]]]:
    """Each reason, with the number of its cases and the ops that have them."""
    cases, ops = Counter[str](), defaultdict(list)
    for subject in subjects:
        for group in grouped(refusals_of(subject)):
            cases[group.reason] += group.count
            ops[group.reason].append(subject.op)
    return [(why, count, ops[why]) for why, count in cases.most_common(_LARGEST_GROUPS)]
