# What goes wrong in the nodes that ExecuTorch delegates to XNNPACK.

- id: xnnpack-loses-nan
  cause: XNNPACK's kernels clamp their inputs or results, which turns a NaN into a number.
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer:
    - |
      check(xnnpack, torch.exp, tensor([nan]))  # raises: not close
    - |
      check(xnnpack, torch.maximum, tensor([nan, 1]), tensor([1, nan]))  # raises: not close
    - |
      check(xnnpack, torch.relu, tensor([nan]).half())  # raises: not close
  kernel: delegated
  trigger: non_finite
  kinds: [values]
  message: expected -?nan
  unpredictable: it is the bound that the kernel compares with first
  cure: tame
  ops: [exp.default, maximum.default, minimum.default, relu.default]

- id: xnnpack-gelu-is-always-exact
  cause: The delegate ignores `gelu`'s `approximate`, and computes the exact function.
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    check(xnnpack, lambda x: F.gelu(x, approximate="tanh"), tensor([2.2]))  # raises: not close
  kernel: delegated
  ops: [gelu.default]
  kinds: [values]
  gives: gelu(self)
  cure: {approximate: "'none'"}

- id: xnnpack-rounds-the-slope
  cause: "`leaky_relu` converts its slope to float16, so a large one is infinite."
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    check(xnnpack, lambda x: F.leaky_relu(x, 1e5), tensor([-0.1]).half())  # raises: not close
  kernel: delegated
  ops: [leaky_relu.default]
  cases: ["dtype=float16,arg.negative_slope=100000"]
  kinds: [values]
  gives: leaky_relu(self, inf)
  cure: {negative_slope: 2}

- id: xnnpack-permutes-no-scalar
  cause: The partitioner takes the `permute` of a tensor with no dimensions, which then fails to load.
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    check(xnnpack, lambda x: x.permute([]), tensor(1.0))  # raises: Failed to load
  ops: [permute.default]
  trigger: len(size(self)) == 0
  kinds: [error]
  message: Failed to create static transpose

- id: xnnpack-reshapes-one-dynamic-size
  cause: The partitioner takes a reshape with several dynamic sizes, which the delegate then refuses.
  explanation: The whole program fails to lower, though a portable kernel could run the node.
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    dims = ({0: up_to_nine, 1: up_to_nine},)
    check(xnnpack, lambda x: x.unsqueeze(-1), ones(3, 4), dims=dims)  # raises: 1 dynamic dimension
  ops: [unsqueeze.default]
  cases: [arg.dim=-1, arg.dim=choice1]
  kinds: [compiler_error]
  message: XNNPACK reshape only supports 1 dynamic dimension

- id: xnnpack-hardtanh-needs-both-bounds
  cause: The delegate reads `hardtanh`'s upper bound from an argument that a call may leave out.
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    check(xnnpack, lambda x: aten.hardtanh(x, -0.5), ones(2))  # raises: index out of range
  ops: [hardtanh.default]
  cases: [arg.max_val=default]
  kinds: [compiler_error]
  message: tuple index out of range

- id: xnnpack-exp-loses-digits
  cause: The relative error of `exp` grows with its input, to some thirty units in the last place.
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    check(xnnpack, torch.exp, torch.linspace(-80, 80, 200))  # raises: not close
  kernel: delegated
  ops: [exp.default]
  trigger: self > 16
  kinds: [values]
  gives: half_the_digits
  cure: {self: "clamp(self, -16, 16)"}
  intermittent: true # it depends on the processor

- id: xnnpack-sqrt-at-the-ends
  cause: "`sqrt` gives NaN for infinity, is far off at the largest float, and flushes subnormals to 0."
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    check(xnnpack, torch.sqrt, tensor([inf, 3.4e38, -1e-38]))  # raises: not close
  kernel: delegated
  ops: [sqrt.default]
  kinds: [values]
  cure: tame
  intermittent: true # it depends on the processor
  where:
    - gives: masked_fill(sqrt(self), self == inf, nan)
    - {trigger: extreme, unpredictable: it depends on the processor's estimate of the reciprocal}

- id: xnnpack-mixes-up-dim-orders
  cause: The delegate takes a channels-last tensor with a size of 1 for a contiguous one, or the reverse.
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    check(xnnpack, torch.div, channels_last(2, 3, 5, 1), ones(2, 3, 5, 7))  # raises: failed with error
  trigger: strided_input
  kinds: [shape, values, error]
  message: "shape is|element|Attempted to resize"
  unpredictable: the dimensions are permuted
  cure: contiguous
  where:
    - {ops: [native_layer_norm_backward.default]}
    - {ops: [div.Tensor], example: "layout.self=channels_last,broadcast.self=size_one"}

- id: xnnpack-rsqrt-of-zero
  cause: "`rsqrt` of zero is NaN, and not infinite."
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    check(xnnpack, torch.rsqrt, zeros(1))  # raises: not close
  kernel: delegated
  ops: [rsqrt.default]
  kinds: [values]
  gives: masked_fill(rsqrt(self), self == 0, nan)
  cure: {self: "masked_fill(self, self == 0, 1)"}
  intermittent: true # it depends on the processor
