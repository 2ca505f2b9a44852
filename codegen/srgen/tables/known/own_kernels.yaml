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
  trigger: promotion(self, tensors)
  gives: converted
  cure: promote(self, tensors)
  kinds: [dtype, error]
  message: "can't be cast to the desired|Found dtype \\w+ but|Expected out (type|tensor to have dtype)|: dtype is "
  where:
    - ops: [
        clamp.default, clamp.Tensor, div.Scalar, div.Scalar_mode, div.Tensor, div.Tensor_mode,
        logit.default, norm.ScalarOpt_dim, norm.ScalarOpt_dim_dtype, norm.ScalarOpt_dtype,
        sigmoid.default, tanh.default, where.self,
      ]
    - ops: [bmm.default] # eager takes mixed dtypes if the result is empty
      example: dtype.self=float64,shape=empty_k
    - ops: [stack.default]
      cases: [graph=lists]
      example: dtype.tensors.1=float64,graph=lists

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
  kinds: [error]
  message: Expected out tensor to have dtype|half to float conversion is not supported
  where:
    - {trigger: promotion, cure: promote}
    # Eager gives an empty result the input's dtype.
    - {trigger: dtype != None if numel(self) == 0 else False, cure: fresh_runtime, intermittent: true}

- id: dim-none-asserts
  cause: The kernel reads its optional dim as a list without checking for None.
  owner: runtime
  explanation: >-
    The kernels of `sum`, `mean` and `linalg_norm` do so.
  reproducer: |
    run("def f(x): return x.sum(dim=None)", torch.ones(2, 3))  # raises: INTERNAL ASSERT FAILED
  also_on: [2.11.0, 2.14.1]
  trigger: dim == None
  kinds: [error]
  message: Expected IntList but got None
  where:
    - {ops: [mean.dim, sum.dim_IntList], cure: {dim: []}}
    - {ops: [linalg_norm.default, linalg_norm.ord_str]}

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
  trigger: dim < 0
  cure: {dim: dim + len(size(self))}
  where:
    - kinds: [error]
      message: exceeds dimension size|out of range
    - trigger: start < 0 if dim < 0 else False
      kinds: [shape, values, strides]
      unpredictable: The start is wrapped by whatever lies before the array of sizes.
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
  gives: size(self, dim) - 1 - argmin(flip(self, [dim]), dim, keepdim)
  cure: fresh_runtime
  kinds: [values]

- id: argmin-rejects-rank0
  cause: From the second run on, the kernel refuses a dim for a tensor without dimensions.
  owner: runtime
  explanation: >-
    The refusal of `dim=0` comes from the hand-written loop for contiguous inputs.
  reproducer: |
    run("def f(x): return x.argmin(0).clone()", torch.tensor(1.0), times=2)  # raises: dim_ < ndim
  also_on: [2.11.0, 2.14.1]
  ops: [argmin.default]
  trigger: len(size(self)) == 0
  cure: fresh_runtime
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
  cure: contiguous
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
  trigger: size(self, dim) == 0
  cure: fresh_runtime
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
  trigger: size(self, dim) == 0
  cure: fresh_runtime
  example: case=alone,shape=empty_first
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
  where:
    - ops: [stack.default]
      trigger: strided_input
      cure: contiguous
      example: layout=transposed,length=one
      kinds: [values]
      unpredictable: The kernel copies memory that lies between and behind the elements.
    - ops: [stack.default]
      trigger: strided_input
      example: layout=stepped,shape=ones
      kinds: [overflow, crash]
    - nodes: stack(case="layout=odd_unit_stride")
      kinds: [values, overflow, crash]
    # Eager's private op takes the same path.
    - ops: [_stack.default, _stack.out]
      trigger: strided_input
      example: layout=stepped,shape=ones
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
  gives: matmul(input, t(weight)) + bias
  where:
    - {ops: [linear.default], kinds: [values], cure: fresh_runtime}
    - {ops: [linear.out], kinds: [out_values], cure: {bias: None}}
