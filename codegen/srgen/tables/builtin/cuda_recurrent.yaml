# Fused cells, and cuDNN's recurrent layers and CTC loss: n samples, k features, m hidden units.

- ops:
    - _thnn_fused_gru_cell
    - _thnn_fused_gru_cell_backward
    - _thnn_fused_lstm_cell
    - _thnn_fused_lstm_cell_backward
    - _thnn_fused_lstm_cell_backward_impl
  only_on: cuda
  let:
    gates: 4 * m
  args:
    input_gates: randn(n, gates)
    hidden_gates: randn(n, gates)
    input_bias: randn(gates)
    hidden_bias: randn(gates)
    hx: randn(n, m)
    cx: randn(n, m)
    grad_hy: randn(n, m)
    grad_cy: randn(n, m)
    has_bias: true
  cases:
    no_bias:
      input_bias: None
      hidden_bias: None

- ops: [_thnn_fused_gru_cell, _thnn_fused_gru_cell_backward]
  let:
    gates: 3 * m

- ops: [_thnn_fused_gru_cell_backward]
  args:
    workspace: _thnn_fused_gru_cell(randn(n, gates), randn(n, gates), randn(n, m))[1]

- ops: [_thnn_fused_lstm_cell_backward, _thnn_fused_lstm_cell_backward_impl]
  let:
    forward: _thnn_fused_lstm_cell(randn(n, gates), randn(n, gates), cx)
  args:
    cy: forward[1]
    workspace: forward[2]

- ops: [_cudnn_rnn, _cudnn_rnn_backward, _cudnn_rnn_flatten_weight]
  only_on: cuda
  let:
    gates: "[1, 1, 4, 3][mode] * m"
    directions: 2 if bidirectional else 1
    first: &first [randn(gates, k), randn(gates, m), randn(gates), randn(gates)]
    first_reverse: *first
    second: &second [randn(gates, directions * m), randn(gates, m), randn(gates), randn(gates)]
    second_reverse: *second
    state: [num_layers * directions, n, m]
  args:
    input: randn(n, 4, k) if batch_first else randn(4, n, k)
    weight: &weights >-
      (first + first_reverse + second + second_reverse if bidirectional
      else first + second)[:4 * directions * num_layers]
    weight_arr: *weights
    weight_stride0: 4 # tensors in each layer
    weight_buf: None
    hx: randn(state)
    cx: randn(state) if mode == 2 else None
    mode: choice(2, 0, 1, 3) # LSTM, ReLU, tanh, GRU
    input_size: k
    hidden_size: m
    proj_size: 0
    num_layers: choice(2, 1)
    dropout: 0.0
    train: true
    batch_sizes: []
    dropout_state: None

- ops: [_cudnn_rnn]
  compare: [values, values, values, metadata, values] # the reserve is cuDNN's scratch space
  cases:
    packed:
      input: randn(2 * n + 1, k)
      batch_sizes: [n, n, 1]

- ops: [_cudnn_rnn_backward]
  let:
    forward: >-
      _cudnn_rnn(input, weight, 4, None, hx, cx, mode, m, 0, num_layers, batch_first, 0.0, True,
      bidirectional, batch_sizes, None)
  args:
    output: forward[0]
    reserve: fixed(forward[3])
    weight_buf: fixed(forward[4])
    grad_output: randn(size(output))
    grad_hy: randn(state)
    grad_cy: randn(state) if mode == 2 else None
    output_mask: choice([True, True, mode == 2, True], [True, False, False, False])

- ops: [_cudnn_init_dropout_state]
  only_on: cuda
  args:
    dropout: 0.25
    train: true
    dtype: fixed(uint8)
  compare: metadata # the state's format is cuDNN's own

# cuDNN takes only concatenated int32 targets, inputs of full length, and 0 as the blank.
- ops: [_cudnn_ctc_loss, _use_cudnn_ctc_loss]
  only_on: cuda
  let:
    steps: k + 6
  args:
    log_probs: log_softmax(randn(steps, n, m), 2)
    targets: randint(1, m, 3 * n, dtype=int32)
    input_lengths: "[steps] * n"
    target_lengths: "[3] * n"
    blank: 0
    deterministic: true

- ops: [_cudnn_ctc_loss.default, _use_cudnn_ctc_loss.default]
  on_cpu: [targets]

- ops: [_cudnn_ctc_loss.Tensor, _use_cudnn_ctc_loss.Tensor]
  args:
    input_lengths: fixed(full([n], steps, dtype=int32))
    target_lengths: fixed(full([n], 3, dtype=int32))

# The answer depends on dtypes, devices and lengths alone.
- ops: [_use_cudnn_ctc_loss]
  constant_output: true
