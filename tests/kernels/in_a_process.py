"""Loads the kernel library as a user would, and holds models on Static Runtime against eager."""

import shutil
import sys

import pytest
import torch


def static(function):
    return torch._C._jit_to_static_module(torch.jit.script(function).graph)


def out_variants(function, *inputs):
    metrics = static(function).benchmark_individual_ops(list(inputs), {}, 1, 1)
    return metrics.out_nodes_count


def check(function, *runs):
    module = static(function)
    for inputs in runs:
        copies = [one.clone() if isinstance(one, torch.Tensor) else one for one in inputs]
        torch.testing.assert_close(module(*inputs), function(*copies))
        torch.testing.assert_close(inputs[0], copies[0])


def best(x, k: int):
    values, indices = torch.topk(x, k)
    return torch.alias_copy(values), indices


def joined(x, y):
    # The runtime builds this list once, since out variants produce all of its items.
    return torch.alias_copy(torch.hstack([torch.add(x, y), torch.add(y, y)]))


def unchanged(x):
    return torch.alias_copy(torch.conj_physical(x))  # eager returns a real x itself


def summed(x, dtype: torch.dtype):
    return torch.alias_copy(torch.nansum(x, dtype=dtype))


library = sys.argv[1]
small, large = torch.randn(3, 5), torch.randn(40, 9)
assert out_variants(unchanged, small) == 0
torch.ops.load_library(library)
assert out_variants(unchanged, small) == 1

check(best, (small, 2), (large, 7), (small, 1))
check(unchanged, (small,), (large,), (small,))
# The runtime's own kernels would keep the first run's dtype.
check(summed, (small, torch.float32), (small, torch.float32), (large, torch.float64))
doubles, ints = large.double(), small.long()
check(joined, (small, small), (large, large), (large, doubles), (ints, ints), (small, small))

for unmanageable in (small.to_sparse(), small.to("meta")):
    with pytest.raises(RuntimeError, match="aten::add gave a result that is not a strided CPU"):
        static(joined)(unmanageable, unmanageable)

torch.ops.load_library(shutil.copy(library, "a_second_copy.so"))
assert out_variants(unchanged, small) == 1
check(best, (small, 2), (large, 7))
