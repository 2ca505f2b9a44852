"""Finds ExecuTorch's headers and libraries without importing it, and builds against them."""

import re
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from srgen.errors import SrgenError
from srgen.harness.build import Builder
from srgen.harness.run import RunOptions
from srgen.resources import SUPPORT_FOLDER

EXECUTORCH = "executorch"
_HEADER = "include/executorch/runtime/kernel/operator_registry.h"
_VERSION_FILES = (
    "version.py",
    "lib*/cmake/*/executorch-config-version.cmake",
)


@dataclass(frozen=True)
class ExecuTorch:
    folder: Path
    core_library: Path
    version: str | None

    @property
    def is_pythons(self) -> bool:
        """Whether `import executorch` gives this one."""
        return self.folder in _installed_folders()

    @property
    def release(self) -> int:
        """As major * 1000 + minor, or 0 if it is not known."""
        major, minor = self.version.split(".")[:2] if self.version else (0, 0)
        return int(major) * 1000 + int(minor)

    def build_runtime(self, builder: Builder) -> Path:
        """The library that registers the runtime. Only its small part depends on the release."""
        engine = builder.build_support("srgen_executorch_engine")
        folder = builder.build_cached(
            "executorch",
            "Building the ExecuTorch runtime",
            SUPPORT_FOLDER / "engine/runtimes/executorch/sdk",
            {
                "SRGEN_EXECUTORCH_ENGINE": engine / "libsrgen_executorch_engine.a",
                "SRGEN_EXECUTORCH_INCLUDE": self.folder / "include",
                "SRGEN_EXECUTORCH_CORE": self.core_library,
                "SRGEN_EXECUTORCH_RELEASE": self.release,
            },
        )
        return folder / "libsrgen_executorch.so"


def with_runtime_library(options: RunOptions, builder: Builder) -> RunOptions:
    executorch = executorch_for(options.runtime, options.executorch_dir)
    if executorch is None:
        return options
    return replace(options, runtime_library=executorch.build_runtime(builder))


def executorch_for(runtime: str, folder: Path | None) -> ExecuTorch | None:
    """None for another runtime."""
    if runtime == EXECUTORCH:
        return find_executorch(folder)
    if folder:
        raise SrgenError("--executorch-dir needs --runtime executorch")
    return None


def find_executorch(folder: Path | None = None) -> ExecuTorch:
    """The installed wheel, or a given unpacked wheel or installed build."""
    candidates = [folder, folder / "executorch"] if folder else _installed_folders()
    if not candidates:
        raise SrgenError(
            "ExecuTorch is not installed; run `pip install 'srgen[executorch]'`, "
            "or pass --executorch-dir"
        )
    for root in map(Path.resolve, candidates):
        core = next(root.glob("lib*/libexecutorch.so"), None)
        if core and (root / _HEADER).is_file():
            return ExecuTorch(root, core, _version_in(root))
    raise SrgenError(
        f"{candidates[0]} lacks ExecuTorch's include/ or lib/libexecutorch.so; wheels have them "
        "from 1.5 on, and so does the install folder of a build with -DEXECUTORCH_BUILD_SHARED=ON"
    )


def _installed_folders() -> list[Path]:
    spec = find_spec("executorch")
    return [Path(one).resolve() for one in (spec and spec.submodule_search_locations) or ()]


def _version_in(root: Path) -> str | None:
    texts = (path.read_text(errors="replace") for one in _VERSION_FILES for path in root.glob(one))
    found = (re.search(r"""["'](\d{1,3}\.\d{1,3}\.\d+)""", text) for text in texts)
    return next((match[1] for match in found if match), None)
