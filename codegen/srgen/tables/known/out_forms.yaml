# Faults of eager's out= forms, which a static kernel that called them would inherit.

- id: out-not-resized
  cause: The out= form expects a buffer of the result's shape, and does not resize an empty one.
  owner: eager
  explanation: >-
    The out= forms of `_int_mm`, `_compute_linear_combination`, `split_copy`, `normal` with a tensor
    mean, and `binary_cross_entropy` and its backward throw, or leave it empty.
  reproducer: |
    x = torch.ones(2, 2, dtype=torch.int8)
    torch._int_mm(x, x, out=torch.empty(0, dtype=torch.int32))  # raises: Expected result
  also_on: [2.11.0, 2.14.1]
  trigger: misshapen_buffer
  cure: fresh_buffers
  where:
    - ops: [_compute_linear_combination.out, _int_mm.out]
      kinds: [out_resize]
    - ops: [normal.Tensor_float_out, split_copy.Tensor_out] # the result may broadcast to the buffer
      kinds: [out_resize, out_shape]
      devices: any
    - ops: [binary_cross_entropy.out, binary_cross_entropy_backward.grad_input]
      kinds: [out_resize, out_shape, out_values]
    # It casts only into a buffer that is not empty, and with no residuals leaves theirs as it is.
    - ops: [linalg_lstsq.out]
      trigger: misshapen_buffer(residuals)
      kinds: [out_resize, out_shape]
      intermittent: true # there are residuals only at full rank

- id: rrelu-out-not-resized
  cause: In training, the out= form writes through the buffer's pointer without resizing it.
  owner: eager
  explanation: >-
    The result of `rrelu_with_noise.out` stays empty, and a buffer with too little storage is
    overrun.
  reproducer: |
    x, out = torch.ones(4), torch.empty(4).resize_(0)
    torch.ops.aten.rrelu_with_noise.out(x, torch.empty(4), training=True, out=out)
    assert_close(out, x)  # raises: 'shape' do not match
  also_on: [2.11.0, 2.14.1]
  ops: [rrelu_with_noise.out]
  where:
    - trigger: misshapen_buffer
      cure: fresh_buffers
      kinds: [out_shape, out_gaps]
    - cases: ["buffer.out=smaller,layout.out=*"] # such a buffer has no storage to spare
      kinds: [eager_overflow]
      intermittent: true

- id: ihfftn-out-unwritten
  cause: With one dimension to transform, the out= form returns a new tensor and leaves out alone.
  owner: eager
  explanation: >-
    `ihfftn` and `ihfft2` both do so.
  reproducer: |
    x, out = torch.ones(4), torch.empty(0, dtype=torch.complex64)
    torch.fft.ihfftn(x, out=out)
    assert_close(out, torch.fft.ihfftn(x))  # raises: 'shape' do not match
  also_on: [2.11.0, 2.14.1]
  devices: any
  ops: [fft_ihfft2.out, fft_ihfftn.out]
  trigger: len(dim) == 1
  kinds: [out_shape]

- id: batch-norm-out-needs-contiguous-input
  cause: The out= forms of batch norm give wrong values unless input and buffer are laid out alike.
  owner: eager
  reproducer: |
    x = torch.arange(24.0).view(4, 3, 2).permute(2, 1, 0)
    args = x, None, None, None, None, True, 0.1, 1e-5
    result = torch.native_batch_norm(*args, out=[torch.empty(0) for _ in range(3)])
    assert_close(result, torch.native_batch_norm(*args))  # raises: not close
  also_on: [2.11.0, 2.14.1]
  ops:
    - native_batch_norm.out
    - _batch_norm_with_update.out
    - _native_batch_norm_legit.out
    - _native_batch_norm_legit.no_stats_out
  kinds: [out_values]
  where:
    - {trigger: strided_input(input), cure: contiguous(input)}
    - {trigger: strided_buffer(out), cure: fresh_buffers(out)}

- id: adaptive-pool3d-sums-in-half
  cause: >-
    The kernel of adaptive_avg_pool3d adds up in the input's half precision. For one result in each
    channel the functional form takes `mean` instead, and the out= form does not.
  owner: eager
  explanation: The average of 4,096 ones is 0.5 in float16, and 0.0625 in bfloat16.
  reproducer: |
    x = torch.ones(1, 16, 16, 16).half()
    result = aten.adaptive_avg_pool3d.out(x, [1, 1, 1], out=x.new_empty(0))
    assert_close(result, aten.adaptive_avg_pool3d(x, [1, 1, 1]))  # raises: not close
  where:
    - ops: [adaptive_avg_pool3d.out]
      cases: ["dtype=*float16,arg.output_size=1:1:1"]
      kinds: [out_values]
      intermittent: true
      cure: widen
    - ops: [adaptive_avg_pool3d.default, _adaptive_avg_pool3d.default]
      cases: ["shape=*"]
      trigger: half_precision
      kinds: [precision_values]
      cure: widen
