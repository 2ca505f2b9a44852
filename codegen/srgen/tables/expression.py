"""The table language: Python's syntax, parsed with `ast` and evaluated only by the C++ side."""

import ast
import math
import re
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import chain

from srgen.errors import unknown

MAX_LENGTH = 4000
MAX_DEPTH = 60

SIZES = frozenset({"n", "m", "k", "shape"})
CONSTANTS = frozenset({
    "float16", "bfloat16", "float32", "float64", "float8_e4m3fn", "float8_e5m2",
    "int8", "uint8", "int16", "int32", "int64", "uint64", "bool", "complex64", "complex128",
    "qint8", "quint8", "qint32",
    "strided", "sparse_coo", "sparse_csr", "sparse_csc", "sparse_bsr", "sparse_bsc",
    "contiguous_format", "preserve_format", "channels_last", "channels_last_3d",
    "inf", "nan", "case_dtype", "case_device",
})  # fmt: skip
DRAWS = frozenset(
    {"rand", "randn", "uniform", "randint", "mask", "invertible", "positive_definite"}
)
# Each function's fewest and most positional operands.
BUILTINS = dict.fromkeys(DRAWS, (0, math.inf)) | {
    "uniform": (2, math.inf),
    "randint": (2, math.inf),
    "invertible": (1, math.inf),
    "positive_definite": (1, math.inf),
    "choice": (1, math.inf),
    "by_run": (1, 16),
    "tensor": (1, 1),
    "fixed": (1, 1),
    "len": (1, 1),
    "generator": (0, 0),
    "out_buffer": (0, 0),
}
_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==",
    ast.NotEq: "!=",
}  # fmt: skip
# Python's other operators, each with what to write in its place.
_REPLACEMENTS = {
    ast.MatMult: ("@", "matmul(a, b)"),
    ast.BitAnd: ("&", "bitwise_and(a, b)"),
    ast.BitOr: ("|", "bitwise_or(a, b)"),
    ast.BitXor: ("^", "bitwise_xor(a, b), or ** for a power"),
    ast.LShift: ("<<", "bitwise_left_shift(a, b)"),
    ast.RShift: (">>", "bitwise_right_shift(a, b)"),
    ast.Invert: ("~", "bitwise_not(a)"),
    ast.And: ("and", "logical_and(a, b) for tensors, or `b if a else False`"),
    ast.Or: ("or", "logical_or(a, b) for tensors, or `True if a else b`"),
    ast.Not: ("not", "logical_not(a) for a tensor, or `a == False`"),
    ast.Is: ("is", "=="),
    ast.IsNot: ("is not", "!="),
    ast.In: ("in", "isin(a, b) for tensors"),
    ast.NotIn: ("not in", "isin(a, b, invert=True) for tensors"),
}

# A string, which stays as it is, or the `ns::` of a call, which Python cannot parse.
_STRING_OR_NAMESPACE = re.compile(
    r"""(\'\'\'|\"\"\"|'|")(?:\\.|[^\\])*?\1|\b([A-Za-z_]\w*)::(?=[\w.]+\s*\()""", re.DOTALL
)
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
_CONSTANT_TYPES = (int, float, str, type(None))


class ExpressionError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Literal:
    value: bool | int | float | str | None


@dataclass(frozen=True, slots=True)
class Symbol:
    """A size or a constant."""

    name: str


@dataclass(frozen=True, slots=True)
class Reference:
    """Another argument, or a value from `let`."""

    name: str


@dataclass(frozen=True, slots=True)
class Call:
    """A function of srgen's or, by any other name, an op: `add.Tensor`, `quantized::add`."""

    function: str
    operands: tuple["Expression", ...]
    keywords: tuple[tuple[str, "Expression"], ...] = ()


@dataclass(frozen=True, slots=True)
class Operation:
    """An operator, or one of: neg, list, dict, unpack, [], slice, if_else."""

    symbol: str
    operands: tuple["Expression", ...]


Expression = Literal | Symbol | Reference | Call | Operation


def walk(expression: Expression) -> list[Expression]:
    """It and all that is inside it, in the order of the text."""
    found, waiting = [], [expression]
    while waiting:
        found.append(node := waiting.pop())
        if type(node) is Call:
            waiting += [value for _, value in node.keywords[::-1]] if node.keywords else ()
            waiting += node.operands[::-1]
        elif type(node) is Operation:
            waiting += node.operands[::-1]
    return found


@cache
def parse_expression(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise ExpressionError(f"the expression is past the limit of {MAX_LENGTH} characters")
    python = _STRING_OR_NAMESPACE.sub(_as_python, text) if "::" in text else text
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"({python}\n)" if "\n" in text else python.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else "it cannot be parsed"
        if "never closed" in cause:
            cause += " (inside YAML's `{...}`, quote an expression that holds a comma)"
        raise ExpressionError(f"bad expression `{text}`: {cause}") from None
    return _convert(tree, 0)


def _as_python(found: re.Match[str]) -> str:
    return f"torch.ops.{found[2]}." if found[2] else found[0]


def _convert(node: ast.expr, depth: int) -> Expression:
    if depth > MAX_DEPTH:
        raise ExpressionError(f"the expression nests past the limit of {MAX_DEPTH} levels")
    # The commonest forms come first, and without `match`, which costs several times as much.
    if type(node) is ast.Name:
        return _named(node.id)
    if type(node) is ast.Constant and isinstance(node.value, _CONSTANT_TYPES):
        return _literal(node.value)
    if type(node) is ast.Call and (name := _function_name(node.func)):
        named = tuple([(one.arg or "", _convert(one.value, depth + 1)) for one in node.keywords])
        if not named or all(keyword for keyword, _ in named):
            return _checked(Call(name, _spread(node.args, depth), named), depth)
    match node:
        case ast.List() | ast.Tuple():
            return Operation("list", _spread(node.elts, depth))
        case ast.BinOp(left, operator, right) | ast.Compare(left, [operator], [right]) if (
            type(operator) in _OPERATORS
        ):
            return Operation(_OPERATORS[type(operator)], _each((left, right), depth))
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return _literal(-number)
        case ast.UnaryOp(ast.UAdd(), ast.Constant(int() | float() as number)):
            return _literal(number)
        case ast.UnaryOp(ast.USub(), operand):
            return Operation("neg", _each([operand], depth))
        case ast.Attribute(ast.Name("args"), name):
            return Reference(name)
        case ast.Dict(keys, values) if all(keys):
            return Operation("dict", _each(chain(*zip(keys, values, strict=True)), depth))
        case ast.Subscript(subject, ast.Slice(start, stop, None)):
            return Operation("slice", _each((subject, start, stop), depth))
        case ast.Subscript(subject, index) if not isinstance(index, ast.Tuple | ast.Slice):
            return Operation("[]", _each((subject, index), depth))
        case ast.IfExp(test, body, orelse):
            return Operation("if_else", _each((test, body, orelse), depth))
    raise ExpressionError(_refusal_of(node))


def _refusal_of(node: ast.expr) -> str:
    operator = node.ops[0] if isinstance(node, ast.Compare) else getattr(node, "op", None)
    if isinstance(node, ast.Compare) and len(node.ops) > 1:
        return "the table language has no chained comparison; use logical_and(a < b, b < c)"
    if operator and type(operator) in _REPLACEMENTS:
        symbol, replacement = _REPLACEMENTS[type(operator)]
        return f"the table language has no operator `{symbol}`; use {replacement}"
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return f"the table language has no methods; use {node.func.attr}(x, ...)"
    if isinstance(node, ast.Attribute):
        function = {"shape": "size", "T": "t", "ndim": "dim"}.get(node.attr, node.attr)
        return f"the table language has no attributes; use {function}(x)"
    return f"{type(node).__name__} syntax is not part of the table language here"


def _each(children: Iterable[ast.expr | None], depth: int) -> tuple[Expression, ...]:
    return tuple([_convert(child, depth + 1) if child else Literal(None) for child in children])


def _spread(children: list[ast.expr], depth: int) -> tuple[Expression, ...]:
    return tuple(
        [
            Operation("unpack", _each([child.value], depth))
            if type(child) is ast.Starred
            else _convert(child, depth + 1)
            for child in children
        ]
    )


@cache
def _named(name: str) -> Symbol | Reference:
    return Symbol(name) if name in SIZES or name in CONSTANTS else Reference(name)


def _function_name(node: ast.expr) -> str:
    """Empty for what is no name, such as a method of a call's result."""
    if type(node) is ast.Name:
        return node.id
    parts: list[str] = []
    while isinstance(node, ast.Attribute):
        parts.insert(0, node.attr)
        node = node.value
    match [node.id, *parts] if isinstance(node, ast.Name) else []:
        case ["torch", "ops", namespace, *name] if 1 <= len(name) <= 2:
            return f"{namespace}::{'.'.join(name)}".removeprefix("aten::")
        case ["torch" | "aten", name]:
            return name
        case [*name] if len(name) <= 2:
            return ".".join(name)
    return ""


def _literal(value: bool | int | float | str | None) -> Expression:
    if isinstance(value, int) and abs(value) >= 2**63:
        raise ExpressionError("an integer must fit in 64 bits")
    if isinstance(value, float) and math.isinf(value):
        return Symbol("inf") if value > 0 else Operation("neg", (Symbol("inf"),))
    if isinstance(value, str) and _NOT_TEXT.search(value):
        raise ExpressionError("a string must be valid text without NUL")
    return Literal(value)


def _checked(call: Call, depth: int) -> Call:
    if call.function not in BUILTINS:
        return call
    fewest, most = BUILTINS[call.function]
    if not fewest <= len(call.operands) <= most:
        wanted = f"{fewest}" if fewest == most else f"at least {fewest}"
        if len(call.operands) > most > fewest:
            wanted = f"at most {most}"
        raise ExpressionError(f"{call.function}() takes {wanted} operands")
    for name, _ in call.keywords:
        allowed = ["dtype"] if call.function in (DRAWS | {"tensor"}) - {"mask"} else []
        if name not in allowed:
            raise ExpressionError(f"{call.function}(): {unknown('keyword', name, allowed)}")
    if call.function not in DRAWS and any(
        isinstance(one, Operation) and one.symbol == "unpack" for one in call.operands
    ):
        raise ExpressionError(f"{call.function}() does not take *")
    if call.function == "choice" and depth > 0:
        raise ExpressionError("choice() must be a whole value; name it under `let` to use it here")
    return call
