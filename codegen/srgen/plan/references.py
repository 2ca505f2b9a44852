"""Checks what an op's values refer to."""

from collections.abc import Iterable

from srgen.errors import InputError, unknown
from srgen.plan.plans import Binding
from srgen.tables.expression import CONSTANTS, SIZES

MAX_CHAIN = 100


class BrokenReference(InputError):
    def __init__(self, binding: Binding, cause: str, builtin: bool) -> None:
        super().__init__(binding.value.location, cause)
        self.builtin = builtin


def reachable(op: str, roots: Iterable[str], bindings: dict[str, Binding]) -> set[str]:
    """The names that the roots refer to, however far. Raises on a circle or a missing name."""
    done: set[str] = set()
    for root in roots:
        if bindings[root].value.references and root not in done:
            _visit(op, [root], bindings, done)
    return done


def _visit(op: str, path: list[str], bindings: dict[str, Binding], done: set[str]) -> None:
    binding = bindings[path[-1]]
    for reference in binding.value.references:
        if reference not in bindings:
            cause = unknown("name", reference, [*bindings, *SIZES, *CONSTANTS])
            raise BrokenReference(binding, f"in {op}: {cause}", binding.builtin)
        if reference in path:
            circle = path[path.index(reference) :]
            blamed = min((bindings[one] for one in circle), key=lambda one: one.builtin)
            cause = f"these refer to each other in a circle: {' -> '.join([*circle, reference])}"
            raise BrokenReference(blamed, f"in {op}: {cause}", blamed.builtin)
        if len(path) > MAX_CHAIN:
            cause = f"references nest past the limit of {MAX_CHAIN} levels"
            raise BrokenReference(binding, f"in {op}: {cause}", binding.builtin)
        if reference not in done:
            _visit(op, [*path, reference], bindings, done)
            done.add(reference)
