"""A backward op's arguments, from a call of its forward op."""

import re
from typing import NamedTuple

from srgen.schema.declarations import Argument, Kind, Schema, Signature
from srgen.tables.expression import SIZES

FORWARD = "forward"  # the name under `let`
_SYNONYMS = {"self": "input", "input": "self", "training": "train"}
_SIZES_OF_THE_INPUT = ("input_size", "input_sizes", "self_sizes", "sizes")


class Forward(NamedTuple):
    call: str
    operands: frozenset[str]  # the backward op's arguments that it takes
    values: tuple[str, ...]  # a gradient, and each result
    derived: dict[str, str]  # the value that an argument's name or place points to


def forward_of(backward: Signature, schema: Schema) -> Forward | None:
    """Of the ops that its name may stand for, the one that takes the most of its arguments."""
    namespace, mark, name = backward.name.rpartition("::")
    stem = re.sub(r"_(backward|bwd).*", "", name).lstrip("_")
    if stem == name.lstrip("_") or FORWARD in {one.name for one in backward.arguments}:
        return None
    pattern = re.compile(rf"{re.escape(namespace + mark)}_?{re.escape(stem)}(_forward|_fwd)?")
    signatures = (overload.signature for overload in schema.overloads.values())
    calls = [_forward(one, backward) for one in signatures if pattern.fullmatch(one.name)]
    return max(
        filter(None, calls), key=lambda one: (len(one.operands), len(one.values)), default=None
    )


def _forward(forward: Signature, backward: Signature) -> Forward | None:
    if forward.kind not in (Kind.FUNCTIONAL, Kind.VIEW) or not forward.returns:
        return None
    at_hand = {one.name: _required(one) for one in backward.arguments if not one.is_out}
    texts, used, by_keyword = [], set(), False
    for argument in forward.arguments:
        text, name = _operand(argument, at_hand, is_first=argument is forward.arguments[0])
        if not text and argument.default is None:
            return None
        by_keyword |= not text or argument.keyword_only
        if text:
            texts.append(f"{argument.name}={text}" if by_keyword else text)
            used.add(name)
    count = len(forward.returns)
    results = [f"{FORWARD}[{place}]" for place in range(count)] if count > 1 else [FORWARD]
    gradient = f"randn(size({results[0]}))"
    others = [name for name, type_ in at_hand.items() if type_ == "Tensor" and name not in used]
    saved = [name for name in others if "grad" not in name]
    derived = dict.fromkeys([name for name in others if name not in saved], gradient)
    if len(saved) in (count - 1, count):  # a backward op takes them in the order of the results
        derived |= zip(saved[::-1], results[::-1], strict=False)
    call = f"{forward.full_name}({', '.join(texts)})"
    return Forward(call, frozenset(used - {""}), (gradient, *results), derived)


def _operand(argument: Argument, at_hand: dict[str, str], is_first: bool) -> tuple[str, str]:
    """An expression, and the backward op's argument that it uses. Either may be empty."""
    for name in (argument.name, _SYNONYMS.get(argument.name, "")):
        if at_hand.get(name) == _required(argument):
            return f"args.{name}" if name in SIZES else name, name
    sizes = next(filter(at_hand.__contains__, _SIZES_OF_THE_INPUT), None)
    if sizes and is_first and argument.type.plain == "Tensor":
        return f"randn({sizes})", sizes
    if argument.default is None and argument.type.is_optional:
        return "None", ""
    return "0.01" if argument.default is None and argument.type.plain == "float" else "", ""


def _required(argument: Argument) -> str:
    return argument.type.unsized.removesuffix("?")
