"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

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
Strict = Annotated[
    bool, typer.Option("--strict", help="A built-in row that does not fit the YAML is an error.")
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Print only failures and errors.")]
