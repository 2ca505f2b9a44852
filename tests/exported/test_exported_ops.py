"""Ops on the runtimes of exported programs."""

import subprocess
import sys
from pathlib import Path

import pytest
import torch
import yaml

from srgen.harness.toolchain import find_toolchain
from srgen.harness.torch_install import find_torch
from srgen.runtimes.exported.calls import calls_for
from srgen.tables.folders import BUILTIN_DIVERGENCES

FAULTS = {
    "sin": "values",
    "floor": "values",
    "ceil": "input_changed",
    "tan": "error",
    "cos": "crash",
    "neg": "compiler_error",
    "sign": "compiler_crash",
}


def named(*ops):
    return ",".join(op if "." in op else f"{op}.default" for op in ops)


def status_of_script(text, tmp_path):
    assert "srgen" not in text.replace(str(tmp_path.parent), "")
    (tmp_path / "repro.py").write_text(text)
    return subprocess.run(
        [sys.executable, "repro.py"], cwd=tmp_path, capture_output=True
    ).returncode


def test_each_way_to_go_wrong_is_told_apart(harness, own):
    ops = named(*FAULTS, "abs", "exp", "is_nonzero")
    done = harness("test", "--runtime", own("unruly"), "--ops", ops, "--case", "dtype=float64")
    assert done.status == 1
    assert {op: done.failures(op).get("dtype=float64") for op in FAULTS} == FAULTS
    assert done.op("exp")["status"] == "passed"
    assert done.op("abs")["cases"]["declined"] == 1
    assert "no doubles" in done.stdout
    assert "it cannot be exported" in done.op("is_nonzero")["reason"]


def test_a_runtime_may_give_any_callable(harness, own):
    options = ("--ops", named("sin"), "--case", "base")
    assert harness("test", "--runtime", own("with_no_truth_value"), *options).status == 0


def test_a_batch_is_split_until_only_the_faulty_cases_fail(harness, own):
    done = harness("test", "--runtime", own("unruly"), "--ops", named("neg", "cos"))
    for op in ("neg", "cos"):
        assert done.failures(op) == {"dtype=float64": FAULTS[op]}
        assert done.op(op)["cases"]["passed"] > 35


@pytest.mark.sweep
def test_a_failure_that_needs_its_batch_says_so(harness, own):
    done = harness("test", "--runtime", own("wrong_in_company"), "--ops", named("sin"))
    assert done.status == 1
    assert "only in one program with the op's other cases" in done.stdout


@pytest.mark.sweep
def test_compiling_has_its_own_time_limit(harness, own, with_time_enough):
    def check(seconds):
        options = ["--case", "dtype=float64", "--compile-timeout", seconds * 3]
        done = harness("test", "--runtime", own("unruly"), "--ops", named("trunc"), *options)
        assert done.failures("trunc") == {"dtype=float64": "compiler_timeout"}

    with_time_enough(check)


@pytest.mark.parametrize(
    ("runtime", "op", "case", "kernel", "fault"),
    [
        ("xnnpack", "exp", "values=nan", "delegated", "xnnpack-loses-nan"),
        ("aoti", "floor_divide", "values=inf", "generated", "aoti-floor-divide"),
        ("pte", "remainder.Tensor", "dtype=int64", "portable", "et-remainder-of-integers-is-fmod"),
        ("decomposed", "hardswish", "base", "decomposed", None),
    ],
)
def test_a_sample_of_each_built_in_runtime(harness, runtime, op, case, kernel, fault):
    done = harness("test", "--runtime", runtime, "--ops", named(op), "--case", case)
    assert done.status == 0, done.stdout
    assert (done.report["runtime"], done.op(op)["kernel"]) == (runtime, kernel)
    assert [one["divergence"] for one in done.op(op)["known"]] == [fault] * bool(fault)


def test_the_largest_run_names_the_kernel(harness):
    options = ("--ops", named("exp"), "--case", "shape=empty_first")
    assert harness("test", "--runtime", "xnnpack", *options).op("exp")["kernel"] == "delegated"


@pytest.mark.sweep
def test_aoti_gives_a_number_back_as_a_number(harness):
    done = harness("test", "--runtime", "aoti", "--ops", "_local_scalar_dense", "--case", "base")
    assert done.op("_local_scalar_dense")["status"] == "passed", done.stdout


# No input avoids it, so it does excuse any values. `--runtime executorch` tests the same kernel.
ADDS_TO_STALE_MEMORY = "et-max-pool-gradient-is-not-cleared"


def excuses_for_wrong_values(runtime):
    """The built-in scopes of that runtime, as entries that hold for any of its kernels."""
    for file in sorted(BUILTIN_DIVERGENCES.glob("*.yaml")):
        for entry in yaml.safe_load(file.read_text()):
            for scope in (entry | one for one in entry.get("where", [{}])):
                if (scope["id"], scope.get("runtime")) == (ADDS_TO_STALE_MEMORY, "pte"):
                    continue
                if scope.get("runtime") == runtime and "values" in scope.get("kinds", ()):
                    yield {key: scope[key] for key in scope.keys() - {"where", "kernel", "release"}}


@pytest.mark.sweep
@pytest.mark.parametrize("runtime", ["pte", "xnnpack", "aoti"])
def test_no_entry_excuses_a_gross_fault(harness, own, write, runtime):
    entries = [
        one | {"runtime": own("garbling"), "intermittent": True}
        for one in excuses_for_wrong_values(runtime)
    ]
    ops = ",".join({op for one in entries for op in one["ops"]})
    table = write("known.yaml", yaml.safe_dump(entries))
    done = harness("test", "--runtime", own("garbling"), "--ops", ops, "--known", table)
    assert {op["status"] for op in done.report["ops"]} == {"failed"}
    excused = [
        (op["op"], one["case"], one["divergence"])
        for op in done.report["ops"]
        for one in op["known"]
        if one["kind"] == "values"
    ]
    assert excused == []


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("runtime", "op", "case"),
    [("xnnpack", "exp", "values=nan"), ("aoti", "floor_divide", "values=inf")],
)
def test_a_script_needs_only_the_runtime(srgen, build_dir, tmp_path, runtime, op, case):
    done = srgen("repro", op, "--case", case, "--runtime", runtime, "--build-dir", build_dir)
    assert done.status == 0, done.stderr
    assert status_of_script(done.stdout, tmp_path) == 1


@pytest.mark.sweep
def test_shards_share_the_core_ops(harness, own):
    done = harness("test", "--runtime", own("sound"), "--case", "base", "--shard", "2/40")
    assert done.status == 0, done.stdout
    assert len(done.report["ops"]) == 5


@pytest.mark.sweep
def test_an_op_is_timed_beside_eager(harness, own):
    done = harness("bench", "--runtime", own("sound"), "--ops", named("sin"), "--sizes", "small")
    assert done.status == 0, done.stdout + done.stderr
    executors = {one["run_name"].split("/")[2] for one in done.report["benchmarks"]}
    assert executors == {"planted_runtimes.py:sound", "eager"}


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("source", "runtime", "words"),
    [
        (None, "mine.py:run", "there is no file mine.py"),
        ("import torch\n1 / 0", "mine.py:run", "mine.py:2: ZeroDivisionError"),
        ("other = 1", "mine.py:run", "mine.py has no function 'run'"),
        (None, "mine.txt :run", "FILE.py:NAME or module:NAME"),
    ],
)
def test_a_runtime_that_cannot_be_loaded(harness, write, source, runtime, words):
    if source:
        write("mine.py", source)
    done = harness("test", "--runtime", runtime, "--ops", named("sin"))
    assert (done.status, words in done.stderr) == (2, True), done.stderr


@pytest.mark.sweep
def test_ctest_runs_a_hosted_runtime(write, tmp_path, srgen, own):
    write(
        "CMakeLists.txt",
        f"""
        cmake_minimum_required(VERSION 3.20)
        project(mine CXX)
        enable_testing()
        find_package(Srgen CONFIG REQUIRED)
        srgen_add_tests(good RUNTIME "{own("sound")}" OPS sin.default)
        srgen_add_tests(bad RUNTIME "{own("wrong_sin")}" OPS sin.default)
        """,
    )
    definitions = [
        f"-DSrgen_DIR={srgen('cmake-dir').stdout.strip()}",
        f"-DSRGEN_TORCH_DIR={find_torch().folder}",
        f"-DSRGEN_EXECUTABLE={Path(sys.executable).with_name('srgen')}",
    ]
    cmake = Path(find_toolchain().cmake)
    subprocess.run([cmake, "-S.", "-Bbuild", *definitions], cwd=tmp_path, check=True)
    for name, passes in (("good", True), ("bad", False)):
        command = [cmake.with_name("ctest"), "--test-dir", "build", "-R", name, "--no-tests=error"]
        assert (subprocess.run(command, cwd=tmp_path).returncode == 0) == passes


def test_runs_that_are_long_in_different_dimensions_share_no_program():
    def programs_for(*shapes):
        served = calls_for(("aten::sin", ""), [{"self": torch.ones(one)} for one in shapes])
        return len({call.key for call, _ in served})

    assert programs_for((3, 5, 7), (5, 7, 11), (2, 3, 4)) == 1
    assert programs_for((2051, 2, 2), (2, 2051, 2), (2, 2, 2051)) == 3
