import hashlib
import subprocess
from pathlib import Path

import pytest

from srgen.files import locked
from srgen.harness.executorch import find_executorch
from srgen.harness.toolchain import find_toolchain


@pytest.fixture(scope="session")
def own_kernels(repository):
    """A back end's library. kernels.cpp says which of its kernels are faulty."""
    source, executorch = Path(__file__).with_name("kernels.cpp"), find_executorch()
    key = hashlib.sha256(source.read_bytes() + repr(executorch).encode()).hexdigest()[:12]
    library = repository / "build" / f"executorch-kernels-{key}.so"
    include = executorch.folder / "include"
    flags = [
        *("-std=c++20", "-shared", "-fPIC", "-DC10_USING_CUSTOM_GENERATED_MACROS"),
        *(f"-isystem{include}", f"-isystem{include}/executorch/runtime/core/portable_type/c10"),
    ]
    with locked(library.parent):
        if not library.exists():
            command = [*find_toolchain().compiler, *flags, source, "-o", library]
            subprocess.run([*command, executorch.core_library], check=True)
    return library


@pytest.fixture
def on_executorch(harness):
    def run(command, *arguments):
        return harness(command, "--runtime", "executorch", *arguments)

    return run
