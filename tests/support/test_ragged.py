"""Nested and jagged batches, on the installed torch."""

import pytest

FAMILIES = "sin,add.Tensor,sum.dim_IntList,select.int,matmul.default,bmm.default,linear.default"


def passed_cases(harness, op, layout):
    done = harness("test", "--ops", op, "--layout", layout, "--verbose")
    assert done.status == 0, done.stdout
    return {line.split()[1] for line in done.stdout.splitlines() if line.startswith("  passed")}


@pytest.mark.sweep
def test_every_strided_nested_case(harness):
    done = harness("test", "--layout", "nested")
    assert (done.status, done.report["layout"]) == (0, "nested"), done.stdout
    assert sum(op["cases"]["passed"] > 0 for op in done.report["ops"]) >= 100
    assert "eager rejects every ragged case" in done.op("tan")["reason"]
    assert "no ragged cases" in done.op("svd")["reason"]


def test_jagged_cases_of_each_family(harness):
    ops = (
        f"{FAMILIES},embedding.default,layer_norm,softmax.int,cat.default,transpose.int,sum.default"
    )
    done = harness("test", "--layout", "jagged", "--ops", ops)
    assert done.status == 0, done.stdout
    assert {op["op"] for op in done.report["ops"] if not op["cases"]["passed"]} == {
        "sin.out",
        "transpose.int",
    }
    assert {one["divergence"] for one in done.op("sum")["known"]} == {
        "jagged-reduction-reads-holes"
    }


def test_dimensions_are_swept_by_role(harness):
    assert passed_cases(harness, "sum.dim_IntList", "jagged") >= {
        "jagged=contiguous,rank=3,dim.dim=ragged:,arg.keepdim=False",
        "jagged=contiguous,rank=3,dim.dim=batch:ragged,arg.keepdim=True",
        "jagged=transposed,rank=4,dim.dim=last:,arg.keepdim=False",
        "jagged=holes,rank=3,dim.dim=inner:,arg.keepdim=True",
    }
    assert "nested=holes,rank=2,dim.dim=batch" in passed_cases(harness, "select.int", "nested")


def test_binary_ops_pair_in_both_orders(harness):
    assert passed_cases(harness, "mul.Tensor", "jagged") >= {
        f"jagged=contiguous,rank=3,broadcast.{name}={how}"
        for name in ("self", "other")
        for how in ("over_ragged", "lower_rank", "scalar")
    }


@pytest.mark.parametrize("layout", ["nested", "jagged"])
def test_a_wrong_kernel_fails_on_a_batch(harness, planted, layout):
    options = ("--case", f"{layout}=contiguous,dim.dim=batch", "--load", planted)
    done = harness("test", "--ops", "select.int", *options, SRGEN_FAULT="first_component")
    assert (done.status, done.report["layout"]) == (1, layout)
    assert list(done.failures("select.int").values()) == ["shape"]


def test_the_reference_is_independent_of_eagers_nested_kernel(harness, write):
    row = write("row.yaml", "- {ops: neg.default, nested: {dense_op: abs}}")
    done = harness("test", "--ops", "neg.default", "--layout", "nested", "--overrides", row)
    assert set(done.failures("neg").values()) == {"component_values"}


def test_a_jagged_result_that_cannot_be_taken_apart_is_eagers_fault(harness):
    case = "jagged=transposed,rank=3,dim.dim=inner"
    done = harness("test", "--layout", "jagged", "--ops", "stack.default", "--case", case)
    [known] = done.report["ops"][0]["known"]
    assert known["divergence"] == "jagged-stack-misplaces-ragged-dim"
    assert "eager's result cannot be read" in known["message"]
