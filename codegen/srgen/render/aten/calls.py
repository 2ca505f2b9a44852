"""Calls of aten ops: the first overload that takes the operands, as ATen's C++ spells it."""

from collections import defaultdict

from srgen.plan.defaults import SCHEMA_WORDS
from srgen.render.aten.terms import CONSTANTS, Code, Term, Untranslatable, spell, type_of
from srgen.render.aten.typed import as_operand
from srgen.schema.declarations import TENSOR_OPTIONS, Argument, Kind, Overload, Schema
from srgen.tables.expression import (
    Expression,
    ExpressionError,
    Literal,
    Operation,
    Symbol,
    parse_expression,
)

# TorchScript's own ops, which the YAML lacks. Each takes one tensor.
_PROPERTIES = {
    "size": ("sizes().vec()", "int[]"),
    "stride": ("strides().vec()", "int[]"),
    "numel": ("numel()", "int"),
    "dim": ("dim()", "int"),
}


class AtenCalls:
    def __init__(self, schema: Schema) -> None:
        self._overloads: dict[str, list[Overload]] = defaultdict(list)
        for overload in schema.overloads.values():
            if overload.signature.kind in (Kind.FUNCTIONAL, Kind.VIEW):
                for name in (overload.signature.name, overload.signature.exact_name):
                    self._overloads[name].append(overload)

    def call(self, name: str, operands: list[Term], keywords: dict[str, Term]) -> Term:
        types = [type_of(operand) for operand in operands]
        if name in _PROPERTIES and types == ["Tensor"] and not keywords:
            method, result = _PROPERTIES[name]
            return Code(f"{spell(operands[0])}.{method}", result)
        if name in ("min", "max") and types == ["int", "int"]:
            return _extreme(name, *operands)
        for overload in self._overloads.get(name, ()):
            if (texts := _bind(overload.signature.arguments, operands, keywords)) is not None:
                return _spelled(overload, texts)
        raise Untranslatable(f"no overload of {name} takes ({', '.join([*types, *keywords])})")


def _extreme(name: str, left: Term, right: Term) -> Term:
    if isinstance(left, int) and isinstance(right, int):
        return min(left, right) if name == "min" else max(left, right)
    return Code(f"std::{name}<int64_t>({spell(left)}, {spell(right)})", "int")


def _bind(
    arguments: tuple[Argument, ...], operands: list[Term], keywords: dict[str, Term]
) -> list[str] | None:
    positional = [argument.name for argument in arguments if not argument.keyword_only]
    given = dict(zip(positional, operands, strict=False)) | keywords
    names = {argument.name for argument in arguments}
    if len(given) != len(operands) + len(keywords) or not names >= given.keys():
        return None
    if any(argument.default is None and argument.name not in given for argument in arguments):
        return None
    # C++ takes a factory's options either as one TensorOptions or as all four, with no defaults.
    is_whole = names >= TENSOR_OPTIONS and given.keys() & {*TENSOR_OPTIONS, "memory_format"}
    count = max((i + 1 for i, one in enumerate(arguments) if one.name in given), default=0)
    texts = []
    for argument in arguments if is_whole else arguments[:count]:
        name = argument.name
        term = given[name] if name in given else _default(str(argument.default))
        if (text := as_operand(term, argument.type)) is None:
            return None
        texts.append(text)
    return texts


def _default(text: str) -> Term:
    try:
        return _known(parse_expression(SCHEMA_WORDS.get(text, text)))
    except ExpressionError as error:
        raise Untranslatable(str(error)) from None


def _known(default: Expression) -> Term:
    match default:
        case Literal(value):
            return value
        case Symbol(name) if name in CONSTANTS:
            return CONSTANTS[name]
        case Operation("list", items):
            return [_known(item) for item in items]
    raise Untranslatable("a default in the YAML is not a constant")


def _spelled(overload: Overload, operands: list[str]) -> Code:
    signature = overload.signature
    result = ",".join(one.type.plain for one in signature.returns)
    if overload.is_function:
        return Code(f"at::{signature.name}({', '.join(operands)})", result)
    return Code(f"{operands[0]}.{signature.name}({', '.join(operands[1:])})", result)
