"""Exit 0 means that what was asked for ran."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import pytest

from srgen.files import locked
from srgen.harness import checksums
from srgen.harness.build import Builder
from srgen.harness.toolchain import find_toolchain
from srgen.harness.torch_install import find_torch

OPS = ("--ops", "mm.default,mm.out,miopen_rnn.default")  # an out variant, a fallback and a skip


@pytest.mark.parametrize(
    ("command", "flag", "unmet"),
    [
        ("test", "--quiet", []),
        ("test", "--fail-on-skip", ["miopen_rnn"]),
        ("test", "--require-kernel", ["miopen_rnn", "mm.out"]),
        ("fuzz", "--require-kernel", ["miopen_rnn", "mm.out"]),
    ],
)
def test_an_unmet_demand_shows_in_every_output(harness, tmp_path, command, flag, unmet):
    few = "--case=base" if command == "test" else "--examples=3"
    done = harness(command, *OPS, few, flag, "--junit", "r.xml")
    assert done.status == (1 if unmet else 0)
    assert [op["op"] for op in done.report["ops"] if op["unmet"]] == unmet
    failed = ElementTree.parse(tmp_path / "r.xml").findall(".//testcase[failure]")
    assert [test.get("name") for test in failed] == unmet
    assert [op for op in unmet if f"UNMET {op}: {flag}" in done.stdout] == unmet


def test_benchmarks_take_demands_too(harness):
    done = harness("bench", *OPS, "--case=base", "--min-time=0.0001", "--require-kernel")
    assert done.status == 1
    assert set(done.report["context"]["srgen_unmet"]) == {"miopen_rnn base", "mm.out base"}
    assert "UNMET mm.out base: --require-kernel: it falls back" in done.stdout


def test_a_run_that_compares_nothing_is_red_in_junit_too(harness, tmp_path):
    assert harness("test", "--ops", "miopen_rnn.default", "--junit", "r.xml").status == 1
    assert ElementTree.parse(tmp_path / "r.xml").find("testsuite").get("errors") == "1"


def test_the_frameworks_variables_change_nothing(harness, tmp_path):
    inherited = {
        "GTEST_FILTER": "-*",
        "GTEST_TOTAL_SHARDS": "9",
        "GTEST_SHARD_INDEX": "8",
        "XML_OUTPUT_FILE": str(tmp_path / "bazels.xml"),
        "BENCHMARK_FILTER": "eager",
    }
    for command in ("test", "bench"):
        done = harness(command, "--ops", "cos.default", "--case", "base", **inherited)
        assert done.status == 0, done.stdout
    assert not (tmp_path / "bazels.xml").exists()


def test_damaged_files_of_a_build_are_made_again(harness, build_dir, write):
    folder = build_dir.with_name(f"{build_dir.name} custom")
    schema = write("native.yaml", "- func: cos(Tensor self) -> Tensor")

    def run():
        done = harness("test", "--native-yaml", schema, "--case=base", "--build-dir", folder)
        assert done.status == 0, done.stdout + done.stderr

    run()
    for patterns in (
        ["cmake/srgen_tests"],
        ["cmake/build.ninja", "generated/ops/co.cpp", "generated/manifest.json"],
        ["cmake/srgen_tests", "cmake/srgen-*"],
    ):
        for path in (path for pattern in patterns for path in folder.glob(pattern)):
            path.write_bytes(path.read_bytes()[:9] + (b"\xff" if path.suffix == ".txt" else b""))
        run()


def test_damaged_files_of_the_cache_are_found(harness, tmp_path):
    """In a copy, as other tests are using the cache itself."""
    assert harness("test", "--ops", "cos.default", "--case=base").status == 0
    cached = Builder(find_torch(), find_toolchain(), 1, lambda *_: None).build_support(
        "srgen_test_main"
    )
    with locked(cached):
        copy = shutil.copytree(cached, tmp_path / "cache")
    before = set(copy.rglob("*"))
    products = {path for path in before if path.suffix in (".o", ".a", ".so")}
    assert {path.suffix for path in products} >= {".o", ".so"}
    for path in products:
        os.truncate(path, 9)
    assert checksums.remove_damage(copy)
    assert set(copy.rglob("*")) == before - products
    os.truncate(copy / "build.ninja", 9)
    assert not checksums.remove_damage(copy)


def test_a_ctest_run_that_compares_nothing_fails(srgen, write, tmp_path):
    write("native.yaml", "- func: demo::absent(Tensor x) -> Tensor")
    write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.20)
        project(mine CXX)
        enable_testing()
        find_package(Srgen CONFIG REQUIRED)
        srgen_add_tests(mine NATIVE_YAML native.yaml)
        """,
    )
    tools = find_toolchain()
    definitions = {
        "CMAKE_MAKE_PROGRAM": tools.ninja,
        "Srgen_DIR": srgen("cmake-dir").stdout.strip(),
        "SRGEN_EXECUTABLE": Path(sys.executable).with_name("srgen"),
        "SRGEN_TORCH_DIR": find_torch().folder,
    }
    run = partial(subprocess.run, cwd=tmp_path, capture_output=True, text=True)
    flags = [f"-D{name}={value}" for name, value in definitions.items()]
    run([tools.cmake, "-GNinja", "-Bbuild", *flags], check=True)
    run([tools.ninja, "-Cbuild"], check=True)
    done = run([Path(tools.cmake).with_name("ctest"), "--test-dir", "build", "--output-on-failure"])
    assert (done.returncode, "No case was compared" in done.stdout) == (8, True), done.stdout


def test_max_failures_stops_a_run_and_never_turns_it_green(harness):
    options = ("--ops", "div.Tensor,mul.Tensor", "--no-known", "--jobs", 1, "--max-failures", 1)
    done = harness("test", *options, "--case", "dtype.other=float64")
    assert done.status == 1
    assert done.report["partial"]
    assert [op["status"] for op in done.report["ops"]] == ["failed", "skipped"]
