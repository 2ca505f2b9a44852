"""A back end's kernels, in one run: each planted fault is caught, and the sound kernels pass."""

import json
import os
import subprocess
import sys
import sysconfig

import pytest

from srgen.harness.torch_install import find_torch
from srgen.resources import CMAKE_FOLDER

SOUND = ["neg.out", "atan.out", "ceil.out", "log2.out", "trunc.out", "randn.out", "mine::scale.out"]
CAUGHT = [
    ("sin.out", "dtype=float64", "values", "differ"),
    ("cos.out", "base", "shape", "shape is [5, 7, 11], expected [3, 5, 7]"),
    ("tan.out", "base", "error", "refuses a buffer that it should resize"),
    ("expm1.out", "base", "shape", "wants another shape"),
    ("exp.out", "base", "input_changed", "argument self"),
    ("abs.out", "base", "overflow", "writes outside out"),
    ("cosh.out", "base", "overflow", "writes outside its scratch memory"),
    ("tanh.out", "base", "crash", "signal 11"),
    ("sinh.out", "base", "crash", "signal 11"),
    ("erf.out", "base", "values", "is -nan"),
    ("asinh.out", "shape=empty_n", "crash", "empty"),
    ("floor.out", "invalid.self=bool", "accepted", "eager refuses"),
    ("sign.out", "values=nan", "values", "is nan"),  # a built-in entry has this very fault
    ("sigmoid.out", "dtype=float16", "values", "differ"),
    ("relu.out", "values=extreme", "values", "is 1,"),
    ("rand.out", "base", "values", "not distributed as eager's"),
    ("topk.values", "dtype=float64", "values", "result 0"),
]


@pytest.fixture(scope="module")
def results(own_kernels, planted, build_dir, tmp_path_factory):
    path = tmp_path_factory.mktemp("own") / "results.json"
    options = ["--load", planted, "--load", own_kernels, "--build-dir", build_dir, "--json", path]
    command = [sys.executable, "-m", "srgen", "test", "--runtime", "executorch", *options]
    assert subprocess.run(command, cwd=path.parent, capture_output=True).returncode == 1
    return {op["op"]: op for op in json.loads(path.read_text())["ops"]}


def test_the_librarys_kernels_are_what_is_tested(results):
    others = ["log10.out", "mine::undeclared.out"]
    assert results.keys() == {*SOUND, *(op for op, *_ in CAUGHT), *others}
    assert "no schema" in results["mine::undeclared.out"]["reason"]


@pytest.mark.parametrize("op", SOUND)
def test_a_sound_kernel_passes(results, op):
    assert (results[op]["status"], results[op]["kernel"]) == ("passed", "loaded")
    assert results[op]["cases"]["passed"] > 5


@pytest.mark.parametrize(("op", "case", "kind", "words"), CAUGHT)
def test_a_planted_fault_is_caught(results, op, case, kind, words):
    [failure] = [one for one in results[op]["failures"] if one["case"] == case]
    assert failure["kind"] == kind
    assert words in failure["message"]


def test_what_a_kernel_declines_is_counted_with_its_reason(results):
    neg = results["neg.out"]
    assert neg["support"]["passed"] == ["base", "float64"]
    assert {"float16", "int64", "channels_last"} <= set(neg["support"]["declined"])
    assert sum(one["count"] for one in neg["declines"]) == neg["cases"]["declined"]
    assert neg["declines"][0]["reason"].endswith("no such dtype")
    assert "no kernel is registered for these" in results["trunc.out"]["declines"][0]["reason"]


def test_a_kernel_that_declines_everything_has_not_passed(results):
    assert results["log10.out"]["status"] == "skipped"
    assert results["log10.out"]["reason"].endswith("not written yet")


def test_a_kernel_that_declines_the_base_case_gets_the_variations_in_its_own_dtype(results):
    assert "dtype=float64,shape=large" in results["log2.out"]["passed_cases"].split()


def test_an_abort_refuses_an_invalid_input(results):
    assert "invalid.self=bool" in results["ceil.out"]["passed_cases"].split()


def test_other_random_numbers_pass_and_say_so(results):
    assert "distributed as eager's" in results["randn.out"]["allowances"]["base"]


def test_another_choice_among_ties_neither_fails_nor_passes(results):
    topk = results["topk.values"]
    assert "values=ties" not in [
        *topk["passed_cases"].split(),
        *(x["case"] for x in topk["failures"]),
    ]
    assert any("may choose" in one["reason"] for one in topk["rejections"])


def test_a_teams_entry_excuses_a_loss_of_digits_and_nothing_worse(
    on_executorch, own_kernels, write
):
    entry = """
        - {id: mine, cause: Few digits., runtime: executorch, ops: [sigmoid.out, sin.out],
           cases: ["dtype=float*"], kinds: [values], gives: half_the_digits, intermittent: true}
    """
    listed = write("functions.yaml", "- op: sigmoid.out\n- op: sin.out\n- op: acos.out\n")
    options = ["--ops-from", listed, "--known", write("known.yaml", entry)]
    done = on_executorch("test", "--load", own_kernels, *options)
    statuses = {op["op"]: op["status"] for op in done.report["ops"]}
    assert statuses == {"sigmoid.out": "known", "sin.out": "failed", "acos.out": "skipped"}
    assert "no kernel" in done.op("acos.out")["reason"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("op", "case"), [(op, case) for op, case, *_ in CAUGHT if op != "rand.out"]
)
def test_a_script_shows_the_fault(srgen, own_kernels, build_dir, op, case):
    options = ["--runtime", "executorch", "--load", own_kernels, "--build-dir", build_dir]
    done = srgen("repro", op, "--case", case, *options)
    assert done.status == 0, done.stderr
    assert "It failed when this was written" in done.stdout


@pytest.mark.sweep
def test_cmake(own_kernels, write, tmp_path):
    write("functions.yaml", "- op: neg.out\n- op: cos.out\n")
    project = f"""
        cmake_minimum_required(VERSION 3.20)
        project(mine CXX)
        enable_testing()
        find_package(Srgen CONFIG REQUIRED)
        srgen_add_tests(mine RUNTIME executorch OPS_FROM functions.yaml LOAD "{own_kernels}")
    """
    write("CMakeLists.txt", project)
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])

    def run(*command):
        environment = os.environ | {"PATH": path}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    definitions = [f"-DSrgen_DIR={CMAKE_FOLDER}", f"-DSRGEN_TORCH_DIR={find_torch().folder}"]
    for command in (["cmake", "-GNinja", "-Bbuild", *definitions], ["cmake", "--build", "build"]):
        assert (done := run(*command)).returncode == 0, done.stdout + done.stderr
    assert run("ctest", "--test-dir", "build", "-R", "neg.out", "--no-tests=error").returncode == 0
    assert "shape is" in run("ctest", "--test-dir", "build", "-R", "cos.out", "-V").stdout
