# Faults in single kernels of the runtime's own. The lazy bits have a file to themselves.

- id: output-dtype-from-first-input
  cause: The kernel allocates its output with the first input's dtype, without type promotion.
  where:
    - ops: [clamp.default, div.Scalar, div.Tensor, logit.default, sigmoid.default, tanh.default]
      cases: ["dtype=*int*", dtype=bool]
      kinds: [error]
    - ops: [div.Scalar_mode]
      cases: [dtype=bool, "dtype=*int*,arg.other=1.5"]
      kinds: [error]
    - ops: [div.Scalar_mode, div.Tensor_mode]
      cases: ["dtype=int64,arg.rounding_mode=None", "dtype=*int*,arg.rounding_mode=None"]
      kinds: [error]
    - ops: [clamp.Tensor, div.Tensor, div.Tensor_mode]
      cases: &promoted
        - dtype.self=float16
        - dtype.self=int64
        - dtype.other=float64
        - dtype.other=complex64
        - dtype.min=float64
        - dtype.max=float64
        - dtype=*,dtype.*=*
        - dtype.*=*,broadcast.*=scalar
        - dtype.*=*,layout*=conj
      kinds: [dtype, error]
    - ops: [where.self]
      cases: *promoted
      kinds: [error]
    - ops: [bmm.default] # eager takes mixed dtypes if the result is empty
      cases: ["dtype.self=float64,shape=empty_k", "dtype.*=*,shape=empty_*"]
      kinds: [error]
    - ops: [stack.default]
      cases: ["dtype.tensors.1=float64,graph=lists", "dtype.tensors.?=*,graph=lists"]
      kinds: [dtype, error]
    - ops: [norm.ScalarOpt_dim]
      cases: ["dtype=complex*", layout=conj]
      kinds: [error]
    - ops: [norm.ScalarOpt_dtype, norm.ScalarOpt_dim_dtype]
      cases: [arg.dtype=float64]
      kinds: [error]

- id: softmax-dtype-ignored-later
  cause: From the second run on, the kernel does not convert its input to the dtype argument.
  ops: [softmax.int]
  cases:
    - arg.dtype=float64
    - arg.dtype=float16
    - dtype=*,arg.dtype=float32
    - arg.dtype=*,shape=empty_*
  kinds: [error]

- id: dim-none-asserts
  cause: The kernel reads its optional dim as a list without checking for None.
  kinds: [error]
  where:
    - ops: [mean.dim, sum.dim_IntList]
      cases: [arg.dim=None]
    - ops: [linalg_norm.default, linalg_norm.ord_str]
      cases: [case=flattened, case=whole_matrix, arg.dim=None]

- id: narrow-negative-dim
  cause: The kernel checks its bounds against the size of a dimension that it has not wrapped.
  devices: [cpu, meta]
  ops: [narrow.default, narrow.Tensor]
  where:
    - cases: ["arg.dim=-*"]
      kinds: [error]
    - cases: ["arg.dim=-*"] # a negative start is wrapped by that same size
      kinds: [shape, values]
      intermittent: true

- id: argmin-takes-last-tie
  cause: From the second run on, the kernel picks the last of several equal minima or NaNs.
  ops: [argmin.default]
  cases: ["dtype=*int*", "dtype=*float16", values=zeros, values=ties, values=nan, values=inf]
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
  cases: ["shape=empty_*"]
  kinds: [error]

- id: diff-overwrites-earlier-input
  cause: Along an empty dimension diff returns its input, which the kernel keeps as its buffer.
  ops: [diff.default]
  cases: ["case=alone,shape=empty_first"]
  kinds: [overwritten]

- id: stack-trusts-strides
  cause: >-
    The serial path takes the length of each copy from a stride, which it does not check for the
    first tensor or for a dimension of size 1.
  ops: [stack.default]
  cases:
    - layout=transposed,length=one
    - layout=column_major,length=one
    - layout=expanded,length=one
    - layout=stepped,length=one
    - layout=channels_last*,length=one
    - layout=stepped,shape=ones
    - layout=stepped,case=single_elements*
  kinds: [values, overflow, crash]

- id: linear-rounds-twice
  cause: For a batched input, the out= form adds the bias to the rounded product in a second step.
  intermittent: true
  cases: [dtype=float16, dtype=bfloat16, values=wide, "dtype=complex*,values=inf"]
  where:
    - ops: [linear.default]
      kinds: [values]
    - ops: [linear.out]
      kinds: [out_values]
