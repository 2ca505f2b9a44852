# Flash, memory-efficient and cuDNN attention: n samples, two heads, k queries and 8 * m keys.

- ops:
    - _scaled_dot_product_flash_attention.default
    - _scaled_dot_product_flash_attention_backward
    - _scaled_dot_product_efficient_attention
    - _scaled_dot_product_efficient_attention_backward
    - _scaled_dot_product_cudnn_attention
    - _scaled_dot_product_cudnn_attention_backward
    - _cudnn_attention_forward
    - _cudnn_attention_backward
    - _efficient_attention_forward
    - _efficient_attention_backward
  only_on: cuda
  let:
    keys: 8 * m # a bias's rows must be aligned to 16 bytes
    width: choice(64, 32, 128)
  args:
    query: randn(n, 2, k, width, dtype=float16)
    key: randn(n, 2, keys, width, dtype=float16)
    value: randn(n, 2, keys, width, dtype=float16)
    attn_bias: &bias randn(n, 2, k, keys, dtype=float16)
    bias: *bias
    max_q: k
    max_k: keys
    dropout_p: choice(0.0, 0.25)
    compute_log_sumexp: true
    scale: 0.125
    grad_out: &gradient randn(size(out), dtype=float16)
    grad_out_: *gradient
  undefined: &no_broadcast
    broadcast.*: the kernel does not check its tensors' sizes, and reads past a smaller one

# Without dropout, the forward ops leave their seeds, offsets and debug masks unset.
- ops:
    - _scaled_dot_product_flash_attention.default
    - _scaled_dot_product_cudnn_attention
    - _cudnn_attention_forward
  compare: [values, values, values, values, values, values, metadata, metadata, metadata]

- ops: [_scaled_dot_product_efficient_attention, _efficient_attention_forward]
  compare: [values, values, metadata, metadata]

# Flash attention.

# For a dense batch the cumulative lengths are undefined tensors, which only the forward op gives.
- ops: [_scaled_dot_product_flash_attention_backward]
  let:
    forward: >-
      _scaled_dot_product_flash_attention(query, key, value, dropout_p, is_causal, scale=scale)
  args: &saved
    out: forward[0]
    logsumexp: fixed(forward[1])
    cum_seq_q: fixed(forward[2])
    cum_seq_k: fixed(forward[3])
    philox_seed: fixed(forward[6])
    philox_offset: fixed(forward[7])

# Packed sequences, of which the i-th has 2 * i queries and m * i keys.
- ops:
    - _flash_attention_forward.default
    - _flash_attention_forward_no_dropout_inplace
    - _flash_attention_backward
  if_present: true
  only_on: cuda
  let:
    width: choice(64, 32, 128)
    total: n * (n + 1) // 2
    ends: cumsum(arange(n + 1, device=case_device), 0, dtype=int32)
  args:
    query: randn(2 * total, 2, width, dtype=float16)
    key: randn(m * total, 2, width, dtype=float16)
    value: randn(m * total, 2, width, dtype=float16)
    cum_seq_q: fixed(ends * 2)
    cum_seq_k: fixed(ends * m)
    max_q: 2 * n
    max_k: m * n
    dropout_p: choice(0.0, 0.25)
    scale: 0.125
    seqused_k: None
    alibi_slopes: choice(None, fixed(uniform(0.1, 0.5, 2)))
    block_table: None
    num_splits: None
    grad_out: *gradient
  undefined: *no_broadcast

- ops: [_flash_attention_forward.default]
  compare: [values, values, metadata, metadata, metadata]
  cases:
    dense:
      query: randn(n, 2 * n, 2, width, dtype=float16)
      key: randn(n, m * n, 2, width, dtype=float16)
      value: randn(n, m * n, 2, width, dtype=float16)
      cum_seq_q: None
      cum_seq_k: None

- ops: [_flash_attention_forward_no_dropout_inplace]
  if_present: true
  args:
    out: randn(size(query), dtype=float16)
    dropout_p: 0.0

- ops: [_flash_attention_backward]
  let:
    forward: >-
      _flash_attention_forward(query, key, value, cum_seq_q, cum_seq_k, max_q, max_k, dropout_p,
      is_causal, False, scale=scale, window_size_left=window_size_left,
      window_size_right=window_size_right)
  args:
    out: forward[0]
    logsumexp: fixed(forward[1])
    rng_state: fixed(forward[2])
    unused: fixed(forward[3])

# Memory-efficient attention. Its gradients read the seed and the offset on the host.

- ops: [_scaled_dot_product_efficient_attention_backward, _efficient_attention_backward]
  on_cpu: [philox_seed, philox_offset]
  args:
    out: forward[0]
    logsumexp: fixed(forward[1])
    philox_seed: fixed(forward[2])
    philox_offset: fixed(forward[3])
    grad_input_mask: choice([True, True, True, True], [True, True, True, False])
    bias_requires_grad: true

- ops: [_scaled_dot_product_efficient_attention_backward]
  let:
    forward: >-
      _scaled_dot_product_efficient_attention(
      query, key, value, attn_bias, True, dropout_p, is_causal, scale=scale)

# Here the tokens come before the heads.
- ops: [_efficient_attention_forward, _efficient_attention_backward]
  args:
    query: randn(n, k, 2, width, dtype=float16)
    key: randn(n, keys, 2, width, dtype=float16)
    value: randn(n, keys, 2, width, dtype=float16)
    cu_seqlens_q: None
    cu_seqlens_k: None
    seqlen_k: None
    max_seqlen_q: k
    max_seqlen_k: keys
    custom_mask_type: choice(0, 1, 2) # none, causal from the top left, from the bottom right
    window_size: None

- ops: [_efficient_attention_backward]
  let:
    forward: >-
      _efficient_attention_forward(
      query, key, value, bias, None, None, k, keys, dropout_p, custom_mask_type, True, scale=scale)

# cuDNN attention.

- ops: [_cudnn_attention_forward]
  if_present: true
  args:
    seqused_k: None
    block_table: None
    cum_seq_q: None
    cum_seq_k: None

- ops: [_scaled_dot_product_cudnn_attention_backward, _cudnn_attention_backward]
  let:
    forward: >-
      _scaled_dot_product_cudnn_attention(
      query, key, value, attn_bias, True, dropout_p, is_causal, scale=scale)
  args: *saved
