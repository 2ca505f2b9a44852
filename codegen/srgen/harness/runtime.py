"""What is under test, as far as results need to know it."""

from dataclasses import dataclass

from srgen.vocabulary import STATIC_KERNEL_KINDS


@dataclass(frozen=True)
class KernelKind:
    name: str
    meaning: str
    is_own: bool  # the kernel is the runtime's own code, and not eager's
    is_rewrite: bool = False  # the runtime replaces or removes the node, so it has no kernel


@dataclass(frozen=True)
class Runtime:
    name: str
    title: str
    kernel_kinds: tuple[KernelKind, ...]  # in the order to show them

    @property
    def prefix(self) -> str:
        """For a label, in which the usual runtime goes without saying."""
        return "" if self.name == STATIC_RUNTIME.name else f"{self.name}, "

    @property
    def may_decline(self) -> bool:
        """It has no eager kernel to fall back to."""
        return not self.fallback_kinds

    @property
    def own_kinds(self) -> list[str]:
        return [kind.name for kind in self.kernel_kinds if kind.is_own]

    @property
    def fallback_kinds(self) -> list[str]:
        """Those that call the very kernel that eager does."""
        return [kind.name for kind in self.kernel_kinds if not (kind.is_own or kind.is_rewrite)]


STATIC_RUNTIME = Runtime(
    "static",
    "Static Runtime",
    tuple(
        KernelKind(name, meaning, is_own=whose == "own", is_rewrite=whose == "rewrite")
        for name, whose, meaning in STATIC_KERNEL_KINDS
    ),
)
