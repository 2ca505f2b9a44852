"""Reads a known fault's `trigger`, `gives` and `cure`. support/engine/known/ applies them."""

from collections.abc import Collection

from srgen.errors import InputError, unknown
from srgen.tables.expression import Call, Literal, Operation, Reference, Symbol
from srgen.tables.value import Value, read_value, written_value
from srgen.vocabulary import FAULT_WORDS, KIND_OWNERS
from srgen.yamltree import Mapping, Node, as_text, is_null

DIAGNOSIS_KEYS = tuple(FAULT_WORDS)
# These kinds leave no finished call to look at.
_WITHOUT_A_CALL = (
    "refusal", "device_error", "device_unsteady", "rejected_case", "reference_accepts",
)  # fmt: skip
# Nor do these, but their case runs again without the runs that have the trigger.
_DEADLY = ("crash", "timeout", "overflow")
# These doubt eager's own result, so there is no right one to tell a wrong one from.
_WITHOUT_A_RIGHT_RESULT = tuple(
    kind
    for kind, owner in KIND_OWNERS.items()
    if owner == "eager" and not kind.startswith("out_")
    if kind.endswith(("values", "type", "shape"))
)


def read_diagnosis(scope: Mapping, kinds: Collection[str]) -> dict[str, Value]:
    """A scope lifts a key of its entry with `null`."""
    nodes = {key: scope.values[key] for key in DIAGNOSIS_KEYS if key in scope.values}
    diagnosis = {key: _read(key, node) for key, node in nodes.items() if not is_null(node)}
    for key in diagnosis:
        if "nodes" in scope.values:
            raise InputError(scope.keys[key], f"`{key}` is for `ops` and `programs`, not `nodes`")
        unfit = _WITHOUT_A_CALL + (() if key == "trigger" else _DEADLY)
        if kind := next((one for one in kinds if one.endswith(unfit)), None):
            keys = "`trigger` or `cases`" if kind.endswith(_DEADLY) else "`cases`"
            raise InputError(
                scope.keys[key],
                f"`{key}` cannot be checked for the kind {kind}; list that with {keys} alone",
            )
        if key == "gives" and (doubts := [one for one in kinds if one in _WITHOUT_A_RIGHT_RESULT]):
            raise InputError(
                scope.keys[key],
                f"`gives` cannot be checked for the kind {doubts[0]}, which has no right result "
                "to compare with; give that a `cure`",
            )
    return diagnosis


def word_of(key: str, value: Value) -> str | None:
    """`strided_input` and `strided_input(input)` are words. Anything else is an expression."""
    match value.expression:
        case Reference(name) | Call(name) if name in FAULT_WORDS[key]:
            return name
    return None


def arguments_in(key: str, value: Value) -> list[str]:
    names = [name for name in value.references if name != word_of(key, value)]
    if key == "cure" and isinstance(replacements := value.expression, Operation):
        names += [str(one.value) for one in replacements.operands[::2] if isinstance(one, Literal)]
    return names


def _read(key: str, node: Node) -> Value:
    if key == "cure" and isinstance(node, Mapping):
        return read_value(node)
    value = written_value(as_text(node, f"`{key}`"), node.location)
    match value.expression:
        case Call(word, operands, keywords) if word_of(key, value):
            if keywords or not all(isinstance(one, Reference) for one in operands):
                raise InputError(node.location, f"{word}() takes only the names of arguments")
        case _ if word_of(key, value):
            pass
        case Reference() | Literal() | Symbol() if key != "gives":
            raise InputError(node.location, unknown(key, value.text, FAULT_WORDS[key]))
        case Literal():
            raise InputError(node.location, "`gives` takes an expression of the arguments")
        case _ if key == "cure":
            raise InputError(node.location, unknown(key, value.text, FAULT_WORDS[key]))
    return value
