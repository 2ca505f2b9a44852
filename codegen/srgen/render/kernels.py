"""The sources of the loadable kernel library."""

from collections import defaultdict
from collections.abc import Iterable

import jinja2

from srgen.kernels.kernel_plan import Kernel, KernelPlan
from srgen.render.environment import template_environment
from srgen.schema.declarations import Signature


def render_library(plan: KernelPlan) -> dict[str, str]:
    """One source, because parsing the runtime's headers costs more than all the kernels."""
    environment = kernel_environment()
    source = environment.get_template("kernels.cpp.j2").render(
        headers=headers(plan), ops=by_op(plan.out_variants())
    )
    project = environment.get_template("kernels.CMakeLists.txt.j2").render()
    return {"kernels.cpp": source, "CMakeLists.txt": project}


def kernel_environment() -> jinja2.Environment:
    environment = template_environment()
    environment.filters |= {"identifier": identifier, "one_line": one_line}
    return environment


def identifier(signature: Signature) -> str:
    """An overload's name in `at::_ops`."""
    return signature.full_name.replace(".", "_")


def one_line(text: object) -> str:
    """Text that stays inside a `//` comment."""
    return " ".join(str(text).split()).rstrip("\\ ")


def headers(plan: KernelPlan) -> list[str]:
    roots = {kernel.signature.base_name for kernel in plan.kernels.values()}
    return sorted(f"ATen/ops/{root}_ops.h" for root in roots)


def by_op(kernels: Iterable[Kernel]) -> dict[str, list[Kernel]]:
    """The runtime's registries have one entry for all of an op's overloads."""
    groups = defaultdict(list)
    for kernel in kernels:
        groups[kernel.signature.name].append(kernel)
    return groups
