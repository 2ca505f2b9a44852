"""Builds the support library, once for each torch and compiler, and then the generated tests."""

import hashlib
import os
import re
import shlex
import signal
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from srgen.errors import SrgenError
from srgen.files import cache_folder, locked
from srgen.harness import checksums
from srgen.harness.processes import child_process
from srgen.harness.toolchain import Toolchain
from srgen.harness.torch_install import Torch
from srgen.resources import CMAKE_FOLDER, SUPPORT_FOLDER

_NINJA_STATUS = re.compile(r"\[(\d+)/(\d+)\] ")
_NOT_FOR_CMAKE = re.compile(r'[;"|\\\n]|\$<')
_DEBIAN_PACKAGES = {
    "googletest": "libgtest-dev",
    "Google Benchmark": "libbenchmark-dev",
    "nlohmann/json": "nlohmann-json3-dev",
}
# The variables that CMake reads once, when it first configures a folder.
_CMAKE_ENVIRONMENT = ("CXXFLAGS", "LDFLAGS", "CMAKE_PREFIX_PATH", "CMAKE_CXX_COMPILER_LAUNCHER")

# Takes what is being done, how many steps are finished, and how many there are.
Progress = Callable[[str, int, int], None]
Definitions = Mapping[str, Path | int]


class _MissingLibrary(SrgenError):
    pass


def check_cmake_can_use(*folders: Path) -> None:
    for folder in map(Path.resolve, folders):
        if mark := _NOT_FOR_CMAKE.search(str(folder)):
            raise SrgenError(
                f"CMake and Ninja cannot use {str(folder)!r}, which holds {mark[0]!r}; "
                "choose another folder"
            )


@dataclass(frozen=True)
class Builder:
    torch: Torch
    toolchain: Toolchain
    jobs: int
    progress: Progress

    def build_target(
        self, generated: Path, folder: Path, target: str, with_graphs: bool = True
    ) -> Path:
        support = self.build_support("srgen_test_main", *["srgen_graphs"] * with_graphs)
        definitions = {"Srgen_DIR": CMAKE_FOLDER, "SRGEN_PREBUILT_SUPPORT": support}
        self._build(f"Building {target}", generated, folder, definitions, target)
        return folder.resolve() / target

    def build_kernels(self, source: Path, folder: Path) -> Path:
        definitions = {"Srgen_DIR": CMAKE_FOLDER, "SRGEN_TORCH_DIR": self.torch.folder}
        self._build("Building the kernels", source, folder, definitions, "srgen_kernels")
        return folder.resolve() / "libsrgen_kernels.so"

    def build_support(self, *targets: str) -> Path:
        """The library itself and these of its other targets, or with none, all of them."""
        key = hashlib.sha256(f"{SUPPORT_FOLDER} {self._identity()}".encode()).hexdigest()[:16]
        folder = cache_folder() / f"support-{key}"
        with locked(folder):
            self._build(
                "Building the support library (once for each torch)",
                SUPPORT_FOLDER,
                folder,
                {"SRGEN_TORCH_DIR": self.torch.folder},
                *(("srgen_support", *targets) if targets else ("all",)),
            )
        return folder

    def build_cached(self, name: str, task: str, source: Path, definitions: Definitions) -> Path:
        """All of a project that any build folder may share."""
        key = hashlib.sha256(f"{source} {definitions} {self._identity()}".encode()).hexdigest()[:16]
        folder = cache_folder() / f"{name}-{key}"
        with locked(folder):
            self._build(task, source, folder, definitions, "all")
        return folder

    def _identity(self) -> str:
        compiler_date = Path(self.toolchain.compiler[0]).stat().st_mtime
        environment = [os.environ.get(name) or None for name in _CMAKE_ENVIRONMENT]
        return repr((self.torch, self.toolchain.compiler, compiler_date, environment))

    def _build(
        self, task: str, source: Path, folder: Path, definitions: Definitions, *targets: str
    ) -> None:
        paths = (value for value in definitions.values() if isinstance(value, Path))
        check_cmake_can_use(source, folder, *paths)
        configure = [
            self.toolchain.cmake,
            "--fresh",
            "-GNinja",
            f"-S{source.resolve()}",
            f"-B{folder.resolve()}",
            f"-DCMAKE_MAKE_PROGRAM={self.toolchain.ninja}",
            *(f"-D{name}={value}" for name, value in definitions.items()),
        ]
        stamp = folder / "srgen-configuration.txt"
        configuration = os.fsencode(f"{configure} {self._identity()}")
        is_whole = checksums.remove_damage(folder)
        try:
            if not is_whole or not stamp.is_file() or stamp.read_bytes() != configuration:
                self.progress(task, 0, 1)
                stamp.unlink(missing_ok=True)
                self._run(task, configure)
                stamp.write_bytes(configuration)
            self._run(task, [self.toolchain.ninja, "-C", str(folder), f"-j{self.jobs}", *targets])
        except _MissingLibrary:
            stamp.unlink(missing_ok=True)  # look for it again next time
            raise
        finally:
            checksums.record(folder)

    def _run(self, task: str, command: list[str]) -> None:
        # All of the environment: CMake looks for googletest in $GTEST_ROOT.
        compiler = shlex.join(self.toolchain.compiler)
        environment = os.environ | {"NINJA_STATUS": "[%f/%t] ", "CXX": compiler}
        messages = []
        # Not SIGKILL: Ninja must live to end its compilers, which have their own groups.
        with child_process(command, environment, subprocess.PIPE, stop=signal.SIGTERM) as process:
            for line in process.stdout or ():
                if status := _NINJA_STATUS.match(line):
                    if "Re-checking globbed" not in line:  # that is no work
                        self.progress(task, int(status[1]), int(status[2]))
                elif not line.startswith(("-- ", "ninja: Entering")):
                    messages.append(line)
            if process.wait() == 0:
                return
        output = "".join(messages)
        for library, package in _DEBIAN_PACKAGES.items():
            if f"srgen: {library} is missing" in output:
                raise _MissingLibrary(
                    f"{library} is missing: install it (Debian: apt-get install {package}), "
                    "or add its prefix to CMAKE_PREFIX_PATH"
                )
        raise SrgenError(f"the build failed:\n{output.strip()}")
