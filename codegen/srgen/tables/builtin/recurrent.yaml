# Recurrent layers, their cells and packed sequences: n samples, k features and m hidden units.

- ops: [rnn_relu, rnn_relu_cell, rnn_tanh, rnn_tanh_cell]
  let:
    gates: m

- ops: [gru, gru_cell, _thnn_differentiable_gru_cell_backward]
  let:
    gates: 3 * m

- ops: [lstm, lstm_cell, _thnn_differentiable_lstm_cell_backward]
  let:
    gates: 4 * m

- ops: [rnn_relu_cell, rnn_tanh_cell, gru_cell, lstm_cell]
  args:
    input: randn(n, k)
    hx: randn(n, m)
    w_ih: randn(gates, k)
    w_hh: randn(gates, m)
    b_ih: randn(gates)
    b_hh: randn(gates)

- ops: [lstm_cell]
  args:
    hx: [randn(n, m), randn(n, m)]

- ops: [_thnn_differentiable_gru_cell_backward, _thnn_differentiable_lstm_cell_backward]
  args:
    grad_hy: randn(n, m)
    grad_cy: randn(n, m)
    input_gates: randn(n, gates)
    hidden_gates: randn(n, gates)
    input_bias: randn(gates)
    hidden_bias: randn(gates)
    hx: randn(n, m)
    cx: randn(n, m)
    cy: randn(n, m)

- ops: [_use_cudnn_rnn_flatten_weight]
  constant_output: true

- ops: [rnn_relu, rnn_tanh, gru, lstm]
  let:
    directions: 2 if bidirectional else 1
    width: m # of the hidden state, which an LSTM may project
    first: &first >-
      [randn(gates, k), randn(gates, width)]
      + ([randn(gates), randn(gates)] if has_biases else [])
      + ([randn(width, m)] if width != m else [])
    first_reverse: *first
    second: &second >-
      [randn(gates, directions * width), randn(gates, width)]
      + ([randn(gates), randn(gates)] if has_biases else [])
      + ([randn(width, m)] if width != m else [])
    second_reverse: *second
  args:
    input: randn(n, 4, k) if batch_first else randn(4, n, k)
    data: &packed randn(item(sum(batch_sizes)), k)
    batch_sizes: &batch_sizes (n * arange(4, 0, -1) + 3) // 4 # four steps, descending from n
    hx: randn(num_layers * directions, n, m)
    params: >-
      (first + first_reverse + second + second_reverse if bidirectional
      else first + second)[:len(first) * directions * num_layers]
    has_biases: true
    num_layers: choice(2, 1)
    dropout: 0.25

- ops: [lstm]
  let:
    width: choice(m, 2)
  args:
    hx: [randn(num_layers * directions, n, width), randn(num_layers * directions, n, m)]

- ops: [_pack_padded_sequence]
  args:
    input: randn(n, m, k) if batch_first else randn(m, n, k)
    lengths: sort(randint(1, m + 1, n), 0, True)[0]

- ops: [_pack_padded_sequence_backward]
  args:
    grad: *packed
    input_size: "[n, 5, k] if batch_first else [5, n, k]"
    batch_sizes: *batch_sizes

- ops: [_pad_packed_sequence]
  args:
    data: *packed
    batch_sizes: *batch_sizes
    padding_value: 4
    total_length: choice(6, 4, -1)

- ops: [pad_sequence]
  args:
    sequences: "[randn(n, shape[1:]), randn(n + 2, shape[1:]), randn(1, shape[1:])]"
    padding_value: 4.0
    padding_side: choice("left", "right")
