# Faults of eager's out= forms, which a static kernel that called them would inherit.

- id: out-not-resized
  cause: The out= form expects a buffer of the result's shape, and does not resize an empty one.
  where:
    - ops: [_compute_linear_combination.out, _int_mm.out]
      cases: ["*"]
      kinds: [out_resize]
    - ops: [normal.Tensor_float_out, split_copy.Tensor_out]
      cases: ["*"]
      kinds: [out_resize]
      devices: [cpu, meta]
    - ops: [split_copy.Tensor_out] # one element broadcasts to an empty buffer
      cases: ["shape=1,rank=1", shape=rank1]
      kinds: [out_shape]
    - ops: [normal.Tensor_float_out]
      cases: [shape=ones, shape=rank0]
      kinds: [out_shape]
      devices: [cpu, meta]
    - ops: [binary_cross_entropy.out]
      cases: ["*"]
      kinds: [out_resize, out_shape, out_values]
    - ops: [binary_cross_entropy_backward.grad_input]
      cases: ["*"]
      kinds: [out_resize, out_shape]

- id: rrelu-out-not-resized
  cause: In training, the out= form writes through the buffer's pointer without resizing it.
  ops: [rrelu_with_noise.out]
  cases: ["*"]
  kinds: [out_shape]

- id: ihfftn-out-unwritten
  cause: With one dimension to transform, the out= form returns a new tensor and leaves out alone.
  ops: [fft_ihfft2.out, fft_ihfftn.out]
  cases: ["arg.dim=*:"]
  kinds: [out_shape]

- id: batch-norm-out-needs-contiguous-input
  cause: The out= forms of batch norm give wrong values for an input that is not contiguous.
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
  kinds: [out_values]
