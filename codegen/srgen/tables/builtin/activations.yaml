# Activations, softmax and dropout.

- ops: [_add_relu.Scalar]
  args:
    other: 0.25

- ops: [gelu, gelu_backward]
  cases:
    tails: # where the two approximations saturate
      self: randn(shape) * 4

- ops: [elu, elu_backward]
  args:
    scale: 1.25
    input_scale: 0.75

- ops: [elu_backward]
  cases:
    from_result:
      is_result: true
      self_or_result: elu(randn(shape), alpha, scale, input_scale)

- ops: [leaky_relu, leaky_relu_backward]
  args:
    negative_slope: 0.25

- ops: [hardshrink, hardshrink_backward, softshrink, softshrink_backward]
  args:
    lambd: choice(0.75, 1)

- ops: [softplus, softplus_backward]
  args:
    threshold: 2

- ops: [threshold, threshold_backward]
  args:
    threshold: 0.5

# These bend at -3, 3 or 6, which bell-shaped values seldom reach.
- ops: [hardsigmoid, hardsigmoid_backward, hardswish, hardswish_backward, relu6]
  cases:
    past_the_bends:
      self: uniform(-8, 8, shape)
    on_the_bends:
      self: round(uniform(-2, 2, shape)) * 3

- ops: [log_sigmoid_backward]
  args:
    buffer: log_sigmoid_forward(self)[1]

- ops: [prelu]
  let:
    channels: size(self, 1) if dim(self) > 1 else 1
  args:
    weight: choice(randn(channels), randn(1), randn())

- ops: [rrelu, rrelu_with_noise, rrelu_with_noise_backward]
  args:
    lower: 0.25
    upper: 0.75
    training: true

- ops: [rrelu_with_noise]
  args:
    noise: zeros_like(self)

- ops: [rrelu_with_noise_backward]
  args:
    noise: masked_fill(uniform(0.25, 0.75, size(self)), self > 0, 1)

# Two halves make whichever dimension is split even.
- ops: [glu, glu_backward]
  args:
    self: &halves cat([randn(shape), randn(shape)], dim)

- ops: [glu]
  cases:
    even_sizes:
      self: randn(2 * n, 2, 2 * k)

- ops: [glu_jvp, glu_backward_jvp]
  args:
    x: *halves
    dx: *halves
    glu: glu(x, dim)
    grad_x: glu_backward(grad_glu, x, dim)

- ops: [_softmax_backward_data]
  args:
    output: softmax(randn(shape), dim)
    input_dtype: case_dtype

- ops: [_log_softmax_backward_data]
  args:
    output: log_softmax(randn(shape), dim)
    input_dtype: case_dtype

- ops: [_safe_softmax]
  cases:
    masked_rows:
      self: masked_fill(randn(shape), mask(shape[1:]), -inf)

- ops: [_masked_softmax]
  args:
    mask: mask(size(self))
    dim: -1
    mask_type: 2
  dims: [dim]
  cases:
    attention_mask:
      self: randn(n, 2, m, m)
      mask: mask(m, m)
      mask_type: 0
    padding_mask:
      self: randn(n, 2, m, m)
      mask: mask(n, m)
      mask_type: 1

- ops: [_masked_softmax_backward]
  args:
    output: _masked_softmax(randn(size(grad_output)), mask, dim, 2)
    mask: mask(size(grad_output))
    dim: -1
  dims: [dim]

- ops: [dropout, alpha_dropout, feature_dropout, feature_alpha_dropout, native_dropout]
  args:
    p: choice(0.25, 0.0, 1.0)
    train: true

- ops: [native_dropout_backward]
  args:
    scale: 1.25
