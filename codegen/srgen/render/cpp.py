"""Names, text and table expressions in C++."""

import re
from functools import cache

from srgen.tables.entries import Trait
from srgen.tables.expression import (
    BUILTINS,
    SIZES,
    Call,
    Expression,
    Literal,
    Operation,
    Reference,
    Symbol,
)
from srgen.tables.value import Parsed, Value

_INFIX = frozenset({"+", "-", "*", "/", "%", "<", "<=", ">", ">=", "==", "!="})
_FUNCTION_NAMES = {"//": "floordiv", "**": "power"}
# A second `?` would start a trigraph.
_NEEDS_ESCAPE = re.compile(r'[^ -~]|["\\]|(?<=\?)\?')


def string(text: str) -> str:
    """A literal that holds exactly this text, in ASCII on one line."""
    if text.isascii() and text.isprintable() and not ('"' in text or "\\" in text or "??" in text):
        return f'"{text}"'
    return f'"{_NEEDS_ESCAPE.sub(_escape, text)}"'


def strings(texts: tuple[str, ...]) -> str:
    return f"{{{', '.join(map(string, texts))}}}"


def trait(setting: Trait) -> str:
    """The arguments of the call that sets a row key."""
    if isinstance(setting, bool):
        return ""
    if not isinstance(setting, str):
        return strings(setting)
    if "\n" not in setting:
        return string(setting)
    return "".join(f'\n      {string(line)[:-1]}\\n"' for line in setting.split("\n"))


def _escape(match: re.Match[str]) -> str:
    if match[0] in '"\\?':
        return "\\" + match[0]
    return "".join(f"\\{byte:03o}" for byte in match[0].encode())


def value(table_value: Value) -> str:
    return _spelled(table_value.parsed)


@cache
def _spelled(parsed: Parsed) -> str:
    return expression(parsed.expression)


def expression(node: Expression) -> str:
    match node:
        case Symbol():
            return node.name if node.name in SIZES else f"constant({string(node.name)})"
        case Call():
            callee = (
                node.function if node.function in BUILTINS else f"aten({string(node.function)})"
            )
            operands = list(map(expression, node.operands))
            for name, one in node.keywords:
                operands.append(f"keyword({string(name)}, {expression(one)})")
            return f"{callee}({', '.join(operands)})"
        case Literal():
            return _literal(node.value)
        case Reference():
            return f"arg({string(node.name)})"
        case Operation("neg", [operand]):
            return f"-{_operand(operand, wrap_literal=True)}"
        case Operation("[]", [subject, index]):
            return f"{_operand(subject, wrap_literal=True)}[{expression(index)}]"
        case Operation(symbol, [left, right]) if symbol in _INFIX:
            # Two literals would get C++'s arithmetic, in which 1 / 2 is 0.
            return f"{_operand(left, isinstance(right, Literal))} {symbol} {_operand(right, False)}"
        case Operation(symbol, items):
            return f"{_FUNCTION_NAMES.get(symbol, symbol)}({', '.join(map(expression, items))})"


def _literal(constant: bool | int | float | str | None) -> str:
    if isinstance(constant, bool):
        return "true" if constant else "false"
    return string(constant) if isinstance(constant, str) else repr(constant)


def _operand(node: Expression, wrap_literal: bool) -> str:
    if isinstance(node, Literal) and wrap_literal:
        return f"Expr({expression(node)})"
    needs_brackets = isinstance(node, Operation) and (node.symbol in _INFIX or node.symbol == "neg")
    return f"({expression(node)})" if needs_brackets else expression(node)
