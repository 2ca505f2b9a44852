# Faults in single kernels of the runtime's own. The lazy bits have a file to themselves.

- id: output-dtype-from-first-input
  cause: The kernel allocates its output with the first input's dtype, without type promotion.
  where:
    - ops: [clamp.default, div.Scalar, div.Tensor, logit.default, sigmoid.default, tanh.default]
      cases: ["dtype=*int*", dtype=bool]
      kinds: [error]
    - ops: [div.Scalar_mode]
      cases: [dtype=bool]
      kinds: [error]
    - ops: [clamp.Tensor, div.Tensor, div.Tensor_mode]
      cases: [dtype.self=float16, dtype.other=float64, dtype.min=float64, dtype.max=float64]
      kinds: [dtype]
    - ops: [clamp.Tensor, div.Tensor, div.Tensor_mode]
      cases: [dtype.self=int64, dtype.other=complex64]
      kinds: [error]
    - ops: [where.self]
      cases: [dtype.self=float16, dtype.self=int64, dtype.other=float64, dtype.other=complex64]
      kinds: [error]
    - ops: [norm.ScalarOpt_dim]
      cases: ["dtype=complex*", layout=conj]
      kinds: [error]
    - ops: [norm.ScalarOpt_dtype, norm.ScalarOpt_dim_dtype]
      cases: [arg.dtype=float64]
      kinds: [error]

- id: softmax-dtype-ignored-later
  cause: From the second run on, the kernel does not convert its input to the dtype argument.
  ops: [softmax.int]
  cases: [arg.dtype=float64, arg.dtype=float16]
  kinds: [error]

- id: dim-none-asserts
  cause: The kernel reads its optional dim as a list without checking for None.
  kinds: [error]
  where:
    - ops: [mean.dim, sum.dim_IntList]
      cases: [arg.dim=None]
    - ops: [linalg_norm.default, linalg_norm.ord_str]
      cases: [case=flattened, case=whole_matrix]

- id: narrow-negative-dim
  cause: The kernel checks its bounds against the size of a dimension that it has not wrapped.
  ops: [narrow.default, narrow.Tensor]
  cases: ["arg.dim=-*"]
  kinds: [error]

- id: argmin-takes-last-tie
  cause: From the second run on, the kernel picks the last of several equal minima or NaNs.
  ops: [argmin.default]
  cases: ["dtype=*int*", values=zeros, values=ties, values=nan, values=inf]
  kinds: [values]

- id: argmin-rejects-rank0
  cause: From the second run on, the kernel refuses a dim for a tensor without dimensions.
  ops: [argmin.default]
  cases: [shape=rank0]
  kinds: [error]

- id: clone-channels-last-slice
  cause: The kernel asks for a one-dimensional empty tensor in the input's channels-last format.
  ops: [clone.default]
  cases: [layout=channels_last_slice]
  kinds: [error]

- id: diff-out-empty-dim
  cause: The out= form, which the kernel calls from the second run on, narrows an empty dimension.
  ops: [diff.default]
  cases: [shape=empty_n, shape=empty_between]
  kinds: [error]

- id: linear-rounds-twice
  cause: For a batched input, the out= form rounds the product before it adds the bias.
  intermittent: true
  cases: [dtype=float16, dtype=bfloat16]
  where:
    - ops: [linear.default]
      kinds: [values]
    - ops: [linear.out]
      kinds: [out_values]
