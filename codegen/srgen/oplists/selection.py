"""Which overloads of a schema a list means, and what the schema lacks."""

from contextlib import suppress
from dataclasses import dataclass

from srgen.oplists.op_list import Call, Listed, OpList, Reach
from srgen.schema.declarations import Overload, Schema, Signature
from srgen.schema.linked import namespace_of
from srgen.schema.names import OpNames
from srgen.schema.signature import SignatureError, parse_signature


@dataclass(frozen=True)
class Selection:
    ops: frozenset[str]
    missing: tuple[str, ...]  # the listed names that match nothing


def select_listed(schema: Schema, op_list: OpList, names: OpNames | None = None) -> Selection:
    names = names or OpNames(schema)
    found = {one: _overloads(schema, names, one) for one in op_list.ops}
    # A call that fits no overload is one of TorchScript's own, such as `size(x)`.
    missing = dict.fromkeys(one.name for one, overloads in found.items() if not overloads)
    ops = frozenset(name for overloads in found.values() for name in overloads)
    return Selection(ops, tuple(missing))


def missing_from(schema: Schema, op_list: OpList) -> list[Listed]:
    names = OpNames(schema)
    return [one for one in op_list.ops if not _overloads(schema, names, one)]


def declared_by(listed: Listed) -> Overload | None:
    """A whole signature with a namespace says all that a test needs, as it would in a schema."""
    if listed.signature is None or not namespace_of(listed.name):
        return None
    text, location = listed.signature
    with suppress(SignatureError):  # such as TorchScript's own; it is reported as missing
        signature = parse_signature(text)
        if not signature.repeated_names:
            return Overload(signature, frozenset(), frozenset(), location, False, autogen=())
    return None


def _overloads(schema: Schema, names: OpNames, listed: Listed) -> list[str]:
    if listed.reach is Reach.PATTERN or "." in listed.name:
        return names.choose(listed.name)
    if listed.reach is Reach.UNNAMED_OVERLOAD:
        return names.select(f"{listed.name}.default")
    signatures = [schema.overloads[name].signature for name in names.choose(f"{listed.name}.*")]
    return [one.full_name for one in signatures if not listed.call or _takes(one, listed.call)]


def _takes(signature: Signature, call: Call) -> bool:
    given, rest = signature.arguments[: call.positional], signature.arguments[call.positional :]
    return (
        len(given) == call.positional
        and not any(argument.keyword_only for argument in given)
        and call.keywords <= {argument.name for argument in rest}
        and all(argument.default is not None or argument.name in call.keywords for argument in rest)
    )
