"""Overloads that no YAML has, as the dispatcher of the linked torch describes them."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple

from srgen.errors import Location
from srgen.schema.declarations import Overload, Schema
from srgen.schema.families import functional_forms
from srgen.schema.signature import parse_signature

DISPATCHER = Location(Path("the dispatcher"), 0)
NO_BACKEND = frozenset({"nothing"})

# `Tensor! out` is printed with a made-up alias set that torch itself cannot read back.
_UNNAMED_ALIAS = re.compile(r"\(\$(\d+)(!?) -> \)")
# The runtime runs in inference mode, where a kernel under one of these is not enough.
_WRAPPING_KEYS = ("Autograd", "Autocast", "ADInplaceOrView", "Func", "Python", "Tracer", "Batched")
# Any other name is one that a library has given to PrivateUse1.
_DEVICE_TYPES = (
    "cpu", "cuda", "hip", "hpu", "ipu", "lazy", "maia", "meta", "mps", "mtia", "ve", "vulkan",
    "xla", "xpu",
)  # fmt: skip


class RegisteredOp(NamedTuple):
    schema: str
    dispatch_keys: list[str]
    tags: list[str]
    loaded: bool  # from a --load library


def linked_overload(op: RegisteredOp, device: str) -> Overload:
    """`device` is the run's. Raises SignatureError."""
    signature = parse_signature(_UNNAMED_ALIAS.sub(r"(unnamed\1\2)", op.schema))
    backends = frozenset(key for key in op.dispatch_keys if not key.startswith(_WRAPPING_KEYS))
    if any(key.startswith("Composite") for key in backends):
        backends = frozenset()
    else:
        backends = backends or NO_BACKEND
    device_type = device.partition(":")[0]
    lacks_cpu = not any("CPU" in key for key in backends)
    key_of_device = device_type if device_type in _DEVICE_TYPES else "privateuse1"
    runs_there = any(key.lower().endswith(key_of_device) for key in backends)
    return Overload(
        signature,
        frozenset(op.tags),
        backends,
        DISPATCHER,
        is_function=False,
        autogen=(),
        only_on=device_type if lacks_cpu and runs_there else "",
    )


def is_linked(overload: Overload) -> bool:
    return overload.location is DISPATCHER


def has_unnamed_alias(overload: Overload) -> bool:
    aliases = (alias for one in overload.signature.arguments for alias in one.type.aliases)
    return any(alias.startswith("unnamed") for alias in aliases)


def namespace_of(name: str) -> str:
    """Of an op or a pattern; "" for aten."""
    return name.removeprefix("aten::").rpartition("::")[0]


def derived_forms(schema: Schema) -> dict[str, Overload]:
    """The names under `autogen`, each with the entry that it is derived from."""
    return {name: overload for overload in schema.overloads.values() for name in overload.autogen}


def joined(schema: Schema, added: Iterable[Overload]) -> Schema:
    """The YAML's own overloads keep their functional forms."""
    overloads = schema.overloads | {one.signature.full_name: one for one in added}
    forms = functional_forms([one.signature for one in overloads.values()])
    new = {name: form for name, form in forms.items() if name not in schema.overloads}
    return Schema(overloads, schema.functional_forms | new)


def part_of(schema: Schema, names: Collection[str]) -> Schema:
    forms = schema.functional_forms
    return Schema(
        {name: overload for name, overload in schema.overloads.items() if name in names},
        {name: forms[name] for name in forms if name in names and forms[name] in names},
    )
