# Faults of matrix products and Fourier transforms that run through the fallback kernel.

- id: matrix-product-out-not-resized
  cause: The out= form does not resize its buffer.
  ops: [_int_mm.out, _compute_linear_combination.out]
  cases: ["*"]
  kinds: [out_resize]

- id: ihfftn-out-unwritten
  cause: With one dimension to transform, the out= form returns a new tensor and leaves out alone.
  ops: [fft_ihfft2.out, fft_ihfftn.out]
  cases: ["arg.dim=*:"]
  kinds: [out_shape]

- id: linear-out-rounds-twice
  cause: For a batched input, the out= form rounds the product before it adds the bias.
  intermittent: true
  ops: [linear.out]
  cases: [dtype=float16, dtype=bfloat16]
  kinds: [out_values]

- id: nested-product-masked-gradient-throws
  cause: From the second run on, the runtime asks for the data pointer of a masked-out gradient.
  where:
    - ops: [linear_backward.default]
      cases: ["arg.output_mask=*False*"]
      kinds: [error]
    - ops: [matmul_backward.default]
      cases: ["arg.mask=*False*"]
      kinds: [error]
