# The `quantized::` ops. No YAML has them, so these rows count only when one is selected.

- ops: ["quantized::*"]
  let:
    # The scales follow the sizes, so that they change from run to run.
    step: 0.2 / (k + 1)
    data: quantize_per_tensor(randn(shape), step, 120, quint8)
    other_data: quantize_per_tensor(randn(shape), 0.03, 100, quint8)
  args:
    qx: data
    qa: data
    qb: other_data
    self: data
    input: data
    scale: 0.04
    output_scale: 0.04
    zero_point: 110
    output_zero_point: 110

# Linear layers

- ops: ["quantized::linear*"]
  let:
    weights: &weights quantize_per_tensor(randn(m, k), 0.05, 0, qint8)
    biases: choice(randn(m), None)
  args:
    X: randn(n, k)
    W: weights
    B: biases
    W_prepack: quantized::linear_prepack(weights, biases)
    Y_scale_i: 2 * step
    Y_zero_point_i: 100 + n % 100
    X_scale: 0.05
    X_zero_point: 64

- ops: [quantized::linear, quantized::linear_relu, quantized::linear_dynamic,
        quantized::linear_prepack, quantized::linear_unpack.default]
  let:
    weights: *weights
  cases:
    per_channel:
      weights: >-
        quantize_per_channel(randn(m, k), fixed(uniform(0.04, 0.06, m)), randint(0, 1, m), 0, qint8)

# Activations keep to 7 bits, as FBGEMM's sums saturate otherwise on processors without VNNI.
- ops: [quantized::linear, quantized::linear_relu]
  args:
    X: quantize_per_tensor(clamp(randn(n, k), -3, 3), 0.05, 64, quint8)
  cases:
    batched:
      X: quantize_per_tensor(clamp(randn(2, n, k), -3, 3), 0.05, 64, quint8)

- ops: ["quantized::linear*_fp16*"]
  let:
    weights: randn(m, k)
  args:
    W_prepack: quantized::linear_prepack_fp16(weights, biases)

- ops: [quantized::linear_dynamic_fp16, quantized::linear_relu_dynamic_fp16]
  cases:
    batched:
      X: randn(2, n, k)

- ops: [quantized::linear_dynamic_fp16_unpacked_weight]
  args:
    weight: weights
    bias: biases

- ops: [quantized::linear_leaky_relu, quantized::linear_tanh]
  skip: it has a kernel only for the oneDNN engine, and the tests use torch's default engine

- ops: ["quantized::linear_prepack*_legacy", "quantized::linear_unpack*.legacy"]
  skip: it was withdrawn, and always throws

- ops: [quantized::int4mm_packed_weight_cpu]
  args:
    self: randn(n, 64)
    mat2: _convert_weight_to_int4pack_for_cpu(randint(0, 16, 16 * m, 64, dtype=int32), 1)
    qGroupSize: fixed(full([], 32, dtype=int64))
    qScaleAndZeros: randn(2, 16 * m, 2)

# Embeddings

- ops: ["quantized::embedding*"]
  let:
    table: randn(m + 1, 8 * k)
    lookups: 2 * n + 1

- ops: ["quantized::embedding_bag_*prepack*"]
  args:
    weight: table
    rowwise_min_max: stack([amin(table, [1]) / 2, amax(table, [1]) / 2], 1)
    nbins: 20

- ops: [quantized::embedding_bag_byte_prepack]
  args:
    weight: randn(n, m)
  cases:
    batched:
      weight: randn(n, m, k)

- ops: ["quantized::embedding_bag_byte_unpack", "quantized::embedding_bag_byte_rowwise_offsets"]
  args:
    weight: quantized::embedding_bag_byte_prepack(table)

- ops: ["quantized::embedding_bag_4bit_unpack", "quantized::embedding_bag_4bit_rowwise_offsets"]
  args:
    weight: quantized::embedding_bag_4bit_prepack(table)

- ops: ["quantized::embedding_bag_2bit_unpack", "quantized::embedding_bag_2bit_rowwise_offsets"]
  args:
    weight: quantized::embedding_bag_2bit_prepack(table)

- ops: [quantized::embedding_bag_byte_unpack]
  cases:
    batched:
      weight: quantized::embedding_bag_byte_prepack(randn(n, m, k))

- ops: [quantized::embedding_bag_prepack, quantized::embedding_bag_unpack,
        quantized::embedding_bag_byte, quantized::embedding_byte,
        quantized::embedding_bag_4bit, quantized::embedding_4bit]
  let:
    row_dtype: quint8
    rows: >-
      quantize_per_channel(table, fixed(uniform(0.3, 0.4, m + 1)),
                           fixed(uniform(7, 9, m + 1)), 0, row_dtype)
  args:
    weight: quantized::embedding_bag_prepack(rows)
    W_prepack: quantized::embedding_bag_prepack(rows)

- ops: [quantized::embedding_bag_prepack]
  args:
    weight: rows

- ops: [quantized::embedding_bag_4bit, quantized::embedding_4bit]
  let:
    row_dtype: 16 # quint4x2

- ops: ["quantized::embedding_bag_*_rowwise_offsets", quantized::embedding_bag_byte,
        quantized::embedding_byte, quantized::embedding_bag_4bit, quantized::embedding_4bit]
  args:
    indices: randint(0, m + 1, lookups)
    offsets: to(arange(0, lookups, 2), indices)
    per_sample_weights: choice(None, randn(lookups))
    compressed_indices_mapping: None

- ops: ["quantized::embedding_bag_*_rowwise_offsets", quantized::embedding_bag_byte,
        quantized::embedding_bag_4bit]
  cases:
    matrix_of_indices:
      indices: randint(0, m + 1, n, 2)
      offsets: None
    pruned:
      pruned_weights: true
      compressed_indices_mapping: randint(-1, m + 1, m + 1, dtype=int32)

# Pointwise ops, and joining

- ops: ["quantized::add*", "quantized::mul*"]
  args:
    b: choice(0.75, -2)
    out: _empty_affine_quantized(shape, dtype=quint8, scale=0.04, zero_point=110)

- ops: ["quantized::*_scalar*.Tensor"]
  args:
    b: uniform(0.5, 1)

- ops: ["quantized::cat*"]
  args:
    qx: [data, other_data]
    out: quantized::cat(qx, dim, 0.04, 110)

- ops: [quantized::clamp]
  args:
    min: -0.5
    max: 0.75

- ops: [quantized::threshold]
  args:
    threshold: 0.25
    value: -1

- ops: [quantized::elu]
  args:
    scale: 1.5

- ops: [quantized::leaky_relu]
  args:
    negative_slope: 0.25

- ops: [quantized::sigmoid, quantized::softmax]
  args:
    output_scale: 1 / 256
    output_zero_point: 0

- ops: [quantized::prelu]
  args:
    qx: quantize_per_tensor(randn(n, m, k), step, 120, quint8)
    weight: quantize_per_tensor(rand(m), 0.01, 0, quint8)

- ops: [quantized::matmul]
  args:
    qa: quantize_per_tensor(randn(n, m), step, 120, quint8)
    qb: quantize_per_tensor(randn(m, k), 0.03, 100, quint8)

# Normalization, pooling and convolution

- ops: ["quantized::*_norm*", "quantized::max_pool*", "quantized::conv*"]
  let:
    sides: [k + 2, n + 2]
    channels: m + 1
    images: clamp(randn(2, channels, sides), -3, 3)
  args:
    qx: &images quantize_per_tensor(images, 0.05, 64, quint8)
    input: *images

- ops: ["quantized::*_norm1d*", quantized::max_pool1d, "quantized::conv*1d*"]
  let:
    sides: [k + 2]

- ops: ["quantized::*_norm3d*", "quantized::conv*3d*"]
  let:
    sides: [k + 2, n + 2, 3]

- ops: ["quantized::*_norm*"]
  args:
    weight: randn(channels)
    bias: randn(channels)
    mean: randn(channels)
    var: uniform(0.5, 2, channels)
    num_groups: choice(1, channels)

- ops: [quantized::layer_norm]
  args:
    normalized_shape: sides
    weight: randn(sides)
    bias: randn(sides)

- ops: ["quantized::max_pool*", "quantized::conv*"]
  args:
    kernel_size: "[2] * len(sides)"
    stride: "[2] * len(sides)"
    padding: "[1] * len(sides)"
    dilation: "[1] * len(sides)"

# These follow the sizes, so that the ops that read them back give no constant.
- ops: ["quantized::conv*"]
  let:
    steps: "[1 + n // 4] * len(sides)"
    margins: "[n // 4] * len(sides)"
    parts: 1 if n < 4 else 2
    channels: 2 * m + 2
    filters: quantize_per_tensor(randn(4, channels // parts, [2] * len(sides)), 0.05, 0, qint8)
    biases: choice(randn(4), None)
    packed: quantized::conv2d_prepack(filters, biases, steps, margins, steps, parts)
  args:
    weight: packed
    packed_weight: packed
    packed_weights: packed
    bias: biases
    stride: steps
    padding: margins
    output_padding: margins
    dilation: steps
    groups: parts
    output_scale: 0.1

- ops: ["quantized::conv1d*"]
  let:
    packed: quantized::conv1d_prepack(filters, biases, steps, margins, steps, parts)

- ops: ["quantized::conv3d*"]
  let:
    packed: quantized::conv3d_prepack(filters, biases, steps, margins, steps, parts)

- ops: ["quantized::conv_transpose*"]
  let:
    filters: quantize_per_tensor(randn(channels, 4 // parts, [2] * len(sides)), 0.05, 0, qint8)
    packed: quantized::conv_transpose2d_prepack(filters, biases, steps, margins, margins, steps, parts)

- ops: ["quantized::conv_transpose1d*"]
  let:
    packed: quantized::conv_transpose1d_prepack(filters, biases, steps, margins, margins, steps, parts)

- ops: ["quantized::conv_transpose3d*"]
  let:
    packed: quantized::conv_transpose3d_prepack(filters, biases, steps, margins, margins, steps, parts)

- ops: ["quantized::conv*_prepack"]
  args:
    weight: filters

- ops: ["quantized::conv*_dynamic"]
  args:
    qx: images

- ops: ["quantized::conv*d_transpose", "quantized::conv?d_output_padding"]
  constant_output: true

- ops: ["quantized::conv2d_add*"]
  skip: it has a kernel only for the oneDNN engine, and the tests use torch's default engine

# Recurrent cells

- ops: ["quantized::*_cell_*"]
  let:
    gates: m
    input_weights: quantize_per_tensor(randn(gates, k), 0.05, 0, qint8)
    hidden_weights: quantize_per_tensor(randn(gates, m), 0.05, 0, qint8)
  args:
    input: randn(n, k)
    hx: randn(n, m)
    w_ih: quantized::linear_prepack(input_weights, randn(gates))
    w_hh: quantized::linear_prepack(hidden_weights, randn(gates))
    b_ih: randn(gates)
    b_hh: randn(gates)
    bias_ih: randn(gates)
    bias_hh: randn(gates)

- ops: [quantized::quantized_gru_cell_dynamic]
  let:
    gates: 3 * m

- ops: [quantized::quantized_lstm_cell_dynamic]
  let:
    gates: 4 * m
  args:
    hx: [randn(n, m), randn(n, m)]

- ops: [quantized::make_quantized_cell_params]
  args:
    w_ih: randn(gates, k)
    w_hh: randn(gates, m)

- ops: [quantized::make_quantized_cell_params_fp16]
  args:
    w_ih: quantized::linear_prepack_fp16(randn(gates, k))
    w_hh: quantized::linear_prepack_fp16(randn(gates, m))
