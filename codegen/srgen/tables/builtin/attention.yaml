# Attention and the fused transformer layer: n samples of m tokens, with k features in each head.

- ops:
    - scaled_dot_product_attention
    - _fused_sdp_choice
    - _scaled_dot_product_attention_math
    - _scaled_dot_product_flash_attention_for_cpu
    - _scaled_dot_product_flash_attention_for_cpu_backward
  args:
    query: randn(n, 2, m, k)
    key: randn(n, 2, m + 1, k)
    value: randn(n, 2, m + 1, k)
    attn_mask: None if is_causal else randn(m, m + 1)
    scale: 0.25
  cases:
    mask_for_each_head:
      attn_mask: randn(n, 2, m, m + 1)

- ops: [scaled_dot_product_attention, _fused_sdp_choice, _scaled_dot_product_attention_math]
  args:
    query: randn(n, 4 if enable_gqa else 2, m, k)
    dropout_p: choice(0.0, 0.25)
  cases:
    boolean_mask:
      attn_mask: mask(m, m + 1)
    narrow_value:
      value: randn(n, 2, m + 1, 3)
    no_heads:
      query: randn(n, m, k)
      key: randn(n, m + 1, k)
      value: randn(n, m + 1, k)

# It names a backend, which depends on the inputs' metadata alone.
- ops: [_fused_sdp_choice]
  constant_output: true

- ops: [_scaled_dot_product_attention_math]
  args:
    dropout_mask: None
  cases:
    given_dropout:
      dropout_p: 0.25
      dropout_mask: mask(n, 2, m, m + 1)

- ops:
    - _scaled_dot_product_flash_attention_for_cpu
    - _scaled_dot_product_flash_attention_for_cpu_backward
  args:
    dropout_p: 0.0 # the only value that the CPU kernel takes

- ops: [_scaled_dot_product_flash_attention_for_cpu_backward]
  let:
    forward: >-
      _scaled_dot_product_flash_attention_for_cpu(
      query, key, value, 0.0, is_causal, attn_mask=attn_mask, scale=scale)
  args:
    grad_out: randn(size(out))
    out: forward[0]
    logsumexp: forward[1]
  undefined:
    broadcast.*: the kernel does not check its tensors' sizes, and reads past a smaller one

- ops:
    - _scaled_dot_product_fused_attention_overrideable
    - _scaled_dot_product_fused_attention_overrideable_backward
  skip: a hook for other backends, which always throws "not implemented" on the CPU

- ops: [_transform_bias_rescale_qkv]
  args:
    qkv: randn(n, m, 3 * num_heads * k)
    qkv_bias: randn(3 * num_heads * k)
    num_heads: choice(2, 1, 3)
  undefined:
    dtype.qkv*=*: &one_dtype the kernel reads the bias as if it had the dtype of qkv

- ops: [_native_multi_head_attention, _transformer_encoder_layer_fwd]
  let:
    mask_sizes: "[n, m] if mask_type == 1 else [m, m] if mask_type == 0 else [n, heads, m, m]"
  args:
    embed_dim: 2 * k
    num_head: &heads choice(2, 1)
    num_heads: *heads
    query: &tokens randn(n, m, embed_dim)
    key: *tokens
    value: *tokens
    src: *tokens
    qkv_weight: uniform(-0.5, 0.5, 3 * embed_dim, embed_dim) # larger ones saturate the softmax
    qkv_bias: randn(3 * embed_dim)
    proj_weight: randn(embed_dim, embed_dim)
    proj_bias: &features randn(embed_dim)
    norm_weight_1: *features
    norm_bias_1: *features
    norm_weight_2: *features
    norm_bias_2: *features
    ffn_weight_1: randn(m, embed_dim)
    ffn_bias_1: randn(m)
    ffn_weight_2: randn(embed_dim, m)
    ffn_bias_2: *features
    mask_type: choice(1, 0, 2) # by key, by query and key, by element
    # The first key stays visible, or a query's result would be NaN.
    mask: mask(mask_sizes) * (arange(m) > 0)

- ops: [_native_multi_head_attention]
  let:
    heads: num_head
  cases:
    self_attention:
      key: query
      value: query

- ops: [_transformer_encoder_layer_fwd]
  let:
    heads: num_heads
  undefined:
    dtype.qkv_bias=*: *one_dtype
