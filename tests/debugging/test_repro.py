"""A case's script ends as the case does under --no-known."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from srgen.driver.reproducing import saved_subject
from srgen.driver.setup import Setup
from srgen.driver.sources import Sources
from srgen.fuzz.worker import start_worker
from srgen.harness.run import RunOptions
from srgen.repro.script import render_script
from srgen.repro.trying import is_alike

OPTIONS = RunOptions(use_known=False)
# From each family, an op and a case: first those that pass, then those that fail.
PASSING = """
clamp_min.out values=ties
adaptive_max_pool2d.out buffer.out=exact
is_contiguous shape=one_m
_add_relu_.Tensor layout.self=stepped
bmm.out layout=neg
complex broadcast.imag=size_one
_foreach_rsqrt_ shape=one_m
_autocast_to_full_precision dtype=int8
_native_batch_norm_legit_no_training layout=stepped
nuclear_norm.out shape=empty_first
linalg_eigh.eigvals buffer.eigvecs=reshaped
q_per_channel_axis shape=empty_k
unsafe_split_with_sizes shape=rank5
sparse_sampled_addmm.out layout=offset
unbind.int shape=empty_m
_convolution.deprecated layout=neg
_convert_indices_from_csr_to_coo layout.col_indices=offset,shape=wide
soft_margin_loss_backward arg.reduction=2
_scaled_dot_product_attention_math shape=empty_first,arg.dropout_p=0.25
_thnn_differentiable_lstm_cell_backward layout.grad_cy=neg
blackman_window shape=empty_k
var.correction_out layout=transposed
randint.low_generator shape=square
ones_like dtype=int64
_embedding_bag values=zeros
_grid_sampler_2d_cpu_fallback_backward layout.input=channels_last
searchsorted.Scalar_out arg.right=True
scatter_add.out shape=empty_n
isposinf values=nan
_nested_tensor_softmax_with_shape dtype.self=float64
to_mkldnn_backward base
reflection_pad1d_backward layout.grad_output=neg,layout.self=expanded
fbgemm_pack_gemm_matrix_fp16 base
quantile.scalar arg.dim=2
mm invalid.self=higher_rank
program:permute_round_softmax shape=one_m
"""
FAILING = """
div.Tensor dtype.other=float64
adaptive_avg_pool2d.out layout.out=transposed
hardsigmoid_backward layout=neg
_addmm_activation layout.mat2=neg
polar layout=neg
_foreach_atan_ graph=lists
clone layout=channels_last_slice
_native_batch_norm_legit.out layout=stepped
linalg_norm.ord_str case=whole_matrix
ormqr layout.input2=neg
triu layout=neg
_sparse_sum.dim_dtype values=nan
thnn_conv2d.out layout.out=transposed
_sparse_coo_tensor_with_dims arg.pin_memory=True
multilabel_margin_loss_backward.grad_input same.grad_input=self
_scaled_dot_product_flash_attention_for_cpu_backward shape=empty_between
fft_ihfft2.out arg.dim=2:
std.correction_out layout.out=expanded
normal.float_Tensor_out same.out=std
range.out_ buffer.out=reshaped
embedding_backward arg.sparse=True
_upsample_bilinear2d_aa.out layout.out=column_major
histc layout=neg
where.self dtype.other=complex64
ge.Scalar layout=neg
_nested_compute_contiguous_strides_offsets shape=empty_n
reflection_pad3d.out layout.out=column_major
program:dict_lookups_by_a_variable layout=neg
"""
SAMPLE = [
    (*line.split(), outcome)
    for lines, outcome in [(PASSING, "passed"), (FAILING, "failed")]
    for line in lines.strip().splitlines()
]


@pytest.fixture(scope="module")
def subject_of(build_dir):
    setup = Setup(Sources((), (), (), strict=True), OPTIONS, build_dir, None, None, quiet=True)
    plan = setup.plan()
    with setup.workspace(plan) as workspace:
        command = workspace.test_command(OPTIONS)
    with start_worker(command, OPTIONS) as worker:
        yield lambda op, case: saved_subject(worker, plan, op, case, OPTIONS)


@pytest.fixture(scope="module")
def ending_of(tmp_path_factory):
    path = tmp_path_factory.mktemp("scripts") / "repro.py"
    command = [sys.executable, Path(__file__).with_name("fork_server.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as server:

        def run(script):
            path.write_text(script)
            print(path, file=server.stdin, flush=True)
            return json.loads(server.stdout.readline())

        yield run


@pytest.mark.sampled(2)
@pytest.mark.parametrize(("op", "case", "outcome"), SAMPLE)
def test_a_script_agrees(subject_of, ending_of, op, case, outcome):
    subject = subject_of(op, case)
    assert subject.verdict.outcome == outcome
    script = render_script(subject)
    assert not re.search(r"^(import|from) srgen", script, re.MULTILINE)
    status, output = ending_of(script)
    assert (status == 0) == (outcome == "passed"), output
    assert is_alike(status, output, subject.verdict), output


def test_the_command_gives_a_program_its_script(srgen, build_dir, ending_of):
    done = srgen("repro", "--programs", "permute_round_softmax", "--build-dir", build_dir)
    assert (done.status, ending_of(done.stdout)[0]) == (0, 0)


@pytest.mark.sweep
def test_what_python_cannot_show_comes_as_cpp(srgen, build_dir):
    done = srgen("repro", "bmm", "--case", "invalid.self=shorter", "--build-dir", build_dir)
    assert (done.status, "the script holds C++" in done.stderr) == (0, True)
    assert "options.manage_output_tensors" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [([], "name one op"), (["div"], "means several"), (["sin", "--case=values=bogus"], "bogus")],
)
def test_a_request_for_no_one_case(srgen, arguments, words):
    done = srgen("repro", *arguments)
    assert (done.status, done.stdout, words in done.stderr) == (2, "", True)
