"""Loads the `--load` files in their order, and checks the ops that Python files define."""

from importlib import import_module
from pathlib import Path
from typing import Any

import torch

from srgen.runtimes.host import Host, overload_of, python_arguments
from srgen.runtimes.python_files import import_file, told_with_its_place

_FOR_EVERY_CASE = ("test_schema", "test_faketensor")
_TRACING = "test_aot_dispatch_dynamic"


def load_all(files: list[Path]) -> set[str]:
    """Gives the overloads that the Python files define."""
    defined = set()
    for file in files:
        before = set(torch._C._dispatch_get_all_op_names())
        with told_with_its_place(f"cannot load {file}"):
            if file.suffix != ".py":
                torch.ops.load_library(file)
                continue
            import_file(file)
        defined |= set(torch._C._dispatch_get_all_op_names()) - before
    return defined


def install(host: Host) -> None:
    files = list(map(Path, host.values_of("--load")))
    defined: set[str] = set()

    def opcheck(name: str, overload: str, values: list[Any], traces: bool) -> list[str]:
        if f"{name}.{overload}".rstrip(".") not in defined:
            return []
        schema = torch._C._get_schema(name, overload)
        return _complaints(schema, values, (*_FOR_EVERY_CASE, _TRACING)[: 2 + traces])

    if any(file.suffix == ".py" for file in files):
        import_module("torch._dynamo")  # a custom op imports it, and it defines ops of its own
        host.offer(opcheck=opcheck)
    host.engine.srgen_note_torchs_ops()
    defined |= load_all(files)


def _complaints(schema: Any, values: list[Any], tests: tuple[str, ...]) -> list[str]:
    with torch.inference_mode(False), torch.no_grad():
        arguments = python_arguments(schema, values)
        in_order = [arguments.pop(one.name) for one in schema.arguments if not one.kwarg_only]
        op = overload_of(schema)
        for test in tests:
            outcome = torch.library.opcheck(
                op, tuple(in_order), arguments, test_utils=test, raise_exception=False
            )[test]
            if isinstance(outcome, Exception):
                return [f"opcheck's {test} fails: {' '.join(str(outcome).split())[:400]}"]
    return []
