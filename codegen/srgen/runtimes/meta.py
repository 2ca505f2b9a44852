"""The meta kernels that are written in Python.

Importing torch adds them, and replaces many C++ ones with others that accept other buffers. The
tests run on the C++ kernels, and on Python's where there are none. The engine also asks Python's
about out= buffers.
"""

from typing import Any

import torch
from torch import _meta_registrations
from torch._decomp import global_decomposition_table

from srgen.runtimes.host import Host, call_eager, listed, overload_of

_SERVING = (
    "Meta",
    "CompositeImplicitAutograd",
    "CompositeExplicitAutograd",
    "CompositeExplicitAutogradNonFunctional",
)
# Their C++ kernels serve every device, but hand meta tensors to a hook that throws.
_UNSERVED_IN_CPP = ("aten::convolution", "aten::convolution_backward")
# Holds the kernels that fill gaps. Registering one for each call would race between threads.
_SPARE_KEY = torch._C.DispatchKey.PrivateUse3
_has_kernel = torch._C._dispatch_has_kernel_for_dispatch_key


def _with_python_kernel(schema: Any, arguments: dict[str, Any]) -> list[Any]:
    overload = overload_of(schema)
    kernel = overload.py_kernels.get(torch._C.DispatchKey.Meta)
    # Torch leaves a composite op its C++ kernel.
    if kernel is None or _has_kernel(overload.name(), "CompositeImplicitAutograd"):
        return call_eager(schema, arguments)
    with torch.library._scoped_library(overload.namespace, "IMPL", "Meta") as library:
        library.impl(overload, kernel)
        return call_eager(schema, arguments)


def _with_spare_kernel(schema: Any, arguments: dict[str, Any]) -> list[Any]:
    return listed(schema, overload_of(schema)._op_dk(_SPARE_KEY, **arguments))


def _fill_the_gaps(host: Host) -> None:
    """Through the engine, which turns a kernel's exception into one that C++ can read."""
    meta = torch._C.DispatchKey.Meta
    for overload in {one for table in global_decomposition_table.values() for one in table}:
        name = overload.name()
        if not torch._C._dispatch_has_kernel(name) or meta not in overload.py_kernels:
            continue
        served = any(_has_kernel(name, key) for key in _SERVING)
        if not served or name in _UNSERVED_IN_CPP:
            spare = torch.library.Library(overload.namespace, "IMPL", _SPARE_KEY.name)
            spare.impl(overload, overload.py_kernels[meta])
            host.libraries.append(spare)
            host.engine.srgen_use_python_meta(*map(str.encode, name.partition(".")[::2]))


def install(host: Host) -> None:
    # Done once here, the imports behind a first call are not repeated in each forked worker.
    sample = torch.ones(2, device="meta")
    torch.add(sample, sample, out=torch.empty(0, device="meta"))

    for library in vars(_meta_registrations).values():
        if isinstance(library, torch.library.Library):
            library._destroy()
    host.offer_calls(python_meta=_with_python_kernel, meta_gap=_with_spare_kernel)
    _fill_the_gaps(host)
