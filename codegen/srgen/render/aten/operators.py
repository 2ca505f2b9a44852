"""The table language's operators. Python's meaning is folded where both sides are known."""

import operator
from collections.abc import Callable
from typing import Any

from srgen.render.aten.terms import Code, Term, Untranslatable, spell, type_of

_MAX_LIST_LENGTH = 4096
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_FOLDS: dict[str, Callable[[Any, Any], Term]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "//": operator.floordiv, "%": operator.mod, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge, "==": operator.eq, "!=": operator.ne,
}  # fmt: skip
_ON_TENSORS = {
    "//": "at::floor_divide({}, {})",
    "%": "at::remainder({}, {})",
    "**": "at::pow({}, {})",
}
_ON_INTS = {"/": "(double({}) / {})", "//": "c10::div_floor_integer<int64_t>({}, {})"}


def apply(symbol: str, left: Term, right: Term) -> Term:
    types = {type_of(left), type_of(right)}
    if symbol in ("==", "!=") and "None" in types:
        return (types == {"None"}) == (symbol == "==")
    if not isinstance(left, Code) and not isinstance(right, Code):
        return _folded(symbol, left, right)
    operands = spell(left), spell(right)
    infix = f"({operands[0]} {symbol} {operands[1]})"
    if "Tensor" in types and types <= {"Tensor", "bool", "int", "float"}:
        return Code(
            _ON_TENSORS[symbol].format(*operands) if symbol in _ON_TENSORS else infix, "Tensor"
        )
    if types == {"int"} and symbol in _ON_INTS:
        return Code(_ON_INTS[symbol].format(*operands), "float" if symbol == "/" else "int")
    if types <= {"int", "float"} and symbol in ("+", "-", "*", "/"):
        return Code(infix, "float" if "float" in types else "int")
    if types <= {"int", "float"} and symbol in _COMPARISONS:
        return Code(infix, "bool")
    raise Untranslatable(f"`{symbol}` on {type_of(left)} and {type_of(right)} has no C++ form")


def negated(term: Term) -> Term:
    return Code(f"(-{term.text})", term.type) if isinstance(term, Code) else apply("*", term, -1)


def item_of(subject: Term, index: Term) -> Term:
    if isinstance(subject, Code) and subject.type == "Tensor" and type_of(index) == "int":
        return Code(f"{subject.text}[{spell(index)}]", "Tensor")
    if type(index) is int and isinstance(subject, Code):
        results = subject.type.split(",")
        if len(results) > 1 and -len(results) <= index < len(results):
            return Code(f"std::get<{index % len(results)}>({subject.text})", results[index])
        if subject.type.endswith("[]") and index >= 0:
            return Code(f"{subject.text}.at({index})", subject.type.removesuffix("[]"))
    if type(index) is int and isinstance(subject, list) and -len(subject) <= index < len(subject):
        return subject[index]
    raise Untranslatable(f"this {type_of(subject)} has no item {spell(index)}")


def slice_of(subject: Term, start: Term, stop: Term) -> Term:
    if isinstance(subject, list) and isinstance(start, int | None) and isinstance(stop, int | None):
        return subject[start:stop]
    raise Untranslatable("only a list of known length can be sliced")


def _folded(symbol: str, left: Any, right: Any) -> Term:
    try:
        if symbol == "**":
            power = float(float(left) ** right)
            return int(power) if isinstance(left + right, int) and right >= 0 else power
        if symbol == "*" and isinstance(left, list | str):
            _require_short(len(left) * right)
        elif symbol == "*" and not isinstance(right, int | float):
            raise TypeError("a list goes on the left of `*`")
        result = _FOLDS[symbol](left, right)
    except (TypeError, ValueError, ArithmeticError) as error:
        raise Untranslatable(str(error)) from None
    if isinstance(result, list | str):
        _require_short(len(result))
    elif isinstance(result, int):
        spell(result)  # refuses one past 64 bits, before it can grow further
    return result


def _require_short(length: int) -> None:
    if length > _MAX_LIST_LENGTH:
        raise Untranslatable(f"a list is past the limit of {_MAX_LIST_LENGTH} items")
