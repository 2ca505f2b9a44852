"""Runs on a machine that has no room for another process."""

import subprocess
from pathlib import Path

import pytest

from srgen.harness.toolchain import find_toolchain


@pytest.fixture(scope="module")
def no_more_processes(tmp_path_factory):
    source = Path(__file__).with_name("no_more_processes.cpp")
    library = tmp_path_factory.mktemp("limit") / "limit.so"
    flags = ["-std=c++20", "-shared", "-fPIC"]
    subprocess.run([*find_toolchain().compiler, *flags, source, "-o", library], check=True)
    return library


@pytest.mark.parametrize("forks", [0, 1])
@pytest.mark.parametrize("command", ["test", "fuzz"])
def test_a_failed_fork_is_named_and_signals_nobody(
    harness, no_more_processes, planted, tmp_path, command, forks
):
    stray_signal = tmp_path / "stray"
    done = harness(
        command,
        "--ops=cos.default,sin.default,tan.default",
        "--jobs=1",
        "--case=base" if command == "test" else "--examples=3",
        f"--load={planted}",
        SRGEN_FAULT="always",  # so that the second op needs a second worker
        SRGEN_FAULT_OPS="aten::cos aten::sin aten::tan",
        LD_PRELOAD=str(no_more_processes),
        FORKS_ALLOWED=str(forks),
        STRAY_SIGNAL=str(stray_signal),
    )
    assert not stray_signal.exists()
    assert done.status == 2
    assert "fork: Resource temporarily unavailable" in done.stderr
