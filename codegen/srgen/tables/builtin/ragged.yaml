# Ragged batches. An op with the pointwise tag needs no row here.

# Elementwise, but without the tag.
- ops: [abs, absolute, negative, fix, arccos, arccosh, arcsin, arcsinh, arctan, arctan2, arctanh,
        multiply, divide, subtract, floor_divide, greater, greater_equal, less, less_equal,
        not_equal, isclose, isreal, gelu, gelu_backward, log_sigmoid, hardswish, relu6, selu,
        special_expit, special_erf, special_erfc, special_erfinv, special_exp2, special_expm1,
        special_log1p, special_logit, special_sinc, special_ndtr, special_i0, special_round,
        special_gammaln, special_digamma]
  nested: components

- ops: [detach, alias, data, clone, contiguous, copy, _to_copy, to.dtype, to.device,
        to.dtype_layout, conj, _conj, resolve_conj, resolve_neg, real, zero, fill,
        empty_like, zeros_like, ones_like, full_like]
  nested: components

# These take only the dtype of `other`.
- ops: [to.other, type_as]
  nested:
    args:
      other: randn(dtype=float64)

# A batch and its components would draw different masks.
- ops: [dropout, native_dropout, alpha_dropout, feature_dropout, feature_alpha_dropout]
  nested:
    args:
      train: false

- ops: [softmax.int, _softmax, _safe_softmax, _softmax_backward_data, log_softmax.int,
        _log_softmax, special_softmax, special_log_softmax, cumsum, cumprod, unsqueeze, squeeze.dim,
        squeeze.dims, transpose.int, swapaxes, swapdims, stack, flatten.using_ints]
  nested: components

- ops: [sum, nansum, mean, prod, amax, amin, argmax, argmin, any, max.dim, max.default, min.dim,
        min.default, logsumexp, linalg_vector_norm]
  nested: reduction

- ops: [all]
  nested:
    reference: reduction
    args:
      self: rand(shape) > 0.1

- ops: [select.int, narrow.default, slice.Tensor, split.Tensor, split_with_sizes, unbind.int, cat,
        concat, concatenate, flip]
  nested: selection

# Strided batches take only equal chunks.
- ops: [chunk]
  nested:
    reference: selection
    args:
      self: randn(n, 2 * m, 2 * k)
      chunks: 2

# In batch_args, n is the number of components, and -1 keeps the ragged dimension.
- ops: [view.default, reshape, _unsafe_view]
  nested:
    args:
      self: randn(n, m, k)
      size: [n, m * k]
      shape: [n, m * k]
    batch_args:
      size: [n, -1, m * k]
      shape: [n, -1, m * k]

- ops: [expand, broadcast_to]
  nested:
    args:
      self: randn(n, 1, k)
      size: [-1, m, k]
    batch_args:
      size: [-1, -1, m, k]

- ops: [permute]
  dims: []
  nested:
    args:
      self: randn(n, m, k)
      dims: [0, 2, 1]
    batch_args:
      dims: [0, 1, 3, 2]

- ops: [matmul, linalg_matmul]
  nested:
    args:
      self: randn(n, m)
      other: randn(m, k)

- ops: [bmm.default]
  nested:
    dense_op: mm
    args:
      self: randn(n, m)
      mat2: randn(m, k)

- ops: [linear]
  nested:
    args:
      input: randn(shape)
      weight: randn(2, size(input)[-1])
      bias: randn(2)

- ops: [embedding]
  nested:
    args:
      weight: randn(10, 2)
      indices: randint(0, 10, shape)

- ops: [layer_norm, rms_norm]
  nested:
    args:
      input: randn(shape)
      normalized_shape: size(input)[-1:]
      weight: randn(normalized_shape)
      bias: randn(normalized_shape)
