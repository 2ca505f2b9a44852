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
  where:
    - ops: [_compute_linear_combination.out]
      cases: ["*"]
      kinds: [out_resize]
    - ops: [_int_mm.out]
      cases: ["*"]
      except: [buffer.out=exact, layout.out=offset]
      kinds: [out_resize]
    - ops: [normal.Tensor_float_out]
      cases: ["*"]
      except: [buffer.out=exact, "layout.out=*", shape=empty_k]
      kinds: [out_resize]
      devices: any
    - ops: [split_copy.Tensor_out]
      cases: ["*"]
      except: [buffer.out=exact, "layout.out=*"]
      kinds: [out_resize]
      devices: any
    - ops: [split_copy.Tensor_out] # one element broadcasts to an empty buffer
      cases: ["shape=1,rank=1", shape=rank1]
      kinds: [out_shape]
      devices: any
    - ops: [normal.Tensor_float_out]
      cases: [shape=ones, shape=rank0]
      kinds: [out_shape]
      devices: any
    - ops: [normal.Tensor_float_out, split_copy.Tensor_out] # the result broadcasts to it
      cases: [buffer.out=larger]
      kinds: [out_shape]
      devices: any
    - ops: [normal.Tensor_float_out] # and to this one, at some sizes
      cases: ["buffer.out=reshaped,shape=*"]
      kinds: [out_shape]
      devices: any
      intermittent: true
    - ops: [linalg_lstsq.out] # it casts only into a buffer that is not empty
      cases: [dtype.residuals=float64]
      kinds: [out_resize]
      intermittent: true # there are residuals only at full rank
    - ops: [linalg_lstsq.out] # with no residuals, it leaves their buffer as it is
      cases: [buffer.residuals=larger, buffer.residuals=reshaped]
      kinds: [out_shape]
      intermittent: true
    - ops: [binary_cross_entropy.out]
      cases: ["*"]
      except: ["layout.out=*", buffer.out=exact, same.out=self, same.out=target]
      kinds: [out_resize, out_shape, out_values]
    - ops: [binary_cross_entropy_backward.grad_input]
      cases: ["*"]
      except: [
        "layout.grad_input=*", buffer.grad_input=exact, same.grad_input=self,
        same.grad_input=target,
      ]
      kinds: [out_resize, out_shape]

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
    - cases: ["*"]
      except: ["layout.out=*", arg.training=False, buffer.out=exact, same.out=self]
      kinds: [out_shape]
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
  cases: ["arg.dim=*:"]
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
  cases:
    - layout=channels_last*
    - layout=column_major
    - layout=expanded
    - layout=stepped
    - layout=transposed
    - layout.input=channels_last*
    - layout.input=column_major
    - layout.input=expanded
    - layout.input=stepped
    - layout.input=transposed
    - layout.out=channels_last
  kinds: [out_values]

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
  ops: [adaptive_avg_pool3d.out]
  cases: ["dtype=*float16,arg.output_size=1:1:1"]
  kinds: [out_values]
  intermittent: true
