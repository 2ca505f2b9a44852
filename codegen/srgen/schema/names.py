"""Selecting overloads by the names that tables and `--ops` use."""

import fnmatch
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from srgen.errors import unknown
from srgen.schema.declarations import Schema
from srgen.schema.linked import is_linked

_AS_IN_PYTHON = re.compile(r"^torch\.ops\.(\w+)\.")


def is_glob(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "[" in pattern


def split_patterns(texts: Sequence[str]) -> list[str]:
    """Python's `torch.ops.mine.scale` comes back as `mine::scale`."""
    return [_AS_IN_PYTHON.sub(r"\1::", one) for one in ",".join(texts).replace(",", " ").split()]


class OpNames:
    """`add` is every overload of add and add_; `add.Tensor` and `mm.default` are one each."""

    def __init__(self, schema: Schema) -> None:
        self._overloads: dict[str, list[str]] = defaultdict(list)
        for full_name, overload in schema.overloads.items():
            signature = overload.signature
            for name in {signature.base_name, signature.name, signature.exact_name}:
                self._overloads[name].append(full_name)
        self.spellings = sorted(self._overloads)
        self._schema = schema

    def select(self, pattern: str) -> list[str]:
        """The full names of the overloads that a name or a glob stands for."""
        pattern = pattern.removeprefix("aten::")
        if not is_glob(pattern):
            return list(self._overloads.get(pattern, ()))
        found = (op for name in self._matching(pattern) for op in self._overloads[name])
        return list(dict.fromkeys(found))

    def choose(self, pattern: str) -> list[str]:
        """For a selection: the dispatcher's ops count only where the YAML has none."""
        ops = self.select(pattern)
        return [op for op in ops if not is_linked(self._schema.overloads[op])] or ops

    def _matching(self, glob: str) -> list[str]:
        prefix = re.split(r"[*?[]", glob)[0]
        first, end = (bisect_left(self.spellings, one) for one in (prefix, f"{prefix}~"))
        candidates = self.spellings[first:end]
        return candidates if glob == f"{prefix}*" else fnmatch.filter(candidates, glob)

    def explain_miss(self, pattern: str, noun: str = "op") -> str:
        if is_glob(pattern):
            return f"no {noun} matches '{pattern}'"
        return unknown(noun, pattern.removeprefix("aten::"), self._overloads)
