"""An entry that excuses eager's precision leaves each dtype of its ops tested."""

from collections import defaultdict

import pytest

from srgen.tables.loader import load_tables

# Every half-precision call has these faults, so no cure can keep the dtype.
HIDE_HALF_PRECISION = {"matrix-exp-of-half-is-nan", "fused-sgd-half-vector-loop"}


def ops_by_cause():
    causes = defaultdict(set)
    for fault in load_tables().divergences:
        if "precision_values" in fault.kinds and fault.id not in HIDE_HALF_PRECISION:
            causes[fault.id].update(one.text for one in fault.ops if "::" not in one.text)
    return {cause: ops for cause, ops in causes.items() if ops}


@pytest.mark.parametrize(
    ("op", "case"),
    [
        ("bucketize.Scalar", "dtype=uint8,arg.self=-2"),
        ("index_reduce", "dtype=int8,values=wide"),
        ("rnn_relu_cell", "dtype=int32"),
        ("cosine_embedding_loss", "dtype=float16"),
        ("grid_sampler_2d_backward", "dtype=bfloat16,shape=long"),
        ("fractional_max_pool2d", "dtype=float16,shape=long"),
    ],
)
def test_a_gross_fault_is_caught_in_a_case_that_an_entry_covers(with_fault, op, case):
    assert with_fault(None, [op], "--case", case).status == 0
    assert with_fault("gross", [op], "--case", case).failures(op) == {case: "precision_values"}


@pytest.mark.sweep
@pytest.mark.parametrize(("cause", "patterns"), ops_by_cause().items(), ids=ops_by_cause())
def test_no_entry_hides_a_gross_fault_in_a_whole_dtype(harness, with_fault, cause, patterns):
    listed = harness("test", "--ops", ",".join(patterns), "--case", "base").report["ops"]
    done = with_fault("gross", [op["op"] for op in listed], "--combinations", 0)
    hidden = [
        (op["op"], one["case"])
        for op in done.report["ops"]
        for one in op["known"]
        if (one["divergence"], one["kind"]) == (cause, "precision_values")
        if one["case"].partition("=")[0] in ("base", "dtype") and "," not in one["case"]
    ]
    assert hidden == []
