# Faults in single kernels of the runtime's own. The lazy bits have a file to themselves.

- id: output-dtype-from-first-input
  cause: The kernel allocates its output with the first input's dtype, without type promotion.
  owner: runtime
  explanation: >-
    The kernels of `div`, `clamp`, `where`, `tanh`, `sigmoid`, `logit`, `norm`, `bmm` and the
    variadic `stack` do so. The result is silently converted, or the kernel throws.
  reproducer:
    - |
      x, y = torch.ones(2), torch.ones(2, dtype=torch.float64)
      assert_close(run("def f(x, y): return x / y", x, y), x / y)  # raises: float32 != torch.float64
    - |
      run("def f(x): return x.tanh()", torch.ones(2, dtype=torch.int64))  # raises: can't be cast
  also_on: [2.11.0, 2.14.1]
  message: can't be cast to the desired output type
  where:
    - ops: [div.Scalar, div.Tensor, logit.default, sigmoid.default, tanh.default]
      cases: ["dtype=*int*", dtype=bool]
      kinds: [error]
    - ops: [clamp.default]
      cases: ["dtype=*int*", dtype=bool]
      kinds: [error]
      message: Found dtype \w+ but expected
    - ops: [div.Scalar_mode]
      cases: [dtype=bool, "dtype=*int*,arg.other=1.5"]
      kinds: [error]
    - ops: [div.Scalar_mode, div.Tensor_mode]
      cases:
        - dtype=int64,arg.rounding_mode=None
        - dtype=*int*,arg.rounding_mode=None
        - dtype=bool,arg.rounding_mode=None
      kinds: [error]
    - ops: [clamp.Tensor, div.Tensor, div.Tensor_mode]
      cases:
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
      message: &wrong_dtype "can't be cast to the desired output type|: dtype is "
    - ops: [where.self]
      cases:
        - dtype.self=float16
        - dtype.self=int64
        - dtype.other=float64
        - dtype.other=complex64
        - dtype=*,dtype.*=*
        - dtype.*=*,broadcast.*=scalar
        - dtype.*=*,layout*=conj
      kinds: [error]
      message: Expected out type to be
    - ops: [bmm.default] # eager takes mixed dtypes if the result is empty
      cases: ["dtype.self=float64,shape=empty_k", "dtype.*=*,shape=empty_*"]
      kinds: [error]
      message: &wrong_out Expected out tensor to have dtype
    - ops: [stack.default]
      cases: ["dtype.tensors.1=float64,graph=lists", "dtype.tensors.?=*,graph=lists"]
      kinds: [dtype, error]
      message: *wrong_dtype
    - ops: [norm.ScalarOpt_dim]
      cases: ["dtype=complex*", layout=conj]
      kinds: [error]
      message: *wrong_out
    - ops: [norm.ScalarOpt_dtype, norm.ScalarOpt_dim_dtype]
      cases: [arg.dtype=float64]
      kinds: [error]
      message: *wrong_out

- id: softmax-dtype-ignored-later
  cause: From the second run on, the kernel does not convert its input to the dtype argument.
  owner: runtime
  explanation: >-
    The first run does, so later runs refuse their own output.
  reproducer: |
    source = "def f(x): return x.softmax(1, torch.float64).clone()"
    run(source, torch.ones(2, 2), times=2)  # raises: Expected out tensor to have dtype float
  also_on: [2.11.0, 2.14.1]
  ops: [softmax.int]
  cases:
    - arg.dtype=float64
    - arg.dtype=float16
    - dtype=*,arg.dtype=float32
    - arg.dtype=*,shape=empty_*
  kinds: [error]
  message: Expected out tensor to have dtype

- id: dim-none-asserts
  cause: The kernel reads its optional dim as a list without checking for None.
  owner: runtime
  explanation: >-
    The kernels of `sum`, `mean` and `linalg_norm` do so.
  reproducer: |
    run("def f(x): return x.sum(dim=None)", torch.ones(2, 3))  # raises: INTERNAL ASSERT FAILED
  also_on: [2.11.0, 2.14.1]
  kinds: [error]
  message: Expected IntList but got None
  where:
    - ops: [mean.dim, sum.dim_IntList]
      cases: [arg.dim=None]
    - ops: [linalg_norm.default, linalg_norm.ord_str]
      cases: [case=flattened, case=whole_matrix, arg.dim=None]

- id: narrow-negative-dim
  cause: The kernel checks its bounds against the size of a dimension that it has not wrapped.
  owner: runtime
  explanation: >-
    For a negative dimension, `narrow` so reads outside the array of sizes. It throws or, for a
    negative `start`, silently gives the wrong elements.
  reproducer: |
    run("def f(x): return x.narrow(-1, 0, 2)", torch.arange(5))  # raises: exceeds dimension size
  also_on: [2.11.0, 2.14.1]
  devices: any
  ops: [narrow.default, narrow.Tensor]
  where:
    - cases: ["arg.dim=-*"]
      kinds: [error]
      message: exceeds dimension size|out of range
    - cases: ["arg.dim=-*"] # a negative start is wrapped by that same size
      kinds: [shape, values]
      intermittent: true

- id: argmin-takes-last-tie
  cause: From the second run on, the kernel picks the last of several equal minima or NaNs.
  owner: runtime
  explanation: >-
    A contiguous input then takes a hand-written loop. Eager returns the first, as the loop does
    only for equal minima along the innermost dimension.
  reproducer: |
    x = torch.zeros(3, 2)
    result = run("def f(x): return x.argmin(0).clone()", x, times=2)
    assert_close(result, x.argmin(0))  # raises: not equal
  also_on: [2.11.0, 2.14.1]
  ops: [argmin.default]
  kinds: [values]
  where:
    - cases: ["dtype=*int*", values=zeros, values=ties, values=nan, values=inf]
    - cases: ["dtype=*float16"]
      intermittent: true # two drawn values must round to the same one

- id: argmin-rejects-rank0
  cause: From the second run on, the kernel refuses a dim for a tensor without dimensions.
  owner: runtime
  explanation: >-
    The refusal of `dim=0` comes from the hand-written loop for contiguous inputs.
  reproducer: |
    run("def f(x): return x.argmin(0).clone()", torch.tensor(1.0), times=2)  # raises: dim_ < ndim
  also_on: [2.11.0, 2.14.1]
  ops: [argmin.default]
  cases: [shape=rank0]
  kinds: [error]
  message: dim_ < ndim

- id: clone-channels-last-slice
  cause: The kernel asks for a one-dimensional empty tensor in the input's channels-last format.
  owner: runtime
  explanation: >-
    `clone` does so, with the size `[0]`, for a slice of a channels-last tensor.
  reproducer: |
    x = torch.ones(2, 3, 4, 5).contiguous(memory_format=torch.channels_last)[:, :, ::2]
    run("def f(x): return x.clone()", x)  # raises: required rank 4 tensor
  also_on: [2.11.0, 2.14.1]
  ops: [clone.default]
  cases: [layout=channels_last_slice]
  kinds: [error]
  message: required rank [45] tensor

- id: diff-out-empty-dim
  cause: The out= form, which the kernel calls from the second run on, narrows an empty dimension.
  owner: runtime
  explanation: >-
    `diff` of an empty dimension is empty, but that form throws.
  reproducer: |
    run("def f(x): return x.diff().clone()", torch.ones(2, 0), times=2)  # raises: start out of range
  also_on: [2.11.0, 2.14.1]
  ops: [diff.default]
  cases: ["shape=empty_*"]
  except: [shape=empty_m, shape=empty_k, shape=empty_first]
  kinds: [error]
  message: start out of range

- id: diff-overwrites-earlier-input
  cause: Along an empty dimension diff returns its input, which the kernel keeps as its buffer.
  owner: runtime
  explanation: >-
    The next run resizes and overwrites the caller's earlier input.
  reproducer: |
    first = torch.ones(0)
    run_each("def f(x): return x.diff().clone()", (first,), (torch.ones(3),))
    assert first.numel() == 0, "the first input grew"  # raises: the first input grew
  also_on: [2.11.0, 2.14.1]
  ops: [diff.default]
  cases: ["case=alone,shape=empty_first"]
  kinds: [overwritten]

- id: stack-trusts-strides
  cause: >-
    The serial path takes the length of each copy from a stride, which it does not check for the
    first tensor or for a dimension of size 1.
  owner: runtime
  explanation: >-
    A list of one tensor that is not contiguous gives wrong values. With a stepped tensor, even of
    one element, the kernel writes past its output.
  reproducer: |
    x = torch.arange(6.0).view(2, 3).t()
    result = run("def f(xs: List[Tensor]): return torch.stack(xs)", [x])
    assert_close(result, torch.stack([x]))  # raises: not close
  also_on: [2.11.0, 2.14.1]
  kinds: [values, overflow, crash]
  where:
    - ops: [stack.default]
      cases:
        - layout=transposed,length=one
        - layout=column_major,length=one
        - layout=expanded,length=one
        - layout=stepped,length=one
        - layout=channels_last*,length=one
        - layout=stepped,shape=ones
        - layout=stepped,case=single_elements*
    - nodes: stack(case="layout=odd_unit_stride")
    # Eager's private op takes the same path.
    - ops: [_stack.default, _stack.out]
      cases: ["layout=stepped,shape=ones", "layout=stepped,length=one"]
      kinds: [eager_overflow, eager_crash]

- id: linear-rounds-twice
  cause: For a batched input, the out= form adds the bias to the rounded product in a second step.
  owner: eager
  explanation: >-
    The runtime's kernel does the same in its later runs. The functional form rounds once, which
    matters in float16 and bfloat16 and where the two nearly cancel.
  reproducer: |
    x, w, b = (torch.tensor(v).bfloat16() for v in ([[[256, 1]]], [[1, 1]], [-256]))
    result = torch.ops.aten.linear.out(x, w, b, out=x.new_empty(0))
    assert_close(result, torch.nn.functional.linear(x, w, b))  # raises: not close
  also_on: [2.11.0, 2.14.1]
  intermittent: true
  devices: any
  cases: [dtype=float16, dtype=bfloat16, values=wide, "dtype=complex*,values=inf"]
  where:
    - ops: [linear.default]
      kinds: [values]
    - ops: [linear.out]
      kinds: [out_values]
