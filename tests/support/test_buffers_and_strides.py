"""The kinds of out= buffer, the strides of results, and indices of two widths in one call."""

import pytest

FAMILIES = ("sin.out", "amax.out", "mm.out", "tril.out")


@pytest.fixture
def with_buffer_fault(harness, planted):
    def run(fault, *arguments):
        options = ("--ops", ",".join(FAMILIES), "--load", planted, "--no-known")
        return harness("test", *options, *arguments, SRGEN_BUFFER_FAULT=fault)

    return run


def test_general_buffers_find_the_reported_faults(harness):
    done = harness("test", "--no-known", "--ops", "_softmax.out,aminmax.out,bmm.out,add.out")
    assert done.failures("_softmax.out")["layout.out=stepped"] == "out_values"
    assert done.failures("aminmax.out") == {"same.max=min": "out_values"}
    assert done.failures("bmm.out")["same.out=self,shape=square"] == "out_values"
    assert done.failures("add.out") == {}
    passed = set(done.op("add.out")["passed_cases"].split())
    assert passed >= {f"buffer.out={one}" for one in ("exact", "smaller", "larger", "reshaped")}
    assert passed >= {"dtype.out=float64", "layout.out=transposed", "same.out=other"}
    assert passed.isdisjoint({"dtype.out=int64", "layout.out=expanded"})


def test_pythons_meta_kernels_are_held_to_the_cpus_refusals(harness):
    done = harness("test", "--no-known", "--device", "meta", "--ops", "amax.out,amax.default")
    assert done.failures("amax.out")["dtype.out=float64"] == "out_refusal"
    assert "meta in Python accepts" in done.op("amax.out")["failures"][0]["message"]
    assert done.op("amax")["status"] == "passed"


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("fault", "case", "device", "kind"),
    [
        ("clears_gaps", "layout.out=stepped", "cpu", "out_gaps"),
        ("clears_gaps", "layout.out=offset", "cpu", "out_gaps"),
        ("restrides", "layout.out=transposed", "cpu", "out_strides"),
        ("takes_any_dtype", "dtype.out=int64", "meta", "out_refusal"),
    ],
)
def test_a_planted_fault_in_an_out_form(with_buffer_fault, fault, case, device, kind):
    done = with_buffer_fault(fault, "--case", case, "--device", device)
    assert [done.failures(op) for op in FAMILIES] == [{case: kind}] * len(FAMILIES)


def test_a_buffers_own_elements_are_no_gap(with_buffer_fault):
    assert with_buffer_fault("clears_gaps", "--case", "layout.out=transposed").status == 0


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("fault", "op", "case", "device"),
    [
        ("transposes_sin", "sin.default", "base", "cpu"),
        ("transposes_cumsum", "cumsum.default", "base", "cpu"),
        ("transposes_mm", "mm.default", "base", "cpu"),
        ("ignores_format", "ones_like.default", "arg.memory_format=channels_last", "cpu"),
        (
            "first_component",
            "select.int",
            "base",
            "meta",
        ),  # only the offset shows there
    ],
)
def test_right_values_with_wrong_strides(harness, planted, fault, op, case, device):
    options = ("--ops", op, "--load", planted)
    done = harness("test", *options, "--case", case, "--device", device, SRGEN_FAULT=fault)
    assert [one["kind"] for one in done.report["ops"][0]["failures"]] == ["strides"]


def test_index_widths_are_mixed_within_a_call(harness, planted):
    options = ("--ops", "index.Tensor,embedding_bag.default", "--combinations", 0)
    done = harness("test", *options, "--load", planted, SRGEN_FAULT="mixed_widths")
    assert set(done.failures("index.Tensor")) == {"index.indices.0=int32", "index.indices.1=int32"}
    assert "index.indices=int32" in done.op("embedding_bag")["passed_cases"].split()


def test_only_an_out_argument_has_a_buffer(harness):
    done = harness("test", "--ops", "sin.out", "--case", "buffer.self=larger")
    assert done.status == 2
    assert "self is no out= argument" in done.stderr
