# FBGEMM's packed weights, which are byte tensors that own a C++ object, and the ops that use them.

- ops: [fbgemm_linear_quantize_weight]
  args:
    input: randn(m, k)

- ops: [fbgemm_pack_gemm_matrix_fp16]
  args:
    input: randn(m, k)
  compare: nothing

- ops: [fbgemm_pack_quantized_matrix]
  args:
    input: randint(-128, 128, m, k, dtype=int8)
    K: k
    N: m
  compare: nothing

- ops: [_wrapped_linear_prepack]
  args:
    weight: randn(m, k)
    weight_scale: uniform(0.01, 0.03)
    weight_zero_point: randint(-5, 5)
    bias: randn(m)
  compare: nothing

- ops: [fbgemm_linear_fp16_weight*]
  args:
    input: randn(n, k)
    packed_weight: fixed(fbgemm_pack_gemm_matrix_fp16(randn(m, k)))
    bias: randn(m)
    output: empty([0])

- ops: [fbgemm_linear_int8_weight*]
  let:
    quantized: fixed(fbgemm_linear_quantize_weight(randn(m, k)))
  args:
    input: randn(n, k)
    weight: quantized[0]
    packed: fixed(fbgemm_pack_quantized_matrix(weight))
    col_offsets: fixed(quantized[1])
    weight_scale: quantized[2]
    weight_zero_point: fixed(quantized[3])
    bias: randn(m)

- ops: [_wrapped_quantized_linear_prepacked]
  args:
    input: randn(n, k)
    input_scale: uniform(0.02, 0.03)
    input_zero_point: randint(120, 136)
    packed_weight: >-
      fixed(_wrapped_linear_prepack(randn(m, k), uniform(0.02, 0.03), randint(-5, 5), randn(m)))
    output_scale: uniform(0.05, 0.1)
    output_zero_point: randint(120, 136)
    out_channel: m

- ops: [quantized_gru_cell, quantized_lstm_cell, quantized_rnn_relu_cell, quantized_rnn_tanh_cell]
  let:
    gates: 1
    ih: fixed(fbgemm_linear_quantize_weight(randn(gates * m, k) / 2))
    hh: fixed(fbgemm_linear_quantize_weight(randn(gates * m, m) / 2))
  args:
    input: randn(n, k)
    hx: randn(n, m)
    w_ih: ih[0]
    w_hh: hh[0]
    b_ih: randn(gates * m)
    b_hh: randn(gates * m)
    packed_ih: fixed(fbgemm_pack_quantized_matrix(w_ih))
    packed_hh: fixed(fbgemm_pack_quantized_matrix(w_hh))
    col_offsets_ih: fixed(ih[1])
    col_offsets_hh: fixed(hh[1])
    scale_ih: ih[2]
    scale_hh: hh[2]
    zero_point_ih: fixed(ih[3])
    zero_point_hh: fixed(hh[3])

- ops: [quantized_gru_cell]
  let:
    gates: 3

- ops: [quantized_lstm_cell]
  let:
    gates: 4
  args:
    hx: [randn(n, m), randn(n, m)]
