"""Broken inputs: refusal, recovery, and what they must leave alone."""

import shlex

import pytest

FAMILIES = {
    "mm": "invalid.mat2=fewer_rows",
    "index_select": "invalid.index=too_high",
    "cumsum": "invalid.dim=past_last",
    "permute": "invalid.dims=fewer_items",
}


def are_all_invalid(cases):
    return all(case.startswith("invalid.") for case in cases)


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("fault", "kind", "run"),
    [
        ("accepts", "accepted", 1),
        ("accepts_later", "accepted", 3),
        ("no_recovery", "values", 2),
        ("no_recovery_later", "values", 4),
    ],
)
def test_only_broken_inputs_find_a_planted_fault(harness, planted, fault, kind, run):
    ops = ",".join(f"{op}.default" for op in FAMILIES)
    done = harness("test", "--ops", ops, "--load", planted, SRGEN_FAULT=fault)
    assert done.status == 1
    for op, case in FAMILIES.items():
        assert are_all_invalid(done.failures(op))
        [failure] = [one for one in done.op(op)["failures"] if one["case"] == case]
        assert failure["kind"] == kind
        assert f"run {run} of 4" in failure["message"]


def test_the_flag_reaches_the_other_ops_and_their_rerun_commands(harness, srgen):
    op = "_native_batch_norm_legit_no_training"
    usual = harness("test", "--ops", f"{op}.default")
    assert (usual.status, "invalid" in usual.op(op)["axes"]) == (0, False)
    done = harness("test", "--ops", f"{op}.default", "--invalid", "--no-known")
    assert done.failures(op)["invalid.running_var=empty"] == "eager_crash"
    command = shlex.split(done.op(op)["failures"][-1]["rerun"])
    assert "--invalid" in command
    assert srgen(*command[1:]).status == 1


def test_what_eager_accepts_is_rejected(harness):
    done = harness("test", "--ops", "sin.default", "--case", "invalid.self=longer", "--verbose")
    assert (done.status, done.op("sin")["cases"]["rejected"]) == (1, 1)
    assert "eager accepts these inputs" in done.stdout


def test_refusals_are_no_pass_for_an_op_that_is_always_wrong(harness, planted):
    done = harness("test", "--ops", "sin.default", "--load", planted, SRGEN_FAULT="always")
    assert "invalid" not in done.op("sin")["axes"]


def test_a_read_past_a_tensor_is_fatal_and_costs_one_case(harness, planted):
    done = harness("test", "--ops", "lax::element", "--load", planted, "--invalid")
    fatal = ("invalid.index=too_high", "invalid.index=max_int32")
    assert done.failures("lax::element") == dict.fromkeys(fatal, "eager_crash")


def test_another_device_must_refuse_as_the_cpu_does(harness, planted):
    options = ("--load", planted, "--invalid", "--device", "meta")
    done = harness("test", "--ops", "lax::checks_on_cpu", *options)
    assert done.failures("lax::checks_on_cpu") == {
        "invalid.count=zero": "cpu_refusal",
        "invalid.count=negative": "cpu_refusal",
    }


def test_a_dtype_argument_changes_between_runs(harness, planted):
    selection = ("--programs", "dtype_changes_for_to", "--ops", "to.dtype", "--case", "base")
    done = harness("test", *selection, "--load", planted, SRGEN_FAULT="keeps_first_dtype")
    assert done.op("to.dtype")["status"] == "passed"
    assert [one["kind"] for one in done.report["programs"][0]["failures"]] == ["dtype"]
