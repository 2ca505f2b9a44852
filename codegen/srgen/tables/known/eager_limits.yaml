# Results that a wider dtype contradicts, though the narrow one promises no better.

- id: integers-wrap-before-a-later-step
  cause: A narrow integer wraps, and a later step such as `relu` or a division then acts on the wrapped number.
  owner: eager
  by_design: true
  intermittent: true # it depends on the drawn values
  reproducer: |
    x = torch.full([1, 1], 12).char()
    assert torch._addmm_activation(x[0] * 0, x, x) != 0, "cut off"  # raises: cut off
  kinds: [precision_values]
  cases: [dtype=int8, dtype=int16, dtype=int32]
  where: # enough terms of any size wrap, so the cures take the sums away
    - {ops: [_addmm_activation.default], cure: {mat1: mat1 * 0, beta: 1}}
    - {ops: [rnn_relu.data, rnn_relu.input], cure: {params: "_foreach_mul(params, 0)"}}
    - {ops: [rnn_relu_cell.default], cure: {w_ih: w_ih * 0, w_hh: w_hh * 0, b_hh: None}}
    - {ops: [affine_grid_generator_backward.default], cases: [dtype=uint8], cure: {grad: grad * 0}}

- id: overflow-on-the-way-to-an-input
  cause: A step overflows, though the result is one of the inputs, as `lerp` is with a weight of 0.
  owner: eager
  by_design: true
  intermittent: true # it takes a pair of terms
  reproducer: |
    x = torch.tensor([3e38])
    assert torch.lerp(-x, x, 0).isfinite(), "not finite"  # raises: not finite
  trigger: extreme
  kinds: [precision_values]
  message: is -?(inf|nan|0),
  cure: tame
  where:
    - {ops: [lerp.Scalar], cases: [arg.weight=0, arg.weight=1]}
    - {ops: [_weight_norm_interface.default], cases: ["shape=*"]}

- id: overflow-before-promotion
  cause: The exponential is taken in the input's dtype, and overflows before a wider target promotes it.
  owner: eager
  by_design: true
  intermittent: true # it takes a pair of terms
  reproducer: |
    loss = torch.poisson_nll_loss(torch.tensor([100.0]), ones(1).double(), True, False, 0, 0)
    assert loss.isfinite(), "infinite"  # raises: infinite
  ops: [poisson_nll_loss.default]
  cases: ["dtype.*"]
  trigger: isinf(exp(input))
  kinds: [precision_values]
  cure: widen

- id: pooled-mean-overflows-in-its-own-order
  cause: For one result in each channel the functional form takes `mean` and the out= form does not, so their sums overflow differently.
  owner: eager
  by_design: true
  intermittent: true # it takes a pair of terms
  reproducer: |
    x = torch.tensor([3e38, -3e38]).repeat(32).view(1, 1, 8, 8)
    result = aten.adaptive_avg_pool2d.out(x, [1, 1], out=ones(0))
    assert_close(result, aten.adaptive_avg_pool2d(x, [1, 1]))  # raises: not close
  trigger: extreme
  kinds: [out_values]
  cure: tame
  where:
    - {ops: [adaptive_avg_pool2d.out], cases: ["arg.output_size=1:1"]}
    - {ops: [adaptive_avg_pool3d.out], cases: ["arg.output_size=1:1:1"]}

- id: encoder-layer-rounds-each-step-to-half
  cause: Each step of the layer is stored in float16, where large attention scores overflow or lose their differences.
  owner: eager
  by_design: true
  intermittent: true # it takes a pair of terms
  reproducer: |
    layer = torch.nn.TransformerEncoderLayer(2, 2, 2, batch_first=True).half().eval()
    torch.nn.init.constant_(layer.self_attn.in_proj_weight, 20)
    with torch.no_grad():
        result = layer(torch.full([1, 2, 2], 20).half())
    assert result.isfinite().all(), "not finite"  # raises: not finite
  ops: [_transformer_encoder_layer_fwd.default]
  cases: ["dtype=*float16,values=wide"]
  kinds: &wrong [precision_values, layout_values]
  cure: widen

- id: complex-recurrence-near-a-pole
  cause: The complex tanh and sigmoid have poles, near which each step of a recurrence multiplies the rounding of the last.
  owner: eager
  by_design: true
  explanation: >-
    With other values the witnesses measure this, and abstain. They do not move exact values such as those of `values=ties`.
  intermittent: true # it takes a pair of terms
  reproducer: |
    steps = lambda x: (x * 1.5707 / 3).tanh()
    x = torch.tensor(3j)
    assert_close(steps(x), steps(x.cdouble()).cfloat())  # raises: not close
  ops: [gru.data, gru.input, lstm.data, lstm.input, rnn_tanh.data, rnn_tanh.input]
  cases: ["dtype*=complex64,values=ties", "layout*=conj,values=ties"]
  kinds: *wrong
  cure: widen

- id: gelu-gradient-vanishes-early
  cause: Past 4 or so, the tanh of the approximation rounds to 1, and what is left of the derivative is lost.
  owner: eager
  by_design: true
  intermittent: true # it takes a large gradient there
  reproducer: |
    grad, x = torch.full([64], 1000.0), torch.full([64], -5.1)
    call = partial(aten.gelu_backward, approximate="tanh")
    assert_close(call(grad, x), call(grad.double(), x.double()).float())  # raises: not close
  ops: [gelu_backward.default]
  trigger: (self < -4) * (self > -6) * (abs(grad_output) > 10)
  kinds: *wrong
  message: largest absolute difference (0\.000|[\d.]+e-0)
  cure: widen

- id: lanczos-spreads-an-infinity-by-zero-weights
  cause: At whole distances the weights are zero but for rounding, which then decides the sign of an infinity.
  owner: eager
  by_design: true
  intermittent: true # it takes a pair of terms
  reproducer: |
    grad = torch.tensor([[[[0, torch.inf, 0, 0, 0]]]])
    call = lambda grad: aten._upsample_lanczos2d_aa_backward(grad, [1, 5], [1, 1, 1, 5], False)
    assert_close(call(grad), call(grad.double()).float(), equal_nan=True)  # raises: not close
  ops: [_upsample_lanczos2d_aa_backward.default]
  trigger: non_finite
  kinds: [precision_values]
  message: is -?(inf|nan), expected -?(inf|nan)
  cure: tame

- id: correlation-of-a-constant
  cause: The mean is rounded before it is subtracted, which spoils the correlation of a variable that hardly varies.
  explanation: >-
    That of a constant is 1 in place of NaN.
  owner: eager
  by_design: true
  intermittent: true # it depends on the drawn values
  reproducer: |
    assert torch.corrcoef(torch.full([11], 0.1)).isnan(), "a number"  # raises: a number
  ops: [corrcoef.default]
  kinds: *wrong
  cure: widen
  where:
    - {trigger: "all(self == narrow(self, -1, 0, 1), -1)", message: nan}
    - {cases: ["dtype*=*float16"], trigger: "std(self, [-1]) < abs(mean(self, [-1])) / 20"}

- id: rms-norm-default-epsilon
  cause: The default `eps` is the dtype's own epsilon, which shows on a row of very small numbers.
  owner: eager
  by_design: true
  intermittent: true # it depends on the drawn values
  reproducer: |
    x = torch.tensor([1e-4])
    assert_close(torch.rms_norm(x, [1]), torch.rms_norm(x.double(), [1]).float())  # raises: not close
  ops: [_fused_rms_norm.default, rms_norm.default]
  trigger: eps == None
  kinds: [precision_values]
  cure: {eps: 0.01}

- id: airy-of-a-large-integer-loses-its-phase
  cause: An integer is taken as a float32, in which the phase of the oscillation far below zero has two right digits.
  owner: eager
  by_design: true
  intermittent: true # it takes a pair of terms
  reproducer: |
    x, airy = torch.tensor([-32768]).short(), torch.special.airy_ai
    assert_close(airy(x), airy(x.double()).float())  # raises: not close
  ops: [special_airy_ai.default]
  cases: ["dtype=int*"]
  trigger: x < -100
  kinds: [precision_values]
  cure: {x: "clamp(x, -10, 10)"}

- id: instance-norm-of-one-element-cancels
  cause: The input and its mean are each scaled before they are subtracted, so a large one leaves its rounding where there should be 0.
  owner: eager
  by_design: true
  intermittent: true # it takes a pair of terms
  reproducer: |
    x, weight, bias = torch.tensor([[123.456]]), torch.tensor([23.7]), torch.tensor([3e-4])
    result = torch.instance_norm(x, weight, bias, None, None, True, 0, 0.01, False)
    assert_close(result[0], bias)  # raises: not close
  ops: [instance_norm.default]
  cases: [values=wide]
  trigger: use_input_stats * (numel(input) == size(input, 0) * size(input, 1))
  kinds: *wrong
  cure: {input: input / 1024}

- id: cosine-loss-of-nearly-parallel-rows-cancels
  cause: The cosine is rounded to half precision before it is taken from 1, which leaves no right digit of a small loss.
  owner: eager
  by_design: true
  intermittent: true # it depends on the drawn values
  reproducer: |
    x, y = torch.tensor([[0.6328, 1.0]]).bfloat16(), torch.tensor([[0.6445, 0.8516]]).bfloat16()
    loss = lambda dtype: torch.cosine_embedding_loss(x.to(dtype), y.to(dtype), ones(1)).float()
    assert_close(loss(torch.bfloat16), loss(torch.float32), atol=0, rtol=0.1)  # raises: not close
  ops: [cosine_embedding_loss.default]
  cases: ["dtype*=*float16"]
  trigger: cosine_similarity(input1, input2, -1) > 0.9
  kinds: [precision_values]
  message: largest absolute difference 0\.00
  cure: {input2: -input2}
