import os
import subprocess
import sys
from pathlib import Path

import pytest

from srgen.harness.toolchain import find_toolchain


@pytest.fixture(scope="session")
def unruly(tmp_path_factory, planted):
    """The flags that load unruly.cpp. It needs the fault `instrumented_over_read`."""
    library = tmp_path_factory.mktemp("unruly") / "unruly.so"
    flags = ["-std=c++20", "-shared", "-fPIC", Path(__file__).with_name("unruly.cpp")]
    subprocess.run([*find_toolchain().compiler, *flags, "-o", library], check=True)
    return f"--load={planted}", f"--load={library}"


@pytest.fixture(scope="module")
def run_binary(build_dir, tmp_path_factory):
    """Runs a binary as a person would, on cos and sin."""
    folder = tmp_path_factory.mktemp("binary")
    (folder / "ops").write_text("cos\nsin\n")
    built = set()

    def run(command, *flags, **environment):
        if command not in built:
            options = ["--ops=cos.default,sin.default", "--case=base", "--build-dir", build_dir]
            options += ["--min-time=0.0001"] * (command == "bench")
            subprocess.run(
                [sys.executable, "-m", "srgen", command, *options], cwd=folder, check=True
            )
            built.add(command)
        binary = build_dir / "cmake" / {"test": "srgen_tests", "bench": "srgen_benchmarks"}[command]
        return subprocess.run(
            [binary, f"--ops-file={folder}/ops", "--case=base", *flags],
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    return run
