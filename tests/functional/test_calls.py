import os
import subprocess
import sys

import numpy as np
import pytest
import torch
from torch.testing import assert_close

from srgen import functional as F

X = torch.tensor([[3.0, -1.0, 2.0], [0.5, 4.0, -6.0]])


@pytest.mark.parametrize(
    ("function", "arguments", "keywords", "overload"),
    [
        (F.div, (X, X), {}, "div.Tensor"),
        (F.div, (X, 2), {}, "div.Scalar"),
        (F.div, (X, X), {"rounding_mode": "floor"}, "div.Tensor_mode"),
        (F.div.Tensor_mode, (X, X), {"rounding_mode": None}, "div.Tensor_mode"),
        (F.std, (X, 1), {}, "std.dim"),
        (F.std, (X, False), {}, "std"),
        (F.sum, (X,), {"dtype": torch.float32}, "sum"),
        (F.tensor_split, (X, torch.tensor([2])), {}, "tensor_split.tensor_indices_or_sections"),
        (F.index, (X, [None, torch.tensor([1])]), {}, "index.Tensor"),
    ],
)
def test_the_arguments_choose_the_overload(function, arguments, keywords, overload):
    run = function.run(*arguments, **keywords)
    name, _, suffix = overload.partition(".")
    eager = getattr(getattr(torch.ops.aten, name), suffix or "default")
    assert run.overload == overload
    assert_close(run.result, eager(*arguments, **keywords))


def test_outputs_by_position_and_by_name():
    top = F.topk(X, 2)
    assert top.values is top[0]
    assert top.indices.tolist() == [[0, 2], [1, 0]]


def test_a_misfit_lists_the_signatures():
    with pytest.raises(TypeError) as error:
        F.div(X, "two")
    assert "aten::div.Scalar(Tensor self, Scalar other)" in str(error.value)
    assert "'other' cannot be str" in str(error.value)


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(AttributeError, match="did you mean 'relu'"):
        F.rellu(X)
    with pytest.raises(AttributeError, match="did you mean 'Tensor_mode'"):
        F.div.tensor_mode(X, X)


@pytest.mark.parametrize(
    ("options", "kernel"),
    [
        (F.Options(), "out"),
        (F.Options(manage_output_tensors=True), "out"),
        (F.Options(optimize_memory=False), "out"),
        (F.Options(enable_out_variant=False), "fallback"),
    ],
)
def test_the_options_reach_the_runtime(options, kernel):
    run = F.sin.run(X, options=options)
    assert run.kernel == kernel
    assert_close(run.result, X.sin())


def test_the_result_comes_from_a_warmed_run():
    """argmin's kernel takes the last of equal minima, but only once it reuses its buffer."""
    ties = torch.zeros(3, 2)
    assert F.argmin(ties, 0, options=F.Options(warmups=0)).tolist() == [0, 0]
    assert F.argmin(ties, 0).tolist() == [2, 2]


def test_warming_up_leaves_no_trace():
    array = np.zeros(3)
    F.add_(array, 1)
    assert array.tolist() == [1, 1, 1]
    torch.manual_seed(5)
    drawn = F.rand([3]), F.rand([3], generator=torch.Generator().manual_seed(6))
    torch.manual_seed(5)
    assert_close(drawn, (torch.rand(3), torch.rand(3, generator=torch.Generator().manual_seed(6))))


@pytest.mark.parametrize(
    "array", [np.arange(3.0)[::-1], np.arange(3, dtype=">f8"), np.broadcast_to(2.0, 3)]
)
def test_arrays_that_torch_cannot_share_are_copied(array):
    assert F.neg(array).tolist() == (-array).tolist()


def test_another_device_runs_without_out_variants():
    run = F.sin.run(X, device="meta")
    assert (run.result.device.type, run.result.shape, run.kernel) == ("meta", X.shape, "fallback")
    assert F.ones([2], device="meta").is_meta
    with pytest.raises(ValueError, match="only on the CPU"):
        F.sin(X, device="meta", options=F.Options(enable_out_variant=True))


@pytest.mark.parametrize("layout", [torch.strided, torch.jagged])
def test_ragged_batches_run_without_out_variants(layout):
    batch = torch.nested.nested_tensor([X, X[:1]], layout=layout)
    assert_close(F.relu(batch).unbind(), (X.relu(), X[:1].relu()))
    with pytest.raises((RuntimeError, NotImplementedError)):
        F.relu(batch, options=F.Options(enable_out_variant=True))


def test_a_loaded_kernel_and_a_custom_op_run(planted):
    script = f"""
import torch
from srgen import functional as F
torch.ops.load_library({str(planted)!r})
one = torch.ones(1)
print(round((F.sin(one) / one.sin()).item(), 3), F.op("demo::scale")(one, 3).item())
"""
    environment = os.environ | {"SRGEN_FAULT": "always"}
    assert subprocess.check_output([sys.executable, "-c", script], env=environment) == b"2.0 3.0\n"
