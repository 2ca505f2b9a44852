"""What a failure says of itself, and the ways to run it again."""

import re
import subprocess

import pytest

from srgen.harness.toolchain import find_toolchain

SUM = """
extern "C" float instrumented_sum(const float* data, long count) {
  float sum = 0;
  for (long i = 0; i < count; ++i) sum += data[i];
  return sum;
}
"""


@pytest.fixture
def sin_with(harness, planted):
    def run(fault, *arguments):
        options = ("--ops", "sin.default", "--load", planted, *arguments)
        return harness("test", *options, SRGEN_FAULT=fault)

    return run


def test_a_mismatch_gives_its_largest_differences(harness, planted, write):
    row = write("row.yaml", "- {ops: sin.default, args: {self: 'tensor([0., 0.001, 1.5, -1.])'}}")
    options = ("--ops", "sin.default", "--case=base", "--overrides", row, "--load", planted)
    [failure] = harness("test", *options, SRGEN_FAULT="ones").op("sin")["failures"]
    assert re.fullmatch(
        r"out variants on, run 1 of 4: result: element \[0\] is 1, expected 0 \(4 of 4 differ\); "
        r"largest absolute difference 1.84147 at \[3\] \(1, expected -0.84147\d*\); "
        r"largest relative difference inf at \[0\] \(1, expected 0\); "
        r"tolerance atol=1e-05, rtol=1.3e-06",
        failure["message"],
    )


def test_a_stack_that_ran_out_is_shown(sin_with):
    done = sin_with("recursion", "--case=dtype=float64")
    [failure] = done.op("sin")["failures"]
    assert re.fullmatch(r"recurse at .*planted.cpp:\d+", failure["stack"][1])
    assert f"#1 {failure['stack'][1]}" in done.stdout


def test_an_instrumented_library_needs_only_to_be_loaded(sin_with, write, tmp_path):
    flags = ["-g", "-fsanitize=address", "-shared", "-fPIC", "-o", tmp_path / "sum.so"]
    subprocess.run([*find_toolchain().compiler, *flags, write("sum.cpp", SUM)], check=True)
    result = sin_with("instrumented_over_read", "--load", tmp_path / "sum.so").op("sin")
    [failure] = result["failures"]
    assert (failure["case"], result["cases"]["passed"] > 35) == ("dtype=float64", True)
    assert "heap-buffer-overflow, READ of size 4, 0 bytes" in failure["message"]
    assert any(re.fullmatch(r"instrumented_sum at .*sum.cpp:3", one) for one in failure["stack"])


def test_a_wrapper_has_no_time_limit_and_meets_no_known_crash(harness):
    op = "_log_softmax_backward_data"
    options = ("--ops", f"{op}.default", "--timeout=0.01", "--run-under", "env", "--verbose")
    done = harness("test", *options)
    assert (done.status, done.op(op)["cases"]["passed"] > 10) == (0, True)
    assert "left out under a checker, for the known fault" in done.stdout


@pytest.mark.parametrize(
    ("wrapper", "words"),
    [("no-such-tool -x", "finds no command"), ("'gdb", "cannot read"), ("true", "was not started")],
)
def test_a_wrapper_that_runs_nothing(harness, wrapper, words):
    done = harness("test", "--ops", "sin.default", "--run-under", wrapper)
    assert (done.status, words in done.stderr) == (2, True)
