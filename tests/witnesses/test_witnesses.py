"""The runtime calls eager's own kernel for these ops, so only a witness can see a fault in it."""

import shlex
import subprocess
import sys

import pytest

FUNCTIONAL = ["flip", "amax", "var.correction", "linalg_vector_norm", "reflection_pad2d"]
OTHER_FORMS = ["hardswish_", "cumsum_", "tril_", "addmm_", "_foreach_sin"]


@pytest.mark.parametrize(
    ("fault", "ops", "case", "kind"),
    [
        ("permuted", FUNCTIONAL, "layout=transposed", "layout_values"),
        ("float32", FUNCTIONAL, "base", "precision_values"),
        ("int32", ["flip", "amax"], "dtype=int32", "precision_values"),
        ("threads", FUNCTIONAL, "shape=large", "threads_values"),
        ("always", OTHER_FORMS, "base", "form_values"),
        ("meta_shape", ["amax", "linalg_vector_norm", "all.dim"], "base", "meta_mismatch"),
        ("meta_strides", ["amax", "all.dim"], "base", "meta_strides"),
        ("refuses_offsets", FUNCTIONAL, "layout=offset", "layout_refusal"),
        ("refuses_large", ["flip", "amax"], "shape=large", "size_refusal"),
        # Behind the slack of half precision, the conditioning of a sum, and the excuse of range.
        ("float16", FUNCTIONAL, "dtype=float16", "precision_values"),
        ("last_element", ["var.correction", "linalg_vector_norm"], "shape=odd", "precision_values"),
        ("last_element", ["var.correction", "linalg_vector_norm"], "base", "precision_values"),
        ("zeros", ["var.correction", "std.correction"], "layout=expanded", "precision_values"),
        ("largest", ["flip", "amax"], "values=extreme", "precision_values"),
        # Behind the rounding modes, and an integer that wraps.
        ("unstable", [*FUNCTIONAL, "special_airy_ai"], "base", "precision_values"),
        ("overflow", ["var.correction", "upsample_bilinear2d"], "base", "precision_values"),
        ("last_element", ["upsample_bilinear2d"], "shape=long,values=wide", "precision_values"),
        ("int32", ["rsub.Scalar"], "dtype=int32,values=extreme", "precision_values"),
        # Behind small integers that may wrap inside the op, and a few integers at a jump.
        ("gross", ["fft_rfft", "logsumexp", "einsum"], "dtype=uint8", "precision_values"),
        ("gross", ["bucketize.Tensor", "less.Tensor"], "dtype=bfloat16", "precision_values"),
    ],
)
def test_a_fault_of_eager_is_caught_by_its_witness(with_fault, fault, ops, case, kind):
    done = with_fault(fault, ops, "--case", case)
    assert {op: done.failures(op) for op in ops} == {op: {case: kind} for op in ops}


@pytest.mark.parametrize(
    ("op", "case", "seed"),
    [
        ("gradient.tensorarrayint", "dtype=bfloat16,layout=expanded", 0),  # equal terms cancel
        ("trapezoid.x", "dtype=uint8,values=ties", 0),  # a difference wraps
        ("rnn_tanh_cell", "dtype=int8,values=ties", 0),  # a sum of small products wraps
        ("upsample_bilinear2d.vec", "shape=long,values=wide", 801),  # a coordinate rounds
        ("_scaled_dot_product_attention_math", "dtype.query=int64", 713),  # 0.9999999 is truncated
        ("cov", "shape=ones", 707),  # 0 / 0, where either may be off by an ulp
        ("nll_loss", "values=extreme,arg.self=choice1", 801),  # x * w / w moves no value
    ],
)
def test_what_is_lost_inside_a_sound_kernel_raises_no_alarm(with_fault, op, case, seed):
    done = with_fault(None, [op], "--case", case, "--seed", seed, "--no-known")
    assert (done.status, done.op(op)["status"]) == (0, "passed")


def test_a_nan_that_both_layouts_give_is_not_blamed_on_the_layout(with_fault):
    case = "dtype=complex64,shape=long"  # elsewhere they differ, by rounding
    done = with_fault(None, ["lstm.input"], "--case", case, "--seed", 705, "--no-known")
    assert done.failures("lstm.input") == {case: "precision_values"}


def test_without_witnesses_such_a_fault_passes(with_fault):
    assert with_fault("float32", FUNCTIONAL, "--case", "base", "--no-witnesses").status == 0


def test_a_third_computation_says_which_is_wrong(with_fault):
    [failure] = with_fault("threads", ["flip"], "--case", "shape=large").op("flip")["failures"]
    assert "the result on two threads against the one on one thread: " in failure["message"]
    assert failure["owner"] == "eager"
    assert "wider dtype" not in failure["message"]  # which has the fault too

    def message_with(fault):
        return with_fault(fault, ["cumsum_"], "--case", "base").op("cumsum_")["failures"][0][
            "message"
        ]

    assert message_with("float32").endswith("the two agree, which shows that its result is wrong")
    assert "its result against cumsum's" in message_with("always")


def test_each_result_says_what_it_was_compared_with(with_fault):
    done = with_fault(None, ["amax", "amax.out", "rand_like"])
    assert done.status == 0
    assert done.op("amax")["witnesses"].keys() == {"layout", "precision", "threads", "meta"}
    assert done.op("amax.out")["witnesses"].keys() == {"form"}
    assert done.op("rand_like")["left_out"]["precision"] == "it draws random numbers"
    assert "a witness confirms: 2 (" in done.stdout
    assert "Nothing independent confirms the values of 1: rand_like" in done.stdout


def test_a_row_leaves_out_one_witness_with_its_reason(with_fault, write):
    rows = write("rows.yaml", "- {ops: flip, rightly_differs: {precision: it rounds on purpose}}")
    done = with_fault("float32", ["flip"], "--case", "base", "--overrides", rows)
    assert (done.status, done.op("flip")["left_out"]["precision"]) == (0, "it rounds on purpose")
    done = with_fault("permuted", ["flip"], "--case", "layout=transposed", "--overrides", rows)
    assert done.status == 1


def test_a_misspelt_witness_is_refused(srgen, write):
    rows = write("rows.yaml", "- {ops: flip, rightly_differs: {precison: why}}")
    done = srgen("explain", "flip", "--overrides", rows)
    assert (done.status, "did you mean 'precision'" in done.stderr) == (2, True)


def test_the_fuzzer_hears_the_witnesses(with_fault):
    done = with_fault("float32", ["flip"], "--examples", 30, command="fuzz")
    assert [one["kind"] for one in done.op("flip")["failures"]] == ["precision_values"]


@pytest.mark.parametrize(
    ("fault", "op", "case"),
    [
        ("permuted", "flip", "layout=transposed"),
        pytest.param("float32", "amax", "base", marks=pytest.mark.sweep),
        pytest.param("always", "cumsum_", "base", marks=pytest.mark.sweep),
        pytest.param("threads", "flip", "shape=large", marks=pytest.mark.sweep),
        pytest.param("always", "_foreach_sin", "base", marks=pytest.mark.sweep),
    ],
)
def test_a_script_shows_what_a_witness_found(srgen, build_dir, faulty_eager, fault, op, case):
    options = ("--case", case, "--load", faulty_eager, "--build-dir", build_dir)
    done = srgen("repro", f"{op}.default", *options, SRGEN_FAULT=fault, SRGEN_FAULT_OPS=op)
    assert (done.status, "neither Python nor C++" in done.stdout) == (0, False), done.stderr
    assert "It failed when this was written" in done.stdout
    assert (
        subprocess.run([sys.executable], input=done.stdout, text=True).returncode == 0
    )  # no fault


@pytest.mark.parametrize(
    ("op", "case", "options", "kind"),
    [
        ("hardtanh_backward", "values=nan", "", "layout_values"),
        (
            "_adaptive_avg_pool3d",
            "dtype=bfloat16,shape=long,values=positive",
            "",
            "precision_values",
        ),
        (
            "div.Tensor_mode",
            "dtype=int64,values=extreme,arg.rounding_mode=trunc",
            "",
            "eager_crash",
        ),
        ("div_.Tensor", "overlap.self=column", "", "form_values"),
        ("copysign.Tensor", "layout.self=transposed", "--device meta", "meta_strides"),
    ],
)
def test_general_means_find_the_public_reports(harness, op, case, options, kind):
    name = op if "." in op else f"{op}.default"
    done = harness("test", "--no-known", "--ops", name, *shlex.split(options))
    assert done.failures(op)[case] == kind
