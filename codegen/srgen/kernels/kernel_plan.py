"""What the generated kernels will be."""

from dataclasses import dataclass
from typing import NamedTuple

from srgen.schema.declarations import Signature


class Input(NamedTuple):
    name: str
    read: str  # C++ that converts the node's input
    passed: str  # C++ that hands the converted value to ATen


@dataclass(frozen=True)
class Kernel:
    signature: Signature
    inputs: tuple[Input, ...]
    out_form: Signature | None  # a view has none
    out_inputs: tuple[Input, ...]  # a factory's out= form takes its options from the buffer


@dataclass(frozen=True)
class KernelPlan:
    kernels: dict[str, Kernel]  # by full name, sorted
    left_out: dict[str, str]  # the reason, for each other overload with an out= form or a view

    def out_variants(self) -> list[Kernel]:
        return [kernel for kernel in self.kernels.values() if kernel.out_form]

    def views(self) -> list[Kernel]:
        return [kernel for kernel in self.kernels.values() if not kernel.out_form]
