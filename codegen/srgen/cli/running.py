"""The options of the commands that build and run."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import click

from srgen.cli.options import (
    ExecuTorchDir,
    Kernels,
    Quiet,
    RuntimeName,
    SelectionOptions,
    SourceOptions,
    TorchDir,
    selecting_option,
)
from srgen.cli.parameters import Option
from srgen.cli.paths import Role
from srgen.driver.sources import BUILD_DIR
from srgen.errors import SrgenError

if TYPE_CHECKING:
    from srgen.driver.setup import Setup
    from srgen.harness.demands import Demands
    from srgen.harness.run import RunOptions

_BYTE_UNITS = {"": 1, "K": 2**10, "M": 2**20, "G": 2**30}


def valid_case(text: str) -> str:
    from srgen.tables.case_ids import error_in_case, tidy

    if error := error_in_case(tidy(text)):
        raise SrgenError(error)
    return tidy(text)


Case = Annotated[
    str | None,
    Option(metavar="ID", parser=valid_case, help="Only this case, such as dtype=float64."),
]
Seed = Annotated[int, Option(min=0, max=2**64 - 1, metavar="N", help="Of all that is drawn.")]
Timeout = Annotated[
    float,
    Option(
        min=0.01,
        max=10**6,
        metavar="SECONDS",
        help="For one call of a kernel, less any wait for a core.",
    ),
]
MaxBytes = Annotated[
    str, Option(metavar="SIZE", help="A case that needs a larger tensor is rejected.")
]
MaxFailures = Annotated[
    int | None, Option(min=1, metavar="N", help="Stop once this many ops or programs have failed.")
]
Shard = Annotated[str, Option(metavar="I/N", help="Run part I of N, from 1.")]


def parse_shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,6})/(\d{1,6})", text)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise SrgenError(f"--shard takes I/N with I from 1 to N, such as 1/4, not '{text}'")
    return int(match[1]), int(match[2])


def _device(text: str) -> str:
    """Only the binary knows which names torch and the libraries register."""
    if not re.fullmatch(r"(?!(cpu|meta):)[a-z_]+(:(0|[1-9][0-9]?))?", text):
        raise click.BadParameter("it takes a device's name, such as cpu, meta, cuda or xpu:1")
    return text


def _byte_count(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,12}) ?([KMG]?)(?:I?B)?", text.upper())
    if not match:
        raise click.BadParameter(f"'{text}' is not a size such as 64M or 2G")
    return int(match[1]) * _BYTE_UNITS[match[2]]


@dataclass(frozen=True)
class OwnKernelSelectionOptions(SelectionOptions):
    """For the commands that are too slow to take every op by default."""

    ops: Annotated[
        list[str] | None,
        selecting_option("A,B", "Default: the ops with a kernel of the runtime's own."),
    ] = None


@dataclass(frozen=True)
class ExecutionOptions:
    runtime: RuntimeName = "static"
    executorch_dir: ExecuTorchDir = None
    device: Annotated[
        str,
        Option(metavar="NAME[:N]", parser=_device, help="Where the inputs live, such as cuda."),
    ] = "cpu"
    load: Annotated[
        list[Path] | None,
        Option(
            metavar="LIB",
            must_be_file=True,
            help="A library or a Python file that registers kernels or ops; repeatable.",
        ),
    ] = None
    kernels: Kernels = False
    no_known: Annotated[bool, Option("--no-known", help="Let the known divergences fail.")] = False
    no_witnesses: Annotated[
        bool, Option("--no-witnesses", help="Take eager for the truth, and test only the runtime.")
    ] = False
    timeout: Timeout = 20.0
    compile_timeout: Annotated[
        float,
        Option(min=0.01, max=10**6, metavar="SECONDS", help="For compiling one exported program."),
    ] = 600.0
    max_bytes: MaxBytes = "64M"

    def run_options(self) -> "RunOptions":
        from srgen.harness.run import RunOptions

        return RunOptions(
            runtime=self.runtime,
            executorch_dir=self.executorch_dir,
            device=self.device,
            use_known=not self.no_known,
            witnesses=not self.no_witnesses,
            timeout=self.timeout,
            compile_timeout=self.compile_timeout,
            max_bytes=_byte_count(self.max_bytes),
            libraries=tuple(self.load or ()),
        )


@dataclass(frozen=True)
class DemandOptions:
    fail_on_skip: Annotated[
        bool, Option("--fail-on-skip", help="Exit 1 if a selected op is skipped.")
    ] = False
    require_kernel: Annotated[
        bool,
        Option("--require-kernel", help="Exit 1 if one is skipped or falls back."),
    ] = False

    def demands(self) -> "Demands":
        from srgen.harness.demands import Demands

        return Demands(no_skips=self.fail_on_skip, own_kernels=self.require_kernel)


@dataclass(frozen=True)
class BuildOptions:
    jobs: Annotated[
        int | None, Option("--jobs", "-j", min=1, metavar="N", help="Default: every core.")
    ] = None
    build_dir: Annotated[
        Path, Option(metavar="DIR", help="Where to generate and build."), Role.WORK_FOLDER
    ] = BUILD_DIR
    torch_dir: TorchDir = None


@dataclass(frozen=True)
class SetupOptions:
    """All that a workspace needs."""

    execution: ExecutionOptions
    build: BuildOptions
    sources: SourceOptions
    quiet: Quiet = False

    def setup(self, options: "RunOptions") -> "Setup":
        """`options` are `execution.run_options()`, with what the command adds."""
        from srgen.driver.setup import Setup

        return Setup(
            self.sources.files(),
            options,
            self.build.build_dir,
            self.build.torch_dir,
            self.build.jobs,
            self.quiet,
            self.execution.kernels,
        )
