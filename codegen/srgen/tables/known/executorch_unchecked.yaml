# What eager refuses and ExecuTorch's kernels do not. Export refuses most of it first.

- id: et-bmm-ignores-the-inner-size
  cause: "`bmm` does not check that its operands agree in the inner dimension, and reads past the second."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    sizes = (({2: up_to_four}, {1: up_to_four}),)
    program = exported(torch.bmm, ones(1, 2, 4), ones(1, 4, 2), dynamic_shapes=sizes)
    assert_refuses(lambda: program(ones(1, 2, 2), ones(1, 3, 2)))  # raises: accepted
  ops: [bmm.out]
  cases: [invalid.self=longer, invalid.self=shorter]
  kinds: [accepted, crash]

- id: et-convolution-ignores-its-bias
  cause: Convolution checks neither the size nor the dtype of its bias, and reads past a short one.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x, rest = ones(1, 1, 2), ([1], [0], [1], False, [0], 1)
    assert_refuses(lambda: call(aten.convolution.out, x, x, ones(9), *rest, out=ones(1, 1, 1)))  # raises: accepted
  ops: [convolution.out]
  cases: [invalid.bias=longer, invalid.bias=shorter, invalid.bias=empty, invalid.bias=bool,
          invalid.bias=int64, invalid.bias=float64, invalid.bias=complex64]
  kinds: [accepted, crash]

- id: et-convolution-of-no-groups
  cause: Convolution and its gradient divide by `groups` before they check it.
  owner: executorch
  runtime: executorch
  release: ">=1.5, <1.6"
  reproducer: |
    x, rest = ones(1, 1, 2), ([1], [0], [1], False, [0], 0)
    assert_survives(lambda: call(aten.convolution.out, x, x, None, *rest, out=x))  # raises: crashed
  ops: [convolution.out, convolution_backward.out]
  cases: [invalid.groups=zero]
  kinds: [crash]
  message: signal 8

- id: et-unused-output-padding
  cause: A convolution that is not transposed takes any `output_padding`, which it does not use.
  by_design: true
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x, rest = ones(1, 1, 1), ([1], [0], [1], False, [-1], 1)
    assert_refuses(lambda: call(aten.convolution.out, x, x, None, *rest, out=x))  # raises: accepted
  kinds: [accepted]
  where:
    - ops: [convolution.out]
      cases: [invalid.output_padding=negative, invalid.output_padding=too_low, "invalid.output_padding=*_items"]
      except: [invalid.output_padding=fewer_items]
    - ops: [convolution_backward.out]
      cases: [invalid.output_padding=negative, "invalid.output_padding=too_*", "invalid.output_padding=max_*",
              invalid.output_padding=no_items, invalid.output_padding=more_items]

- id: et-pooling-ignores-its-steps
  cause: Pooling does not check its `stride` and `dilation`, and divides by a stride of 0.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x = ones(1, 1, 2, 2)
    assert_survives(lambda: call(aten.avg_pool2d.out, x, [1, 1], [1, 0], [0, 0], out=x))  # raises: crashed
  kinds: [accepted, crash]
  where:
    - ops: [avg_pool2d.out, max_pool2d_with_indices.out]
      cases: [invalid.stride=zero, invalid.stride=too_low, invalid.stride=more_items]
    - ops: [max_pool2d_with_indices.out]
      cases: [invalid.dilation=zero, invalid.dilation=negative, invalid.dilation=no_items,
              invalid.dilation=more_items]
      kinds: [accepted]
    - ops: [max_pool2d_with_indices_backward.grad_input]
      cases: [invalid.stride=zero, invalid.stride=more_items, invalid.dilation=more_items]
      release: ">=1.6"

- id: et-sizes-overflow
  cause: These kernels let a huge size, step or offset overflow, and then return or loop without end.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x = ones(1, 1, 1, 1)
    assert_refuses(lambda: call(aten.avg_pool2d.out, x, [1, 1], [1, 2**63 - 1], [0, 0], out=x))  # raises: accepted
  kinds: [accepted]
  where:
    - {ops: [as_strided_copy.out], cases: [invalid.stride=max_int64, invalid.storage_offset=max_int64],
       kinds: [accepted, crash]}
    - {ops: [constant_pad_nd.out], cases: [invalid.pad=max_int64], release: ">=1.5, <1.6"}
    - {ops: [convolution.out], cases: [invalid.stride=max_int64, invalid.padding=max_int64],
       release: ">=1.5, <1.6"}
    - {ops: [avg_pool2d.out, max_pool2d_with_indices.out], cases: [invalid.stride=max_int64]}
    - {ops: [max_pool2d_with_indices.out], cases: [invalid.dilation=max_int64]}
    - ops: [avg_pool2d.out, max_pool2d_with_indices.out]
      cases: [invalid.kernel_size=max_int64]
      kinds: [timeout]

- id: et-slices-with-the-largest-step
  cause: A slice with a step of 2**63 - 1 is its first element, where eager's stride overflows.
  by_design: true
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x = ones(3, 2)
    assert_refuses(lambda: call(aten.slice_copy.Tensor_out, x, 0, 1, 3, 2**63 - 1, out=x))  # raises: accepted
  ops: [slice_copy.Tensor_out, slice_scatter.out]
  cases: [invalid.step=max_int64]
  kinds: [accepted]

- id: et-inverse-fft-ignores-its-sizes
  cause: "`_fft_c2r` does not check `last_dim_size` against its input, and reads past a short one."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x = ones(2, dtype=torch.cfloat)
    assert_survives(lambda: call(aten._fft_c2r.out, x, [0], 0, 64, out=ones(64)))  # raises: crashed
  ops: [_fft_c2r.out]
  cases: [invalid.self=longer, invalid.self=shorter, invalid.dim=zero, invalid.dim=fewer_items]
  kinds: [accepted, crash]

- id: et-subtracts-bools
  cause: "`sub` takes a bool tensor."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    assert_refuses(lambda: call(aten.sub.out, tensor([True]), ones(1), out=ones(1)))  # raises: accepted
  ops: [sub.out]
  cases: [invalid.self=bool, invalid.other=bool]
  kinds: [accepted]

- id: et-converts-to-the-buffers-dtype
  cause: These kernels convert their result to the buffer's dtype, where eager's out= form wants its own.
  by_design: true
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x = tensor([1, 2])
    assert_refuses(lambda: call(aten.unfold_copy.out, x, 0, 1, 1, out=ones(2, 1)))  # raises: accepted
  ops: [div.Scalar_mode_out, split_with_sizes_copy.out, unbind_copy.int_out, unfold_copy.out,
        var_mean.correction_out]
  cases: [invalid.self=bool, invalid.self=int64, invalid.self=float64]
  kinds: [accepted]
  message: Expected out tensor to have dtype

- id: et-max-pool-gradient-ignores-its-indices
  cause: The gradient of `max_pool2d` does not check the shape of `indices`, and reads past a short one.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    op, x, steps = aten.max_pool2d_with_indices_backward.grad_input, ones(1, 1, 1, 1), [[1, 1], [1, 1], [0, 0], [1, 1]]
    assert_refuses(lambda: call(op, x, x, *steps, False, tensor([0, 0]), grad_input=x))  # raises: accepted
  where:
    - ops: [max_pool2d_with_indices_backward.grad_input]
      cases: [invalid.indices=longer, invalid.indices=shorter, invalid.indices=fewer_rows,
              "invalid.indices=*_rank", invalid.indices=no_dims, invalid.indices=empty]
      kinds: [accepted, crash]
      release: ">=1.6"  # before that its base case fails, so these are not run
