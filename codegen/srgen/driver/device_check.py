"""A run for a device that is lent for minutes: the order of its tests, and what they depend on."""

import hashlib
import signal
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path

from srgen.harness.libraries import with_all_they_link
from srgen.harness.run import RunOptions
from srgen.harness.torch_install import Torch
from srgen.plan.plans import OpPlan, Plan
from srgen.render.sources import render_tree
from srgen.report.families import families_of
from srgen.report.stored.journal import Journal
from srgen.resources import PACKAGE_FOLDER

# If one of these fails, hundreds will: each is the simplest user of one part of a GPU's stack.
_PROBES = (
    "sin",  # a plain kernel
    "t",  # a native kernel of the runtime
    "sin.out",
    "sum.dim_IntList",
    "mm",  # cuBLAS
    "conv2d",  # cuDNN
    "special_i0e",  # compiled at run time, by NVRTC
    "uniform_",  # the generator
    "index_add",  # atomics
    "sort.stable",
    "fft_fft",  # cuFFT
    "linalg_inv",  # cuSOLVER
    "_sparse_mm",  # cuSPARSE
    "scaled_dot_product_attention",
)


def most_telling_first(plan: Plan, selected: Sequence[str]) -> list[str]:
    """The probes, then the families in turn. An op's other overloads wait for every op's first."""
    families = families_of(plan.schema)
    overloads, turns = Counter[str](), Counter[tuple[str, bool]]()
    places = {}
    for name in selected:
        op = plan.ops.get(name)
        base_name = op.signature.base_name if op else name
        is_repeat = overloads[base_name] > 0
        overloads[base_name] += 1
        # No CPU has ever run the row of an op that is only for this device.
        is_untried = isinstance(op, OpPlan) and bool(op.traits.get("only_on"))
        queue = (families.get(name, "programs"), is_repeat)
        turns[queue] += 1
        probe = _PROBES.index(name) if name in _PROBES else len(_PROBES)
        places[name] = (probe, not is_untried, is_repeat, turns[queue])
    return sorted(selected, key=places.__getitem__)


def still_to_run(ordered: Sequence[str], journal: Journal) -> list[str]:
    """A failure is tried again: first if something has changed since, and otherwise last."""

    def stage(name: str) -> int:
        if name in journal.results:
            return 3
        return {True: 0, None: 1, False: 2}[journal.has_failed.get(name)]

    done = {name for name, result in journal.results.items() if result.status.is_fine}
    return sorted((name for name in ordered if name not in done), key=stage)


def digest_of(plan: Plan, options: RunOptions, torch: Torch, kernels: bool) -> str:
    """Of all that can change a verdict, apart from the machine.

    It goes by content: a rebuild may keep a version and a size, and a copy has new dates.
    """
    digest = hashlib.sha256(repr((torch, options, kernels, render_tree(plan))).encode())
    own = (path for path in PACKAGE_FOLDER.rglob("*") if "__pycache__" not in path.parts)
    libraries = with_all_they_link([*options.libraries, *(torch.folder / "lib").glob("*.so")])
    with ThreadPoolExecutor() as threads:
        for one in threads.map(_checksum, sorted(filter(Path.is_file, (*own, *libraries)))):
            digest.update(one)
    return digest.hexdigest()[:16]


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


@contextmanager
def at_most(seconds: float) -> Iterator[None]:
    """Ends the block as Ctrl-C would, and goes on after either."""
    earlier = signal.signal(signal.SIGALRM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        try:
            signal.setitimer(signal.ITIMER_REAL, max(seconds, 1e-3))
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGALRM, earlier)
