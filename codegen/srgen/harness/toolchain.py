"""The compiler, CMake and Ninja."""

import os
import shlex
import shutil
import sysconfig
from dataclasses import dataclass

from srgen.errors import SrgenError


@dataclass(frozen=True)
class Toolchain:
    compiler: tuple[str, ...]  # $CXX may hold a launcher or flags
    cmake: str
    ninja: str


def find_toolchain() -> Toolchain:
    program, *flags = shlex.split(os.environ.get("CXX") or "c++")
    compiler = shutil.which(program)
    if compiler is None:
        raise SrgenError(
            f"no C++ compiler '{program}': install one (Debian: apt-get install g++), or set CXX"
        )
    return Toolchain((compiler, *flags), _build_tool("cmake"), _build_tool("ninja"))


def _build_tool(name: str) -> str:
    # pip's copy comes first, and is there even if the environment was never activated.
    folders = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    path = shutil.which(name, path=folders)
    if path is None:
        raise SrgenError(f"{name} is missing: run `pip install {name}`")
    return path
