"""Ops written in Python. Each but the sound ones has one planted fault."""

import torch
from torch import Tensor
from torch.library import custom_op


def op(name, fake=torch.empty_like, mutates_args=()):
    def define(kernel):
        defined = custom_op(f"py::{name}", kernel, mutates_args=mutates_args)
        if fake:
            defined.register_fake(fake)
        return defined

    return define


@op("sound", fake=lambda x, factor=2.0: torch.empty_like(x * factor))
def sound(x: Tensor, factor: float = 2.0) -> Tensor:
    return x * factor


@op("sound_in_place", fake=None, mutates_args=["x"])
def sound_in_place(x: Tensor) -> None:
    x.add_(1)


@op("sound_but_picky", fake=lambda x: x.new_empty(x.shape))
def sound_but_picky(x: Tensor) -> Tensor:
    if x.dtype != torch.float32:
        raise ValueError("only float32")
    return x.contiguous().sin()


@op("fake_of_another_shape", fake=lambda x: torch.empty_like(x))
def fake_of_another_shape(x: Tensor) -> Tensor:
    return x.unsqueeze(0).clone()


@op("fake_of_another_dtype", fake=lambda x: torch.empty_like(x))
def fake_of_another_dtype(x: Tensor) -> Tensor:
    return x / 2  # of integers, it gives floats


@op("fake_of_other_strides", fake=lambda x: x.new_empty(x.shape))
def fake_of_other_strides(x: Tensor) -> Tensor:
    return x.clone()


@op("fake_that_reads_data", fake=lambda x: torch.empty_like(x if x.any() else x.flatten()))
def fake_that_reads_data(x: Tensor) -> Tensor:
    return x.clone()


@op("without_a_fake", fake=None)
def without_a_fake(x: Tensor) -> Tensor:
    return x.clone()


@op("ignores_strides", fake=lambda x: x.new_empty(x.shape))
def ignores_strides(x: Tensor) -> Tensor:
    if 0 in x.stride():
        x = x.contiguous()
    return x.as_strided([x.numel()], [1]).clone().view(x.shape)


@op("writes_unannounced")
def writes_unannounced(x: Tensor) -> Tensor:
    return x.add_(1).clone()


library = torch.library.Library("py", "FRAGMENT")
library.define("returns_its_input(Tensor x) -> Tensor")
library.impl("returns_its_input", lambda x: x, "CompositeExplicitAutograd")
