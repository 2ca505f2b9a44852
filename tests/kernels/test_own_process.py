"""The commands of docs/kernels.md: build the library with plain CMake, and load it into Python."""

import subprocess
import sys
from pathlib import Path

from srgen.harness.toolchain import find_toolchain
from srgen.harness.torch_install import find_torch


def test_a_user_builds_the_library_and_loads_it(srgen, tmp_path):
    ops = "topk,add,hstack,conj_physical,nansum"
    assert srgen("generate", "--kernels", "--out", "my tree", "--ops", ops).status == 0
    tools = find_toolchain()
    configure = [
        *(tools.cmake, "-GNinja", f"-DCMAKE_MAKE_PROGRAM={tools.ninja}"),
        *("-S", "my tree/kernels", "-B", "build"),
        f"-DSrgen_DIR={srgen('cmake-dir').stdout.strip()}",
        f"-DSRGEN_TORCH_DIR={find_torch().folder}",
    ]
    load = [sys.executable, Path(__file__).parent / "in_a_process.py", "build/libsrgen_kernels.so"]
    for command in (configure, [tools.cmake, "--build", "build"], load):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
