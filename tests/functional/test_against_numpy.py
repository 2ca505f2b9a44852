"""The functional API, held to an oracle that shares no code with torch."""

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from srgen import functional as F

pytestmark = pytest.mark.parametrize("device", ["cpu", *["cuda"] * torch.cuda.is_available()])
quick = settings(max_examples=60)

DTYPES = st.sampled_from([np.float32, np.float64, np.int32, np.int64])


@st.composite
def tensors(draw, min_side=0):
    shape = draw(arrays.array_shapes(max_dims=4, min_side=min_side, max_side=5))
    array = draw(arrays.arrays(DTYPES, shape))
    return draw(st.sampled_from([array, array.T, array[::-1], array[..., ::2]]))


@st.composite
def cuts(draw):
    """An array, one of its axes, and places at which to cut that axis."""
    array = draw(tensors())
    axis = draw(st.integers(-array.ndim, array.ndim - 1))
    places = sorted(draw(st.lists(st.integers(0, array.shape[axis]), max_size=4)))
    return array, axis, places


def assert_same(actual, expected, device):
    assert actual.device.type == device
    np.testing.assert_array_equal(actual.cpu().numpy(), expected, strict=True)


def assert_same_parts(actual, expected, device):
    for part, wanted in zip(actual, expected, strict=True):
        assert_same(part, wanted, device)


@quick
@given(tensors())
def test_relu(device, array):
    assert_same(F.relu(array, device=device), np.maximum(array, 0), device)


@quick
@given(cuts())
def test_cat(device, cut):
    array, axis, places = cut
    parts = np.split(array, places, axis)
    assert_same(F.cat(parts, dim=axis, device=device), np.concatenate(parts, axis), device)


@quick
@given(tensors(min_side=1), st.data())
def test_stack(device, array, data):
    parts = [np.asarray(part) for part in array]
    axis = data.draw(st.integers(-array.ndim, array.ndim - 1))
    assert_same(F.stack(parts, axis, device=device), np.stack(parts, axis), device)


@quick
@given(cuts(), st.integers(1, 6))
def test_split_by_size(device, cut, size):
    array, axis, _ = cut
    expected = np.split(array, range(size, array.shape[axis], size), axis)
    assert_same_parts(F.split(array, size, axis, device=device), expected, device)


@quick
@given(cuts())
def test_split_by_a_list_of_sizes(device, cut):
    array, axis, places = cut
    sizes = list(np.diff([0, *places, array.shape[axis]]))
    expected = np.split(array, places, axis)
    assert_same_parts(F.split(array, sizes, axis, device=device), expected, device)


@quick
@given(cuts())
def test_split_by_a_tensor_of_indices(device, cut):
    array, axis, places = cut
    on_device = torch.tensor(array.copy(), device=device)  # the indices must stay on the CPU
    parts = F.tensor_split(on_device, np.array(places, np.int64), axis)
    assert_same_parts(parts, np.split(array, places, axis), device)


@quick
@given(cuts(), st.integers(1, 6))
def test_split_then_cat_is_the_identity(device, cut, size):
    array, axis, _ = cut
    assert_same(F.cat(F.split(array, size, axis, device=device), axis), array, device)
