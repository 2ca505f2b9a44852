"""`srgen upstream` beside torchgen's generator, and its two files on the real runtime."""

import json
import os
import re
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from srgen.harness.toolchain import find_toolchain
from srgen.harness.torch_install import find_torch, installed_native_yaml

HERE = Path(__file__).parent
ATEN = installed_native_yaml().parents[1]
# The wheel's generated_ops.cpp dates from before their arguments became SymInt.
LOST_BY_TORCHGEN = {"tril", "triu", "nonzero_static"}


def registered(folder):
    text = (folder / "ops.cpp").read_text()
    return re.findall(r"(REGISTER_\w*OPERATOR_FUNCTOR)\(\s*aten::(\w+)", text)


def names_of_tests(folder):
    text = (folder / "tests.cc").read_text()
    return set(re.findall(r"TEST\(\s*StaticRuntime,\s*autogen_(\w+)", text))


def start_compiler(*arguments):
    torch = find_torch().folder
    flags = ["-std=c++20", "-O0", "-Wall", "-Werror", f"-isystem{torch}/include", f"-I{HERE}"]
    links = [f"-L{torch}/lib", f"-Wl,-rpath,{torch}/lib", "-ltorch_cpu", "-lc10"]
    return subprocess.Popen([*find_toolchain().compiler, *flags, *arguments, *links])


@pytest.fixture(scope="module")
def ours(tmp_path_factory):
    folder = tmp_path_factory.mktemp("srgen")
    flags = ["-s", ATEN, "-p", folder / "ops.cpp", "-t", folder / "tests.cc"]
    subprocess.run([sys.executable, "-m", "srgen", "upstream", *flags], check=True)
    return folder


@pytest.fixture(scope="module")
def torchgens(repository, tmp_path_factory):
    folder = tmp_path_factory.mktemp("torchgen")
    command = runpy.run_path(str(repository / "benchmarks/peer.py"))["generate_command"](folder)
    with_clang_format = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    subprocess.run(command, env=os.environ | {"PATH": with_clang_format}, check=True)
    return folder


def test_it_covers_all_that_torchgen_covers_and_what_torchgen_lost(ours, torchgens):
    assert len(names_of_tests(torchgens)) > 250
    assert names_of_tests(torchgens) | LOST_BY_TORCHGEN <= names_of_tests(ours)
    assert set(registered(torchgens)) <= set(registered(ours))


def test_no_semicolon_follows_a_macro_that_ends_in_one(ours):
    """Only Clang's -Wextra-semi looks outside a class."""
    endings = re.findall(r"^REGISTER_.*?^(\}\).*?)$", (ours / "ops.cpp").read_text(), re.M | re.S)
    assert set(endings) == {"})"}


def test_nothing_registers_twice(ours, torchgens, tmp_path):
    assert start_compiler(HERE / "registered.cpp", "-o", tmp_path / "registered").wait() == 0
    keys = subprocess.check_output([tmp_path / "registered"], text=True).split()
    generated = {name for _, name in registered(torchgens)} | LOST_BY_TORCHGEN
    by_hand = {key.removeprefix("aten::") for key in keys} - generated
    assert {"mul", "transpose"} <= by_hand
    assert not by_hand & {name for _, name in registered(ours)}
    assert len(set(registered(ours))) == len(registered(ours))


@pytest.mark.sweep
def test_the_files_compile_and_every_test_passes_in_our_kernels(ours):
    library, binary, report = ours / "libops.so", ours / "tests", ours / "report.json"
    compilers = [
        start_compiler(
            *("-Wextra-semi", "-DAT_PER_OPERATOR_HEADERS"),  # as PyTorch's own build may have
            "-shared",
            "-fPIC",
            "-includetake_priority.h",
            ours / "ops.cpp",
            "-o",
            library,
        ),
        start_compiler(ours / "tests.cc", "-o", binary, "-lgtest_main", "-lgtest"),
    ]
    assert [compiler.wait() for compiler in compilers] == [0, 0]
    done = subprocess.run(
        [binary, "--gtest_brief=1", f"--gtest_output=json:{report}"],
        env=os.environ | {"LD_PRELOAD": str(library)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    assert json.loads(report.read_text())["tests"] == len(names_of_tests(ours)) > 550


def test_it_takes_torchgens_long_flags_and_replaces_a_file_only_on_change(srgen, write, ours):
    kernels, tests = write("ops.cpp", "// torchgen's"), write("tests.cc", "// torchgen's")
    flags = [
        *("--source-path", ATEN),
        *("--generated-ops-cpp-path", kernels),
        *("--generated-ops-test-cpp-path", tests),
    ]
    done = srgen("upstream", *flags)
    assert kernels.read_bytes() == (ours / "ops.cpp").read_bytes()
    assert tests.read_bytes() == (ours / "tests.cc").read_bytes()
    assert f"overall generated: {kernels.read_text().count('void run_')}\n" in done.stdout
    assert f"generated tests: {len(names_of_tests(ours))}\n" in done.stdout

    dates = [path.stat().st_mtime_ns for path in (kernels, tests)]
    assert srgen("upstream", *flags).status == 0
    assert dates == [path.stat().st_mtime_ns for path in (kernels, tests)]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([], "caffe2/aten/src/ATen/native/native_functions.yaml is missing"),
        (["-s", ATEN, "-p", "."], ". is a folder"),
        (["-s", ATEN, "-p", "same.cpp", "-t", "./same.cpp"], "both name same.cpp"),
    ],
)
def test_bad_paths_write_nothing(srgen, tmp_path, flags, message):
    done = srgen("upstream", *flags)
    assert (done.status, message in done.stderr) == (2, True), done.stderr
    assert not list(tmp_path.iterdir())
