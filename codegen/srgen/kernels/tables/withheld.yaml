# Kernels that fail srgen's tests, and so are not offered. Remove a row to see its failures:
#   srgen test --kernels --ops OP

- ops: [_compute_linear_combination.default, _int_mm.default, binary_cross_entropy.default,
        binary_cross_entropy_backward.default, normal.Tensor_float]
  reason: its out= form does not resize an empty buffer

- ops: [native_batch_norm.default, _native_batch_norm_legit.no_stats]
  reason: its out= form gives wrong values for an input that is not contiguous

- ops: [fft_ihfft2.default, fft_ihfftn.default]
  reason: with one dimension to transform, its out= form leaves the buffer alone

- ops: [empty.memory_format]
  reason: its out= form refuses a memory format

- ops: [hspmm.default, mkldnn_adaptive_avg_pool2d.default, sparse_sampled_addmm.default,
        sspaddmm.default]
  reason: its result is sparse or oneDNN, and the runtime needs a tensor with storage
