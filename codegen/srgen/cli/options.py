"""The options that several commands share."""

import re
import sys
from pathlib import Path
from typing import Annotated

import typer

BUILD_DIR = Path("build/srgen")
TIMEOUT = 20.0
MAX_BYTES = "64M"

_BYTE_UNITS = {"": 1, "K": 2**10, "M": 2**20, "G": 2**30}


def _device(text: str) -> str:
    if not re.fullmatch(r"cpu|meta|cuda(:[0-9]{1,2})?", text):
        raise typer.BadParameter("it takes cpu, cuda, cuda:N or meta")
    return text


def byte_count(text: str) -> int:
    match = re.fullmatch(r"([0-9]{1,12}) ?([KMG]?)(?:I?B)?", text.upper())
    if not match:
        raise typer.BadParameter(f"'{text}' is not a size such as 64M or 2G")
    return int(match[1]) * _BYTE_UNITS[match[2]]


NativeYaml = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="FILE", help="The schema; repeat it to join files. Default: the installed torch's."
    ),
]
Overrides = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE|DIR", help="Your override tables; repeatable, and later wins."),
]
Known = Annotated[
    list[Path] | None,
    typer.Option(metavar="FILE|DIR", help="Your tables of known divergences; repeatable."),
]
Ops = Annotated[
    list[str] | None,
    typer.Option(metavar="A,B", help="Only these: base names, overloads or globs."),
]
OpsWithKernels = Annotated[
    list[str] | None,
    typer.Option(metavar="A,B", help="Default: the ops with a kernel of the runtime's own."),
]
Strict = Annotated[
    bool, typer.Option("--strict", help="A built-in row that does not fit the YAML is an error.")
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Print no progress and no summary.")]
Case = Annotated[
    str | None, typer.Option(metavar="ID", help="Only this case, such as dtype=float64.")
]
Seed = Annotated[int, typer.Option(min=0, max=2**64 - 1, metavar="N", help="Of all that is drawn.")]
Device = Annotated[
    str, typer.Option(metavar="cpu|cuda[:N]|meta", callback=_device, help="Where the inputs live.")
]
Load = Annotated[
    list[Path] | None,
    typer.Option(
        metavar="LIB",
        exists=True,
        dir_okay=False,
        help="A library that registers kernels or ops; repeatable.",
    ),
]
Kernels = Annotated[
    bool,
    typer.Option("--kernels", help="Add out variants for ops that the runtime lacks them for."),
]
NoKnown = Annotated[bool, typer.Option("--no-known", help="Let the known divergences fail.")]
Timeout = Annotated[
    float, typer.Option(min=0.01, max=10**6, metavar="SECONDS", help="For checking one case.")
]
MaxBytes = Annotated[
    str, typer.Option(metavar="SIZE", help="A case that needs a larger tensor is rejected.")
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Default: every core.")
]
BuildDir = Annotated[Path, typer.Option(metavar="DIR", help="Where to generate and build.")]
TorchDir = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A libtorch folder, in place of the wheel.")
]


def warn(message: str, quiet: bool = False) -> None:
    if message and not quiet:
        print(f"srgen: warning: {message}", file=sys.stderr)
