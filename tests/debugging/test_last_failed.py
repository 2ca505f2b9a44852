"""`--last-failed` forgets a failure only when that very case has passed."""

import json
from collections import Counter

import pytest

from srgen.harness.open_failures import REMEMBERED, OpenFailures, outcomes_of
from srgen.harness.results import CaseResult, OpResult, Status

USUAL = dict.fromkeys(REMEMBERED) | {"seed": 0, "device": "cpu", "layout": "strided"}
CASE = "dtype=float64"


@pytest.fixture(autouse=True)
def record(build_dir):
    """Other tests fail in this folder too."""
    path = build_dir / "last-failed/failures.json"
    path.unlink(missing_ok=True)
    return path


def test_it_reruns_with_the_same_options_until_the_case_passes(harness, planted):
    def again(*options, **fault):
        return harness("test", "--last-failed", *options, **fault)

    options = ("--ops", "sin,cos", "--load", planted, "--seed", 7, "--case", CASE)
    assert harness("test", *options, SRGEN_FAULT="float64").status == 1
    other = again("--case=base", SRGEN_FAULT="float64")
    assert (other.status, f"sin.default {CASE}" in other.stderr) == (0, True)
    still = again(SRGEN_FAULT="float64")
    assert ([op["op"] for op in still.report["ops"]], still.report["seed"]) == (["sin"], 7)
    assert (still.status, still.failures("sin")) == (1, {CASE: "values"})
    mended = again()
    assert (mended.status, mended.op("sin")["cases"]["passed"]) == (0, 1)
    last = again()
    assert (last.status, last.stdout) == (0, "Nothing failed last time.\n")


def test_a_pair_is_run_by_name_and_a_case_that_is_gone_stays_red(harness, record):
    pair = f"{CASE},shape=2x2"  # which no draw has
    options = USUAL | {"combinations": 0, "timeout": 20, "max_bytes": "64M"}
    record.parent.mkdir(parents=True, exist_ok=True)
    failed = {"sin.default": [pair, "case=gone"]}
    record.write_text(json.dumps({"runs": [{"options": options, "failed": failed}]}))
    done = harness("test", "--last-failed")
    assert pair in done.op("sin")["passed_cases"].split()
    assert (done.status, "failed with: sin.default case=gone;" in done.stdout) == (1, True)


def sin(status, outcome=None, case=CASE, kind="values"):
    cases = (CaseResult(case, outcome, kind, "", "", ""),) if outcome else ()
    return OpResult("sin", status, counts=Counter(one.outcome for one in cases), cases=cases)


FAILED, PASSED = sin(Status.FAILED, "failed"), sin(Status.PASSED, "passed")
KNOWN, CRASHED = sin(Status.KNOWN, "known"), sin(Status.CRASHED)


@pytest.mark.parametrize(
    ("first", "then", "changes", "is_cleared"),
    [
        (FAILED, PASSED, {}, True),
        (FAILED, PASSED, {"case": CASE, "timeout": 60, "no_known": True}, True),
        (FAILED, PASSED, {"seed": 1}, False),
        (FAILED, PASSED, {"device": "meta"}, False),
        (FAILED, PASSED, {"load": ["other.so"]}, False),
        (FAILED, sin(Status.PASSED, "passed", "nested=contiguous"), {"layout": "nested"}, False),
        (FAILED, sin(Status.PASSED, "rejected"), {}, False),
        (FAILED, sin(Status.SKIPPED), {}, False),  # as in an interrupted run
        (FAILED, KNOWN, {}, True),
        (FAILED, KNOWN, {"known": ["other.yaml"]}, False),
        (CRASHED, PASSED, {}, True),
        (CRASHED, PASSED, {"case": CASE}, False),
        (sin(Status.FAILED, "failed", kind="unexpected_pass"), PASSED, {"case": CASE}, False),
    ],
)
def test_what_clears_a_failure(first, then, changes, is_cleared):
    failures = OpenFailures()
    failures.note(USUAL, {"sin": outcomes_of(first, None, is_unmet=False)})
    failures.note(USUAL, {"cos": outcomes_of(PASSED, None, is_unmet=False)})  # another shard
    assert failures.runs
    failures.note(USUAL | changes, {"sin": outcomes_of(then, changes.get("case"), is_unmet=False)})
    assert (not failures.runs) == is_cleared


@pytest.mark.parametrize(
    ("flags", "words"), [([], "finds no earlier run"), (["--ops=sin"], "chooses the ops")]
)
def test_with_nothing_to_go_by(srgen, flags, words):
    done = srgen("test", "--last-failed", *flags)
    assert (done.status, words in done.stderr) == (2, True)
