import math
import re
import shlex
import subprocess
import sys

import pytest
from hypothesis import find, given, settings

from srgen import strategies
from srgen.testing import WorkerError, open_worker


@pytest.fixture
def fuzz_sin(harness, planted):
    def run(fault, *arguments):
        options = ("--ops", "sin.default", "--examples", 3000, "--load", planted, *arguments)
        return harness("fuzz", *options, SRGEN_FAULT=fault)

    return run


def terms_of(case):
    return dict(term.split("=") for term in case.split(","))


def test_a_fault_that_needs_two_conditions_is_found_and_shrunk(
    fuzz_sin, harness, srgen, write, planted
):
    done = fuzz_sin("float64_and_stepped")
    [failure] = done.op("sin")["failures"]
    terms = terms_of(failure["case"])
    assert done.status == 1
    assert (terms.pop("dtype"), terms.pop("layout")) == ("float64", "stepped")
    assert math.prod(map(int, terms.pop("shape").split("x"))) <= 4
    assert not terms
    assert "fails too" in done.stdout

    fault = {"SRGEN_FAULT": "float64_and_stepped"}
    assert srgen(*shlex.split(failure["rerun"])[1:], **fault).status == 1
    row = write("row.yaml", re.search(r" +- ops: .*\n.*\n", done.stdout)[0])
    options = ("--ops", "sin.default", "--combinations", 0, "--overrides", row, "--load", planted)
    assert harness("test", *options, **fault).failures("sin") == {failure["case"]: "values"}
    assert harness("test", *options).status == 0


def test_a_fault_that_needs_a_sequence_of_runs_is_found(fuzz_sin):
    [failure] = fuzz_sin("after_shrinking").op("sin")["failures"]
    terms = terms_of(failure["case"])
    first, second = (terms.get(f"layout@{run}", terms.get("layout")) for run in (1, 2))
    assert second not in (None, first)
    assert "run 2 of 2" in failure["message"]


def test_a_crash_is_one_more_failure(fuzz_sin):
    done = fuzz_sin("segfault")
    assert (done.status, done.op("sin")["status"]) == (1, "crashed")
    assert done.failures("sin") == {"dtype=float64,shape=1": "crash"}
    assert "fails too" in done.stdout


def test_the_reproducer_of_a_real_fault_needs_only_torch(harness, build_dir):
    done = harness("fuzz", "--ops", "tanh.default", "--no-known")
    assert done.status == 1
    script = build_dir / "reproducers/repro_tanh.py"
    imported = re.findall(r"^(?:import|from) (\w+)", script.read_text(), re.MULTILINE)
    assert set(imported) - sys.stdlib_module_names == {"torch"}
    ran = subprocess.run([sys.executable, "-I", script], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout) == (1, "eager has run\n")
    assert "repro_tanh.py fails too" in done.stdout


def test_known_divergences_do_not_end_the_search_and_a_seed_repeats(harness):
    runs = [harness("fuzz", "--ops", "tanh.default", "--seed", seed) for seed in (1, 1, 2)]
    first, again, other = (done.op("tanh") for done in runs)
    assert (runs[0].status, first["status"]) == (0, "known")
    assert min(first["cases"]["known"], first["cases"]["passed"]) > 10
    assert first["known"] == again["known"] != other["known"]


def test_a_time_limit_and_another_device(harness):
    done = harness("fuzz", "--ops", "cos,miopen_rnn.default", "--time", 0.1, "--device", "meta")
    assert (done.status, done.op("miopen_rnn")["status"]) == (0, "skipped")
    assert any(op["cases"]["passed"] for op in done.report["ops"])


def test_a_failing_base_case_is_never_dropped(fuzz_sin):
    done = fuzz_sin("base_only", "--examples", 1)
    assert (done.status, done.failures("sin")) == (1, {"base": "values"})


def test_an_op_whose_every_draw_is_rejected_has_not_passed(harness, write):
    row = write("row.yaml", "- {ops: cos.default, undefined: {'shape=*': no size will do}}")
    done = harness("fuzz", "--ops", "cos.default", "--examples", 3, "--overrides", row)
    assert (done.status, done.op("cos")["status"]) == (1, "skipped")
    assert "every drawn case was rejected" in done.op("cos")["reason"]


@pytest.mark.parametrize(
    ("case", "status", "words"),
    [
        ("float64", 2, "not a case term"),
        ("order.self=0:0", 1, "eager rejects this regression case"),
    ],
)
def test_a_regression_case_that_cannot_run_is_reported(harness, write, case, status, words):
    row = write("row.yaml", f"- {{ops: sin.default, regressions: {case}}}")
    done = harness("test", "--ops", "sin.default", "--overrides", row)
    assert done.status == status
    assert words in done.stdout + done.stderr


def test_the_strategies_serve_a_users_own_test(build_dir):
    outcomes = []
    with open_worker(build_dir=build_dir) as worker:

        @settings(max_examples=50)
        @given(strategies.cases(worker.variations("atan2")))
        def check(case):
            outcomes.append(worker.check("atan2", case).outcome)

        check()
        for op, case, words in [
            ("atan2", "float64", "not a case term"),
            ("sinn", "base", "no test of sinn"),
        ]:
            with pytest.raises(WorkerError, match=words):
                worker.check(op, case)
        assert worker.check("atan2", "base").outcome == "passed"
    assert "passed" in outcomes
    assert "failed" not in outcomes


def test_dtypes_never_change_between_the_runs_of_a_case():
    variations = ["dtype=int8", "arg.dtype=int8", "layout=conj", "layout=neg", "shape=rank0"]
    assert find(strategies.cases(variations), lambda case: "layout@2" in case).count("=") == 3

    @given(strategies.cases(variations))
    def check(case):
        assert not re.search(r"dtype@|@\d=conj", case)

    check()
