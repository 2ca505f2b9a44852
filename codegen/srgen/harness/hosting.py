"""When a Python process stands in for a binary, and with which command."""

import sys
from pathlib import Path

from srgen.errors import SrgenError
from srgen.harness.exported import takes_exported_programs
from srgen.harness.run import RunOptions
from srgen.harness.torch_install import Torch


def hosted_parts(options: RunOptions, torch: Torch) -> list[str]:
    """The modules of srgen.runtimes that the run needs. With none, a binary does."""
    needs = {
        "python_ops": options.python_files and "--load of a Python file",
        "jagged": options.layout == "jagged" and "--layout jagged",
        "exported.bridge": takes_exported_programs(options.runtime)
        and f"--runtime {options.runtime}",
    }
    if not torch.is_pythons and (option := next(filter(None, needs.values()), None)):
        raise SrgenError(f"{option} runs in this Python's torch, so it takes no --torch-dir")
    parts = [part for part, option in needs.items() if option]
    if options.libraries and parts:
        parts = list(dict.fromkeys(["python_ops", *parts]))
    return [*parts, "meta"] if options.device == "meta" and torch.is_pythons else parts


def host_command(entry: str, library: Path, parts: list[str]) -> list[str]:
    return [sys.executable, "-P", "-m", "srgen.runtimes", entry, str(library), ",".join(parts)]
