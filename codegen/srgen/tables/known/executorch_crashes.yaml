# ExecuTorch's kernels that abort, crash or give up on valid inputs.

- id: et-log-softmax-of-nothing
  cause: "`log_softmax` divides by zero if its input is empty."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    assert_survives(lambda: check(lambda x: x.log_softmax(0), ones(3, 0)))  # raises: crashed
  ops: [_log_softmax.out]
  trigger: empty_input
  kinds: [crash]
  message: signal 8

- id: et-amax-of-nothing
  cause: "`amax` and `amin` abort on an empty tensor, though the reduced dimension is not the empty one."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    assert_survives(lambda: check(lambda x: x.amax(0), ones(3, 0, 7)))  # raises: crashed
  ops: [amax.out, amin.out]
  trigger: empty_input
  kinds: [crash]
  message: Input tensor must be nonempty

- id: et-negative-dim-aborts
  cause: "`narrow_copy` and `sym_size` read the size of a dimension before they wrap a negative one."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    assert_survives(lambda: check(lambda x: x.narrow_copy(-1, 0, 1), ones(2, 3)))  # raises: crashed
  trigger: dim < 0
  kinds: [crash]
  message: Dimension out of range
  where:
    - {ops: [narrow_copy.out], release: ">=1.5, <1.6"}
    - {ops: [sym_size.int]}

- id: et-sum-of-a-scalar-aborts
  cause: "`sum` over dimension 0 of a tensor with no dimensions aborts."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    assert_survives(lambda: check(lambda x: x.sum(0), ones([])))  # raises: crashed
  ops: [sum.IntList_out]
  trigger: len(size(self)) == 0
  kinds: [crash]
  message: Dimension out of range

- id: et-unfold-of-a-scalar-aborts
  cause: "`unfold_copy` of a tensor with no dimensions aborts."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    assert_survives(lambda: check(lambda x: aten.unfold_copy(x, 0, 1, 1), ones([])))  # raises: crashed
  ops: [unfold_copy.out]
  trigger: len(size(self)) == 0
  kinds: [crash]
  message: Dimension out of range

- id: et-lowest-integer-by-minus-one
  cause: Dividing the lowest int32 or int64 by -1 raises SIGFPE, where eager wraps.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    assert_survives(lambda: check(torch.remainder, tensor([-2**63]), tensor([-1])))  # raises: crashed
  ops: [div.out_mode, floor_divide.out, remainder.Tensor_out]
  trigger: logical_and(eq(other, -1), logical_and(lt(self, 0), eq(neg(self), self)))
  kinds: [crash]
  message: signal 8

- id: et-antialiased-upsample-does-not-resize
  cause: "`_upsample_bilinear2d_aa` checks its buffer's shape before it resizes it, so no size may be dynamic."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    def f(x):
        return aten._upsample_bilinear2d_aa(x, [2, 2], False)


    program = exported(f, ones(4, 1, 4, 4), dynamic_shapes=(({0: up_to_four},),))
    program(ones(4, 1, 4, 4))
    program(ones(2, 1, 4, 4))  # raises: failed with error
  ops: [_upsample_bilinear2d_aa.out]
  cases: ["*"]
  kinds: [error]
  message: refuses a buffer that it should resize

- id: et-lists-of-buffers-are-not-resized
  cause: "`split_copy` and `unbind_copy` never resize their buffers, so no size may be dynamic."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    program = exported(aten.unbind_copy, ones(2, 4), dynamic_shapes=(({1: up_to_four},),))
    program(ones(2, 4))
    program(ones(2, 3))  # raises: failed with error
  ops: [split_copy.Tensor_out, unbind_copy.int_out]
  cases: ["*"]
  kinds: [error]
  message: refuses a buffer that it should resize
