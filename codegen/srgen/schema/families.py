"""Which functional overload an in-place or out= overload is a form of."""

from collections.abc import Collection

from srgen.schema.declarations import TENSOR_OPTIONS, Kind, Signature


def functional_forms(signatures: Collection[Signature]) -> dict[str, str]:
    functional = {}
    others = []
    for signature in signatures:
        if signature.kind in (Kind.INPLACE, Kind.OUT):
            others.append(signature)
        else:
            functional[_family(signature)] = signature
    forms = {}
    for signature in others:
        match = functional.get(_family(signature))
        buffers = sum(argument.is_out for argument in signature.arguments)
        if match and buffers in (0, len(match.returns)):
            forms[signature.full_name] = match.full_name
    return forms


def _family(signature: Signature) -> tuple[str, ...]:
    inputs = {one.name: one.type.plain for one in signature.arguments if not one.is_out}
    if inputs.keys() >= TENSOR_OPTIONS:  # a factory's out= form takes these from its buffer
        inputs = {name: type_ for name, type_ in inputs.items() if name not in TENSOR_OPTIONS}
    return (signature.base_name.removesuffix("_functional"), *inputs, *inputs.values())
