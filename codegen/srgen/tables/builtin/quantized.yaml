# Quantized tensors, fake quantization, and products with quantized weights.

# Making quantized tensors. The scales are small enough for some values to saturate.

- ops: [quantize_per_tensor, quantize_per_tensor_dynamic, quantize_per_channel]
  args:
    dtype: &quantized_dtype choice(quint8, qint8, qint32)

- ops: [quantize_per_tensor.default]
  args:
    scale: 0.015
    zero_point: choice(100, 0)

- ops: [quantize_per_tensor.tensor_qparams]
  args:
    scale: uniform(0.01, 0.02)
    zero_point: randint(0, 128)

- ops: [quantize_per_tensor.tensors]
  args:
    scales: uniform(0.01, 0.02, len(tensors))
    zero_points: randint(0, 128, len(tensors))

- ops: [quantize_per_channel]
  args:
    scales: uniform(0.01, 0.02, size(self, axis))
    zero_points: randint(0, 128, size(self, axis))
  cases:
    float_zero_points:
      zero_points: uniform(0, 128, size(self, axis))

- ops: [_make_per_tensor_quantized_tensor, _make_per_channel_quantized_tensor]
  let:
    storage_dtype: choice(uint8, int8, int32)
  args:
    self: randint(0, 128, shape, dtype=storage_dtype)

- ops: [_make_per_tensor_quantized_tensor]
  args:
    scale: 0.015
    zero_point: 100

- ops: [_make_per_channel_quantized_tensor]
  args:
    scale: uniform(0.01, 0.02, size(self, axis))
    zero_point: randint(0, 128, size(self, axis))
  undefined:
    arg.axis=-*: the axis is not wrapped, so the result cannot be dequantized

- ops: [_empty_affine_quantized, _empty_per_channel_affine_quantized]
  args:
    dtype: *quantized_dtype
    scale: 0.015
    zero_point: 100
    axis: choice(0, 2)
    scales: uniform(0.01, 0.02, size[axis])
    zero_points: randint(0, 128, size[axis])
  dims: []
  compare: metadata

# Reading quantized tensors

- ops: [dequantize, int_repr, q_scale, q_zero_point, qscheme, q_per_channel_*, empty_quantized]
  let:
    quantized_dtype: *quantized_dtype
    # The parameters follow the sizes, so that they change from run to run.
    per_tensor: quantize_per_tensor(randn(shape), 0.1 / (k + 1), 50 + n % 50, quantized_dtype)
    channel_axis: 0 if n < 4 else len(shape) - 1
    per_channel: >-
      quantize_per_channel(randn(shape), fixed(uniform(0.01, 0.02, shape[channel_axis])),
                           randint(0, 128, shape[channel_axis]), channel_axis, quantized_dtype)
  args:
    self: per_tensor
    qtensor: per_tensor
    tensors: [per_tensor, per_channel]

- ops: [dequantize.self, int_repr]
  cases:
    per_channel:
      self: per_channel

- ops: [dequantize.self]
  cases:
    not_quantized:
      self: randn(shape)

- ops: [q_per_channel_*]
  args:
    self: per_channel

- ops: [qscheme]
  args:
    self: per_tensor if n < 4 else per_channel

- ops: [empty_quantized]
  args:
    dtype: quantized_dtype
  cases:
    per_channel:
      qtensor: per_channel
  compare: metadata

# Choosing parameters

- ops: [choose_qparams_optimized]
  args:
    input: randn(n * m * k)
    numel: numel(input)
    n_bins: choice(20, 5)
    ratio: 0.5
    bit_width: choice(2, 4, 8)
  undefined: &needs_contiguous
    layout*=expanded: the kernel assumes contiguous data, and reads past the end

# Fake quantization

- ops:
    - fake_quantize_per_tensor_affine
    - fake_quantize_per_tensor_affine_cachemask
    - fake_quantize_per_channel_affine
    - fake_quantize_per_channel_affine_cachemask
    - _fake_quantize_*
    - fused_moving_avg_obs_fake_quant
    - _fused_moving_avg_obs_fq_helper
  args:
    quant_min: choice(0, -128)
    quant_max: choice(127, 255)

- ops: [fake_quantize_per_tensor_affine.default, fake_quantize_per_tensor_affine_cachemask]
  args:
    scale: 0.02
    zero_point: choice(60, 0)

- ops:
    - fake_quantize_per_tensor_affine.tensor_qparams
    - _fake_quantize_per_tensor_affine_cachemask_tensor_qparams
  args:
    scale: uniform(0.01, 0.03, 1)
    zero_point: randint(40, 80, 1, dtype=int32)
    fake_quant_enabled: choice(ones([1], dtype=int64), zeros([1], dtype=int64))

- ops: [fake_quantize_per_channel_affine, fake_quantize_per_channel_affine_cachemask]
  args:
    scale: uniform(0.01, 0.03, size(self, axis))
    zero_point: randint(40, 80, size(self, axis), dtype=int32)
  cases:
    float_zero_point:
      zero_point: uniform(40, 80, size(self, axis))

- ops: [_fake_quantize_learnable_per_tensor_affine*]
  args:
    scale: uniform(0.01, 0.03, 1)
    zero_point: uniform(40, 80, 1)
    grad_factor: 0.5

- ops: [_fake_quantize_learnable_per_channel_affine*]
  args:
    scale: uniform(0.01, 0.03, size(self, axis))
    zero_point: uniform(40, 80, size(self, axis))
    grad_factor: 0.5

- ops: [fused_moving_avg_obs_fake_quant, _fused_moving_avg_obs_fq_helper]
  let:
    channels: size(self, ch_axis) if per_row_fake_quant else 1
  args:
    observer_on: choice(ones([1], dtype=int64), zeros([1], dtype=int64))
    fake_quant_on: choice(ones([1], dtype=int64), zeros([1], dtype=int64))
    running_min: uniform(-1, -0.5, channels)
    running_max: uniform(0.5, 1, channels)
    scale: uniform(0.01, 0.03, channels)
    zero_point: randint(40, 80, channels, dtype=int32)
    averaging_const: 0.25
    ch_axis: 0 # the only one supported
  cases:
    first_batch:
      running_min: full([channels], inf)
      running_max: full([channels], -inf)

# Layers on quantized tensors

- ops: [quantized_batch_norm]
  args:
    input: quantize_per_tensor(randn(2, n, m, k), 0.02, 120, quint8)
    weight: randn(n)
    bias: randn(n)
    mean: randn(n)
    var: uniform(0.5, 2, n)
    output_scale: 0.04
    output_zero_point: choice(120, 0)
  undefined: *needs_contiguous

- ops: [quantized_max_pool1d]
  let: &pooled
    quantized_dtype: choice(quint8, qint8)
  args:
    self: quantize_per_tensor(randn(n, m, k + 4), 0.02, 20, quantized_dtype)
    kernel_size: choice([3], [2])
    stride: choice([2], [1])
    padding: [1]
    dilation: choice([1], [2])

- ops: [quantized_max_pool2d]
  let: *pooled
  args:
    self: quantize_per_tensor(randn(2, n, m + 2, k + 2), 0.02, 20, quantized_dtype)
    kernel_size: choice([3, 2], [2, 2])
    stride: [2, 3]
    padding: [1, 0]
    dilation: choice([1, 1], [1, 2])
  cases:
    channels_last:
      self: >-
        contiguous(quantize_per_tensor(randn(2, n, m + 2, k + 2), 0.02, 20, quantized_dtype),
                   memory_format=channels_last)

- ops: [quantized_max_pool3d]
  let: *pooled
  args:
    self: quantize_per_tensor(randn(1, 2, n + 2, m + 1, k + 1), 0.02, 20, quantized_dtype)
    kernel_size: choice([3, 2, 2], [2, 2, 1])
    stride: [2, 1, 3]
    padding: [1, 0, 0]
    dilation: choice([1, 1, 1], [2, 1, 1])

# Low-precision weights

- ops: [_rowwise_prune]
  args:
    weight: randn(m, k)
    mask: mask(m)
    compressed_indices_dtype: choice(int32, int64)
  undefined: *needs_contiguous

- ops: [_rowwise_prune, choose_qparams_optimized]
  undefined:
    layout*=stepped: the kernel assumes contiguous data, and reads the gaps

- ops: [_saturate_weight_to_fp16]
  args:
    weight: randn(m, k) * 60000 # float16 ends at 65504

- ops: [_weight_int8pack_mm]
  args:
    self: randn(n, 16 * k)
    mat2: randint(-128, 128, m, 16 * k, dtype=int8)
    scales: uniform(0.01, 0.02, m)
  undefined: *needs_contiguous

- ops: [_convert_weight_to_int4pack_for_cpu]
  args:
    self: randint(0, 16, 16 * n, 2 * k, dtype=int32)

- ops: [_weight_int4pack_mm_for_cpu]
  args:
    self: randn(n, 64)
    mat2: _convert_weight_to_int4pack_for_cpu(randint(0, 16, 16 * m, 64, dtype=int32), 2)
    qGroupSize: choice(32, 64)
    qScaleAndZeros: uniform(0.01, 0.1, 64 // qGroupSize, 16 * m, 2)
  undefined: *needs_contiguous

- ops: [_dyn_quant_pack_4bit_weight, _dyn_quant_matmul_4bit]
  args:
    block_size: choice(64, 32)
    in_features: 64
    out_features: m

- ops: [_dyn_quant_pack_4bit_weight]
  args: &four_bit
    weights: randint(0, 256, out_features, in_features // 2, dtype=uint8) # two to a byte
    scales_zeros: uniform(0.01, 0.1, out_features, in_features // block_size)
    bias: randn(out_features)

- ops: [_dyn_quant_matmul_4bit]
  let: *four_bit
  args:
    inp: randn(n, in_features)
    packed_weights: >-
      _dyn_quant_pack_4bit_weight(weights, scales_zeros, bias, block_size, in_features,
                                  out_features)
  undefined: *needs_contiguous

- ops: [choose_qparams_optimized]
  undefined:
    invalid.n_bins=max_*: eager takes it, and tries that many bins
