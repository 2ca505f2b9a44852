# `srgen upstream` leaves these out: the runtime ends the process if a name registers twice.

- ops: [abs, add, addmm, argmin, bmm, cat, clamp, clamp_min, clone, cumsum, detach, dim, div,
        expand_as, flatten, full, full_like, index, index_put, index_select, item, layer_norm,
        leaky_relu, linalg_norm, linear, log, logit, matmul, max, mean, mul, nan_to_num, narrow,
        narrow_copy, nonzero, norm, numel, ones, ones_like, permute, pow, relu, remainder, repeat,
        reshape, reshape_as, select, sigmoid, sign, size, slice, softmax, split, split_with_sizes,
        squeeze, stack, sub, sum, tanh, tensor_split, to, transpose, view, where, zeros]
  reason: PyTorch writes its kernels by hand

- ops: [all, any, fmod]
  reason: PyTorch reserves it for a hand-written kernel, though the wheels have none
