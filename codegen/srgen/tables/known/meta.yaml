# Where eager on the meta device differs from eager on the CPU.

- id: meta-differs-from-cpu
  cause: The meta and CPU kernels work out the result's shape or dtype by different rules.
  devices: [meta]
  where:
    - ops: [_add_relu_.Tensor]
      cases: [dtype.other=float64]
      kinds: [cpu_dtype]
    - ops: [mish_backward.default]
      cases: [dtype.grad_output=float64, dtype.self=float16]
      kinds: [cpu_dtype]
    - ops: [cumprod_backward.default]
      cases: ["dtype=*int*"]
      kinds: [cpu_dtype]
      torch: "<2.13" # later releases reject the op on meta
    - ops: [addbmm_.default]
      cases: ["case=*_self"]
      kinds: [cpu_shape]
    - ops: [isin.Scalar_Tensor, isin.Scalar_Tensor_out]
      cases: ["*"]
      kinds: [cpu_shape]
    - ops: [pixel_unshuffle.default]
      cases: ["shape=empty_*"]
      kinds: [cpu_shape]

- id: meta-sparse-has-no-elements
  cause: A sparse tensor that is moved to the meta device keeps none of its specified elements.
  devices: [meta]
  cases: ["*"]
  where:
    - ops: [
        _indices.default, _values.default, col_indices.default, col_indices_copy.default,
        indices.default, row_indices.default, row_indices_copy.default, values.default,
        values_copy.default,
      ]
      kinds: [cpu_shape]
    - ops: [_nnz.default, is_coalesced.default]
      kinds: [cpu_values]

- id: stack-out-concatenates
  cause: Off the CPU, the out= form concatenates its tensors without adding a dimension.
  devices: [meta]
  ops: [_stack.out]
  cases: ["*"]
  kinds: [out_shape]
