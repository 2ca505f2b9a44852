"""An op as a Python function."""

from collections import namedtuple
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import torch

from srgen.errors import unknown
from srgen.functional.binding import Misfit, bind, from_numpy
from srgen.functional.twins import twin_of


@dataclass(frozen=True, kw_only=True)
class Options:
    """The runtime's StaticModuleOptions, and how many runs come before the one that counts."""

    enable_out_variant: bool | None = None  # None: on if every tensor is dense and on the CPU
    optimize_memory: bool | None = None  # None: like enable_out_variant
    manage_output_tensors: bool = False
    use_copy_variants: bool = True
    use_maybe_copy_variants: bool = True
    warmups: int = 2


class Run(NamedTuple):
    result: Any
    overload: str  # such as "div.Tensor_mode"
    kernel: str  # "out", "native", "rewritten" or "fallback"


def op(name: str) -> "Function":
    """An op by its name, which may have a namespace: `op("mine::scale")`."""
    qualified = name if "::" in name else f"aten::{name}"
    # TorchScript has overloads of its own, such as add for two ints.
    schemas = [
        schema
        for schema in torch._C._jit_get_schemas_for_operator(qualified)
        if torch._C._dispatch_has_kernel(f"{qualified}.{schema.overload_name}".rstrip("."))
    ]
    if not schemas:
        # Python itself probes a module for names such as __path__, and needs no advice.
        names = () if name.startswith("__") else torch._C._dispatch_get_all_op_names()
        candidates = (one.removeprefix("aten::").partition(".")[0] for one in names)
        raise AttributeError(unknown("op", name, candidates))
    return Function(qualified.removeprefix("aten::"), schemas, is_named=False)


class Function:
    """Calls the first overload that the arguments fit. An attribute names one overload."""

    def __init__(self, name: str, schemas: list[Any], is_named: bool) -> None:
        self._name = name
        self._schemas = schemas
        self._is_named = is_named

    def __getattr__(self, overload: str) -> "Function":
        schemas = {one.overload_name or "default": one for one in vars(self).get("_schemas", ())}
        if overload not in schemas:
            raise AttributeError(unknown("overload", overload, schemas))
        return Function(self._name, [schemas[overload]], is_named=True)

    def __repr__(self) -> str:
        return "\n".join(map(str, self._schemas))

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        return self.run(*arguments, **keywords).result

    def run(self, /, *arguments: Any, options: Options | None = None, **keywords: Any) -> Run:
        """Like a call, but also says which overload and which kind of kernel ran."""
        options = options or Options()
        schema, given = self._choose(arguments, keywords)
        if "device" not in given and keywords.get("device") is not None:
            given = {name: _moved(value, keywords["device"]) for name, value in given.items()}
        tensors = list(_tensors(given.values()))
        devices = [tensor.device for tensor in tensors]
        devices.append(torch.device(given.get("device") or "cpu"))
        device = next((one for one in devices if one.type != "cpu"), devices[-1])
        kernel, *results = _as_tuple(
            twin_of(str(schema))(
                **given,
                srgen_options=_runtime_flags(options, device, tensors),
                srgen_warmups=options.warmups,
                srgen_device=device,
            )
        )
        overload = f"{self._name}.{schema.overload_name}".rstrip(".")
        if len(results) > 1:
            names = tuple(result.name for result in schema.returns)
            return Run(_result_type(names)(*results), overload, kernel)
        return Run(results[0] if results else None, overload, kernel)

    def _choose(
        self, arguments: tuple[Any, ...], keywords: dict[str, Any]
    ) -> tuple[Any, dict[str, Any]]:
        positional = from_numpy(arguments)
        named = {name: from_numpy(value) for name, value in keywords.items()}
        without_device = {name: value for name, value in named.items() if name != "device"}
        misfits = []
        for schema in self._schemas:
            takes_device = any(argument.name == "device" for argument in schema.arguments)
            try:
                return schema, bind(
                    schema, positional, named if takes_device else without_device, self._is_named
                )
            except Misfit as misfit:
                misfits.append(f"\n  {schema}\n      {misfit}")
        raise TypeError(f"the arguments fit no overload of {self._name}:{''.join(misfits)}")


def _runtime_flags(options: Options, device: Any, tensors: list[Any]) -> list[bool]:
    out_variants = options.enable_out_variant
    if out_variants is None:
        is_dense = all(one.layout == torch.strided and not one.is_nested for one in tensors)
        out_variants = is_dense and device.type == "cpu"
    elif out_variants and device.type != "cpu":
        # They check no device, and would read a GPU's pointers on the CPU.
        raise ValueError(f"out variants run only on the CPU, not on {device}")
    return [
        out_variants,
        out_variants if options.optimize_memory is None else options.optimize_memory,
        options.manage_output_tensors,
        options.use_copy_variants,
        options.use_maybe_copy_variants,
    ]


def _tensors(values: Iterable[Any]) -> Iterator[Any]:
    for value in values:
        if isinstance(value, list):
            yield from _tensors(value)
        elif isinstance(value, torch.Tensor):
            yield value


def _moved(value: Any, device: Any) -> Any:
    if isinstance(value, list):
        return [_moved(item, device) for item in value]
    return value.to(device) if isinstance(value, torch.Tensor) else value


def _as_tuple(returned: Any) -> tuple[Any, ...]:
    return returned if isinstance(returned, tuple) else (returned,)


@cache
def _result_type(names: tuple[str, ...]) -> Any:
    return namedtuple("Results", names, rename=True)
