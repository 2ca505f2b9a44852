# Broken inputs of pooling, padding, convolution and sampling ops.
# Eager does not refuse them: it dies, hangs or writes outside a tensor.

- id: max-pool-backward-index-range
  cause: >-
    The kernels, which the adaptive ops have a copy of, add at each index without checking its
    range.
  owner: eager
  reproducer: |
    x, far = ones(1, 1, 1, 1), torch.full((1, 1, 1, 1), 2**40)
    assert_checks(lambda: aten.adaptive_max_pool2d_backward(x, x, far))  # raises: not refused
  where:
    - ops: [
        adaptive_max_pool2d_backward.default, adaptive_max_pool2d_backward.grad_input,
        adaptive_max_pool3d_backward.grad_input, max_pool2d_with_indices_backward.default,
        max_pool2d_with_indices_backward.grad_input, max_pool3d_with_indices_backward.grad_input,
      ]
      cases: [invalid.indices=too_high, invalid.indices=too_low]
      kinds: [eager_crash]
    - ops: [adaptive_max_pool3d_backward.default, max_pool3d_with_indices_backward.default]
      cases: [invalid.indices=too_high, invalid.indices=too_low, invalid.self=shorter]
      kinds: [eager_crash]

- id: pool-backward-batch-size
  cause: The shape checks of the pooling ops' gradients leave out the batch dimension.
  owner: eager
  reproducer: |
    args = ones(1, 1, 1, 1, 1), ones(2, 1, 1, 1, 1), [1] * 3, [1] * 3, [0] * 3, False, True, None
    assert_checks(lambda: aten.avg_pool3d_backward(*args))  # raises: not refused
  where:
    - ops: [
        _adaptive_avg_pool2d_backward.default, adaptive_max_pool2d_backward.default,
        avg_pool2d_backward.default,
      ]
      cases: [invalid.self=fewer_rows]
      kinds: [eager_crash]
    - ops: [
        _adaptive_avg_pool3d_backward.default, adaptive_avg_pool3d_backward.grad_input,
        avg_pool3d_backward.default, avg_pool3d_backward.grad_input,
      ]
      cases: [invalid.grad_output=fewer_rows]
      kinds: [eager_crash]
    - ops: [max_pool3d_with_indices_backward.default]
      cases: [invalid.indices=fewer_rows, invalid.self=fewer_rows]
      kinds: [eager_crash]
    - ops: [max_pool3d_with_indices_backward.grad_input]
      cases: [invalid.indices=fewer_rows]
      kinds: [eager_crash]

- id: fractional-pool-backward-no-size
  cause: The kernels read `output_size` without checking its length.
  owner: eager
  reproducer: |
    x = ones(1, 1, 1, 1)
    call = partial(aten.fractional_max_pool2d_backward, x, x, [1, 1], [], x.long() * 0)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [
        fractional_max_pool2d_backward.default, fractional_max_pool2d_backward.grad_input,
        fractional_max_pool3d_backward.default, fractional_max_pool3d_backward.grad_input,
      ]
      cases: [invalid.output_size=no_items]
      kinds: [eager_crash]
      intermittent: true

- id: fractional-pool3d-backward-sizes
  cause: The kernel checks neither the shape of `indices` nor the gradient's batch size.
  owner: eager
  reproducer: |
    x = ones(1, 1, 1, 1, 1)
    call = partial(aten.fractional_max_pool3d_backward, x, x, [1] * 3, [1] * 3, ones(0).long())
    assert_checks(call)  # raises: not refused
  where:
    - ops: [fractional_max_pool3d_backward.default, fractional_max_pool3d_backward.grad_input]
      cases: [invalid.grad_output=fewer_rows, "invalid.indices=*"]
      except: [
        invalid.indices=no_dims, invalid.indices=int16, invalid.indices=float32,
        invalid.indices=too_high, invalid.indices=too_low,
      ]
      kinds: [eager_crash]

- id: pad-backward-no-padding
  cause: >-
    The checks of the gradients of reflection padding read `padding` before they know its length.
  owner: eager
  reproducer: |
    call = partial(aten.reflection_pad1d_backward, ones(1, 1, 3), ones(1, 1, 3), [])
    assert_checks(call)  # raises: not refused
  where:
    - ops: [
        reflection_pad1d_backward.default, reflection_pad1d_backward.grad_input,
        reflection_pad2d_backward.default, reflection_pad2d_backward.grad_input,
      ]
      cases: [invalid.padding=no_items]
      kinds: [eager_crash]
      intermittent: true

- id: pad-backward-batch-size
  cause: The gradients of reflection and replication padding check only the padded dimensions.
  owner: eager
  reproducer: |
    call = partial(aten.replication_pad1d_backward, ones(1, 1, 5), ones(2, 1, 3), [1, 1])
    assert_checks(call)  # raises: not refused
  where:
    - ops: [
        reflection_pad1d_backward.default, reflection_pad1d_backward.grad_input,
        reflection_pad2d_backward.default, reflection_pad2d_backward.grad_input,
        reflection_pad3d_backward.default, reflection_pad3d_backward.grad_input,
        replication_pad1d_backward.default, replication_pad1d_backward.grad_input,
        replication_pad2d_backward.default, replication_pad2d_backward.grad_input,
        replication_pad3d_backward.default, replication_pad3d_backward.grad_input,
      ]
      cases: [invalid.grad_output=fewer_rows]
      kinds: [eager_crash]

- id: grid-sampler-backward-sizes
  cause: The backward kernels do not check the gradient's shape.
  owner: eager
  reproducer: |
    args = ones(1, 1, 1, 1, 1), ones(2, 1, 1, 1, 1), ones(2, 1, 1, 1, 3), 0, 0, True, [True] * 2
    assert_checks(lambda: aten.grid_sampler_3d_backward(*args))  # raises: not refused
  where:
    - ops: [_grid_sampler_2d_cpu_fallback_backward.default, grid_sampler_3d_backward.default]
      cases: [invalid.grad_output=fewer_rows, invalid.grad_output=higher_rank]
      kinds: [eager_crash]
    - ops: [grid_sampler_2d_backward.default]
      cases: [invalid.grad_output=fewer_rows]
      kinds: [eager_crash]

- id: slow-conv2d-backward-unchecked
  cause: >-
    The backward kernel checks neither its lists' lengths, nor the weight's shape, nor the
    gradient's batch size.
  owner: eager
  reproducer: |
    x = ones(1, 1, 1, 1)
    call = partial(aten._slow_conv2d_backward, x, x, x, [], [1, 1], [0, 0], [True] * 3)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_slow_conv2d_backward.grad_input, _slow_conv2d_backward.output_mask]
      cases: [
        invalid.grad_output=fewer_rows, invalid.kernel_size=no_items, invalid.padding=no_items,
        invalid.stride=no_items, invalid.weight=longer,
      ]
      kinds: [eager_crash]

- id: slow-conv3d-weight-size
  cause: The kernel does not check the weight's shape against `kernel_size`.
  owner: eager
  reproducer: |
    call = partial(aten.slow_conv3d, ones(1, 1, 2, 2, 2), ones(1, 1, 2, 2, 1), [2, 2, 2])
    assert_checks(call)  # raises: not refused
  where:
    - ops: [
        slow_conv3d.default, slow_conv3d.out, slow_conv3d_forward.default,
        slow_conv3d_forward.output,
      ]
      cases: [invalid.weight=shorter]
      kinds: [eager_crash]

- id: transposed-conv-weight-size
  cause: The slow kernels do not check the weight's shape against `kernel_size`.
  owner: eager
  reproducer: |
    call = partial(aten.slow_conv_transpose2d, ones(1, 1, 2, 2), ones(1, 1, 2, 1), [2, 2])
    assert_checks(call)  # raises: not refused
  where:
    - ops: [slow_conv_transpose2d.default, slow_conv_transpose2d.out]
      cases: [invalid.kernel_size=too_high, invalid.weight=shorter]
      kinds: [eager_crash]
    - ops: [slow_conv_transpose3d.default, slow_conv_transpose3d.out]
      cases: [invalid.kernel_size=zero, invalid.weight=longer]
      kinds: [eager_crash]

- id: nnpack-conv-unchecked
  cause: >-
    The op reads and divides by its strides and padding before it checks them, and does not check
    its bias.
  owner: eager
  reproducer: |
    x = ones(1, 1, 3, 3)
    call = partial(aten._nnpack_spatial_convolution, x, x, None, [0, 0], [0, 0])
    assert_survives(call)  # raises: crashed
  where:
    - ops: [_nnpack_spatial_convolution.default]
      cases: [
        invalid.bias=empty, invalid.input=no_dims, invalid.padding=no_items, "invalid.stride=*",
      ]
      except: [invalid.stride=negative]
      kinds: [eager_crash]
    # It reads a third stride, from whatever lies behind the two.
    - ops: [_nnpack_spatial_convolution.default]
      cases: [invalid.input=higher_rank]
      kinds: [eager_crash]
      intermittent: true

- id: antialias-scale-contradicts-size
  cause: The antialiased kernels trust a scale that contradicts `output_size`.
  owner: eager
  reproducer: |
    x = ones(1, 1, 4, 1024)
    call = partial(aten._upsample_bilinear2d_aa, x, [1000, 1024], False, 1e-3, 1.0)
    assert_survives(call)  # raises: crashed
  where:
    - ops: [
        _upsample_bicubic2d_aa.default, _upsample_bicubic2d_aa.out, _upsample_bilinear2d_aa.default,
        _upsample_bilinear2d_aa.out,
      ]
      cases: [invalid.output_size=too_high]
      kinds: [eager_crash]
    - ops: [_upsample_lanczos2d_aa.default, _upsample_lanczos2d_aa.out]
      cases: [invalid.output_size=too_high]
      kinds: [eager_crash]
      torch: ">=2.12"

- id: double-backward-gradient-rank
  cause: The op reads the gradient's first sizes without checking its rank.
  owner: eager
  reproducer: |
    x = ones(1, 1, 1, 1)
    args = x, x, ones(1), ones(()), x, x, [1, 1], [0, 0], [1, 1], False, [0, 0], 1, [True] * 3
    assert_survives(lambda: aten._convolution_double_backward(*args))  # raises: crashed
  where:
    - ops: [_convolution_double_backward.default]
      cases: [invalid.gO=no_dims]
      kinds: [eager_crash]
      intermittent: true
