"""Whether a torch was built from an overload's present signature."""

import ast
from contextlib import suppress

from srgen.schema.declarations import Argument, Signature


def is_built_from(declared: Signature, linked: Signature) -> bool:
    """`linked` is as the dispatcher prints it, which spells defaults in its own way."""
    return _outline(declared) == _outline(linked) and all(
        map(_has_same_default, declared.arguments, linked.arguments)
    )


def _outline(signature: Signature) -> object:
    arguments = [
        (one.name, _type_of(one), one.keyword_only, one.default is None)
        for one in signature.arguments
    ]
    return arguments, list(map(_type_of, signature.returns))


def _type_of(argument: Argument) -> tuple[str, bool]:
    return argument.type.unsized.replace("DeviceIndex", "int"), argument.type.is_written


def _has_same_default(declared: Argument, linked: Argument) -> bool:
    # A word such as `Mean` or `long` comes back as a number, which only torch can check.
    with suppress(ValueError, SyntaxError):
        ours, theirs = (ast.literal_eval(one.default or "None") for one in (declared, linked))
        if isinstance(ours, list) != isinstance(theirs, list):  # `int[2] x=1` is [1, 1]
            return _items(ours) == _items(theirs)
        return bool(ours == theirs)
    return True


def _items(default: object) -> set[str]:
    return set(map(repr, default if isinstance(default, list) else [default]))
