"""Whether a value can be of an argument's type, as far as its text shows.

One row serves `add.Tensor` and `add.Scalar`, so `other: randn(n)` must pass the second by.
"""

from dataclasses import replace
from functools import cache
from itertools import cycle

from srgen.schema.declarations import TUPLE, Type
from srgen.tables.expression import DRAWS, SIZES, Call, Expression, Literal, Operation, Symbol
from srgen.tables.value import Parsed, Value

_NONE = Literal(None)
_NUMBER_OPS = frozenset({"len", "numel", "dim", "item", "_nnz", "sparse_dim", "dense_dim"})
_NUMBER_OR_LIST_OPS = frozenset({"size", "stride"})
_ANY_OPS = frozenset({"min", "max", "generator", "out_buffer"})


def fits(value: Value, type_: Type) -> bool:
    if type_.elements or len(type_.suffixes) > 1:
        return _fits_structure(value.expression, type_)
    return _fits_type(value.parsed, type_.plain)


def _fits_structure(expression: Expression, type_: Type) -> bool:
    """For tuples, dicts, unions, and lists of them or of lists."""
    if not type_.elements and type_.plain.count("[") < 2:
        return _fits(expression, type_.plain)
    inner = replace(type_, suffixes=type_.suffixes[:-1])
    match expression:
        case Call("choice" | "fixed" | "by_run", [first, *_]):
            return _fits_structure(first, type_)
        case _ if type_.is_optional:
            return expression == _NONE or _fits_structure(expression, inner)
        case _ if type_.base == "Union" and not type_.suffixes:
            return any(_fits_structure(expression, one) for one in type_.elements)
        case Operation("list", items) if type_.suffixes:
            return all(_fits_structure(item, inner) for item in items)
        case Operation("list", items) if type_.base == TUPLE:
            if any(isinstance(item, Operation) and item.symbol == "unpack" for item in items):
                return True
            is_whole = len(items) == len(type_.elements)
            return is_whole and all(map(_fits_structure, items, type_.elements))
        case Operation("dict", items) if type_.base == "Dict" and not type_.suffixes:
            return all(map(_fits_structure, items, cycle(type_.elements)))
        case Literal() | Operation("list" | "dict"):
            return False
    return not (isinstance(expression, Call) and expression.function in DRAWS)


@cache
def _fits_type(parsed: Parsed, type_: str) -> bool:
    return _fits(parsed.expression, type_)


def _fits(expression: Expression, type_: str) -> bool:
    if type_.removesuffix("?") == "Any":
        return True
    if expression == _NONE:
        return type_.endswith("?")
    required = type_.removesuffix("?")
    element, bracket, length = required.partition("[")
    is_list, is_tensor = bool(bracket), element.startswith("Tensor")
    takes_number = not is_tensor and element != "str" and length != "]"  # int[2] repeats one
    match expression:
        case Call():
            return _call_fits(expression, type_, is_tensor, takes_number)
        case Operation("neg", [inner]):
            return _fits(inner, type_)
        case Operation("dict"):
            return False
        case Literal(str()):
            return required in ("str", "Device")
        case Literal(bool()):
            return takes_number and element in ("bool", "Scalar")
        case Literal(float()):
            return takes_number and element in ("float", "Scalar")
        case Literal():
            return takes_number and element != "bool"
        case Symbol("shape"):
            return is_list and not is_tensor
        case Symbol(name):
            return takes_number and not (name in SIZES and element == "bool")
        case Operation("list", items):
            return is_list and all(_fits(item, element) for item in items)
        case Operation("+" | "-" | "*" | "/" | "//" | "%" | "**", [left, right]):
            if is_tensor or is_list:
                return _fits(left, type_) or _fits(right, type_)
            return _fits(left, "Scalar") and _fits(right, "Scalar")
    return True


def _call_fits(call: Call, type_: str, is_tensor: bool, takes_number: bool) -> bool:
    function, operands = call.function, call.operands
    if function in DRAWS or function == "tensor":
        return type_ in ("Tensor", "Tensor?")
    if function == "choice":
        real = [option for option in operands if option != _NONE] or operands
        return _fits(real[0], type_) and _fits(operands[0], type_)
    if function in ("fixed", "by_run"):
        return all(_fits(operand, type_) for operand in operands)
    if function in _NUMBER_OPS:
        return takes_number
    if function in _NUMBER_OR_LIST_OPS:
        return not is_tensor
    return is_tensor or function in _ANY_OPS or "::" in function
