# Eager's results that the same op contradicts in a wider dtype.

- id: histograms-count-in-half
  cause: The counts are kept in the input's dtype, where 256 + 1 is 256 in bfloat16.
  owner: eager
  explanation: >-
    Each thread counts for itself, so the result also depends on their number.
  reproducer: |
    assert torch.histc(ones(1000).bfloat16(), 1) == 1000, "too few"  # raises: too few
  ops:
    - histc.default
    - histogram.bin_ct
    - histogram.bins_tensor
    - histogramdd
    - _histogramdd_from_bin_cts.default
    - _histogramdd_from_bin_tensors.default
  cases: &larger ["shape=*"]
  trigger: half_precision
  kinds: &wrong [precision_values, threads_values, layout_values]
  cure: widen

- id: sparse-ops-sum-in-half
  cause: The sums are kept in the input's dtype, and stop growing.
  owner: eager
  reproducer: |
    x = ones(1, 1000).bfloat16()
    assert torch.sparse.mm(x.to_sparse(), x.t()) == 1000, "too small"  # raises: too small
  ops: [_sparse_addmm.default, _sparse_mm.default, _sparse_sum.dim, hspmm.default]
  cases: ["dtype*=*float16,shape=*"]
  kinds: *wrong
  cure: widen

- id: convolution-backward-sums-in-half
  cause: The slow kernel keeps the weight's gradient in the input's dtype while it sums over the batch.
  owner: eager
  reproducer: |
    x, wanted = ones(1000, 1, 1, 1).bfloat16(), [False, True, False]
    gradient = aten._slow_conv2d_backward(x, x, x[:1], [1, 1], [1, 1], [0, 0], wanted)[1]
    assert gradient == 1000, "too small"  # raises: too small
  cases: *larger
  trigger: half_precision
  kinds: *wrong
  cure: widen
  where:
    - ops: [_slow_conv2d_backward.output_mask]
    - {ops: [convolution_backward.default], intermittent: true} # oneDNN may serve it instead

- id: layer-norm-backward-sums-in-half
  cause: The gradients of the weight and the bias are summed in the input's dtype, and stop growing.
  owner: eager
  reproducer: |
    x, weight = ones(4000, 2).bfloat16(), ones(2).bfloat16()
    _, mean, rstd = torch.native_layer_norm(x, [2], weight, weight, 1e-5)
    torch.set_num_threads(1)
    gradients = aten.native_layer_norm_backward(x, x, [2], mean, rstd, weight, weight, [True] * 3)
    assert gradients[2][0] == 4000, "too small"  # raises: too small
  ops: [native_layer_norm_backward.default]
  cases: *larger
  trigger: half_precision
  kinds: *wrong
  cure: widen

- id: embedding-backward-sums-in-half
  cause: The gradients of an index that repeats are summed in their own dtype, and stop growing.
  owner: eager
  reproducer: |
    grad, indices = ones(1000, 1).bfloat16(), torch.zeros(1000).long()
    total = aten.embedding_dense_backward(grad, indices, 1, -1, False)
    assert total == 1000, "too small"  # raises: too small
  ops: [embedding_backward.default, embedding_dense_backward.default]
  cases: *larger
  trigger: half_precision
  kinds: *wrong
  cure: widen

- id: linear-combination-sums-in-half
  cause: The sum is kept in the input's dtype, and stops growing.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    x = ones(1000, 1).bfloat16()
    assert torch._compute_linear_combination(x, x.t()) == 1000, "too small"  # raises: too small
  ops: [_compute_linear_combination.default]
  cases: *larger
  trigger: half_precision
  kinds: *wrong
  cure: widen

- id: mean-loss-overflows-in-half
  cause: The losses are summed in float16 before they are divided, so their mean is infinite.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    scores, target = torch.zeros(20000, 100).half(), torch.zeros(20000).long()
    assert torch.nn.functional.cross_entropy(scores, target).isfinite(), "infinite"  # raises: infinite
  ops: [cross_entropy_loss.default]
  cases: *larger
  trigger: half_precision
  kinds: *wrong
  cure: widen

- id: grid-sampler-coordinates-in-half
  cause: The CPU kernels compute a pixel's coordinate in the input's dtype, and read another pixel.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    x, grid = (torch.arange(1000.0) % 2).view(1, 1, 1, -1), torch.tensor([[[[0.5, 0.0]]]])
    sample = lambda dtype: torch.grid_sampler(x.to(dtype), grid.to(dtype), 0, 0, True).float()
    assert_close(sample(torch.bfloat16), sample(torch.float32), atol=0.1, rtol=0)  # raises: not close
  trigger: half_precision
  kinds: *wrong
  where: # the first pixel's coordinate is exact at any size
    - ops: [grid_sampler.default, grid_sampler_2d.default, grid_sampler_3d.default]
      cure: {grid: "full_like(grid, -1)", align_corners: True}
    - ops: [grid_sampler_2d_backward.default, grid_sampler_3d_backward.default]
      cure: {grid: "full_like(grid, -1)", align_corners: True, grad_output: zeros_like(grad_output)}

- id: fractional-pool-windows-in-half
  cause: The windows' positions are computed in the input's dtype, so other elements are pooled.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    x, samples = torch.zeros(1, 1, 1, 200), torch.full((1, 1, 2), 0.5)
    pool = lambda dtype: aten.fractional_max_pool2d(x.to(dtype), [1, 2], [1, 77], samples.to(dtype))
    assert_close(pool(torch.bfloat16)[1], pool(torch.float32)[1])  # raises: not equal
  ops: [fractional_max_pool2d.default, fractional_max_pool3d.default]
  kinds: *wrong
  cure: {output_size: "[1] * len(output_size)"} # the last window's position is not computed
  where: [{trigger: half_precision}, {cases: [shape=long]}]

- id: matrix-exp-of-half-is-nan
  cause: In float16 and bfloat16 the op gives NaN or wrong values, where it should refuse the dtype.
  owner: eager
  reproducer: |
    x = torch.tensor([[0.5, 0.25], [-0.5, 1.0]])
    assert_close(x.half().matrix_exp().float(), x.matrix_exp(), atol=0.1, rtol=0)  # raises: not close
  ops: [linalg_matrix_exp.default, matrix_exp.default, matrix_exp_backward.default]
  trigger: half_precision
  kinds: *wrong
  cure: widen

- id: soft-margin-loss-overflows
  cause: The loss is computed as `log1p(exp(z))`, which is infinite though `z` is a small number.
  owner: eager
  intermittent: true # it depends on the drawn values
  explanation: >-
    Its gradient is NaN there.
  reproducer: |
    loss = torch.nn.functional.soft_margin_loss(torch.tensor([-100.0]), ones(1))
    assert_close(loss, torch.tensor(100.0))  # raises: not close
  ops: [soft_margin_loss.default, soft_margin_loss_backward.default]
  kinds: *wrong
  where:
    - trigger: isinf(exp(neg(self * target)) * abs(target))
      cure: {self: "clamp(nan_to_num(self), -1, 1)", target: "clamp(nan_to_num(target), -1, 1)"}
    - {cases: &complex ["dtype*=complex*", "layout*=conj"], message: &nan '\(-?nan,-?nan\)', cure: widen}

- id: scalar-wraps-to-the-tensors-dtype
  cause: A number outside an integer tensor's range is wrapped into it, so a uint8 is less than -2.
  owner: eager
  reproducer: |
    assert ones(1).byte() > -2, "1 is not above -2"  # raises: not above
  trigger: number_out_of_range
  kinds: [precision_values]
  cure: tame_numbers
  where:
    - ops:
        - _addmm_activation.default
        - _foreach_maximum.Scalar
        - _foreach_maximum.ScalarList
        - bucketize.Scalar
        - clamp_min.default
        - eq.Scalar
        - fmod.Scalar
        - ge.Scalar
        - greater.Scalar
        - greater_equal.Scalar
        - gt.Scalar
        - le.Scalar
        - less.Scalar
        - less_equal.Scalar
        - lt.Scalar
        - ne.Scalar
        - not_equal.Scalar
        - remainder.Scalar
        - remainder.Scalar_Tensor
        - searchsorted.Scalar
        - threshold.default
        - threshold_backward.default
    - {ops: [bitwise_right_shift.Scalar_Tensor], intermittent: true}

- id: scalar-rounded-to-half
  cause: A number is cast to float16 before the op uses it, so 100,000 acts as an infinity.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    assert torch.xlogy(ones(1).half(), 100000).isfinite(), "infinite"  # raises: infinite
  ops: [pow.Scalar, remainder.Scalar_Tensor, "*xlog*.*[Ss]calar*", _foreach_pow.ScalarAndTensor]
  cases: [dtype=float16]
  trigger: number_out_of_range
  kinds: [precision_values]
  cure: tame_numbers

- id: sparse-product-wraps-before-it-is-promoted
  cause: The product of narrow integers is an int64, but is computed in the input's dtype.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    x = torch.tensor([[16, 13]]).char()
    product = torch._sparse_csr_prod(x.to_sparse_csr(), [1], True)
    assert_close(product.to_dense(), x.prod(1, True))  # raises: not equal
  ops: [_sparse_csr_prod.dim_dtype]
  cases: ["dtype=*int8", dtype=int16, dtype=int32]
  kinds: [precision_values]
  cure: {self: sign(self)}

- id: smallest-integer-over-minus-one
  cause: The kernel divides the smallest integer by -1, which the processor answers with a signal.
  owner: eager
  reproducer: |
    x = torch.tensor([-(2**63)])
    assert_survives(lambda: torch.div(x, -1, rounding_mode="trunc"))  # raises: crashed
  ops: [div.*mode, div_.*mode, divide.*mode, divide_.*mode]
  cases: [arg.rounding_mode=trunc]
  trigger: (self == neg(self)) * (self != 0) * (other == -1)
  kinds: [eager_crash]
  intermittent: true # only the functional forms of two tensors have such a case

- id: lcm-of-the-smallest-integer
  cause: The smallest integer has no absolute value, so the divisor may be -1, and dividing by it traps.
  owner: eager
  reproducer: |
    x = torch.tensor([-(2**63), 2**63 - 1, -1, -5])
    assert_survives(lambda: torch.lcm(x[:, None], x))  # raises: crashed
  ops: [lcm]
  trigger: (self == neg(self)) * (self != 0) + (other == neg(other)) * (other != 0)
  kinds: [eager_crash]
  intermittent: true # it depends on which values meet

- id: gcd-of-the-smallest-integer-is-negative
  cause: The smallest integer has no absolute value, so its greatest common divisor with another may be negative.
  owner: eager
  reproducer: |
    x = torch.tensor([-128, 127]).char()
    assert torch.gcd(x[0], x[1]) == 1, "negative"  # raises: negative
  ops: [gcd.default]
  trigger: (self == neg(self)) * (self != 0) + (other == neg(other)) * (other != 0)
  kinds: [precision_values]
  message: is -\d
  cure: {self: "clamp(self, -100, 100)", other: "clamp(other, -100, 100)"}
  intermittent: true # it takes a pair of terms

- id: complex-sigmoid-is-nan
  cause: Below a real part of about -88, `exp` overflows, and the sigmoid of a complex64 is NaN in place of 0.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    assert torch.sigmoid(torch.tensor(-100 + 1j)).isfinite(), "not finite"  # raises: not finite
  cases: *complex
  kinds: [precision_values]
  message: *nan
  cure: widen
  where:
    - ops: [sigmoid.default, silu.default, silu_backward.default, special_expit.default]
      trigger: real(self) < -80
    - ops: [gru.data, gru.input, gru_cell.default, lstm.data, lstm.input, lstm_cell.default]

- id: complex-log1p-of-a-denormal-is-nan
  cause: "`log1p` of a complex number with denormal parts is NaN, and so is `logaddexp` of two that are far apart."
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    total = torch.logaddexp(torch.tensor(90 + 1j), torch.tensor(0j))
    assert total.isfinite(), "not finite"  # raises: not finite
  cases: *complex
  kinds: [precision_values]
  message: *nan
  cure: widen
  where:
    - {ops: [logaddexp.default, logaddexp2.default], trigger: abs(real(self - other)) > 80}
    - {ops: [_logcumsumexp.default, logcumsumexp.default], trigger: abs(real(self)) > 40}

- id: matrix-exp-loses-digits
  cause: In float32, the exponential of a matrix whose norm is just below 0.58 has only four right digits.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    x = torch.tensor([[0.42, 0.13], [0, 0.42]])
    assert_close(x.matrix_exp(), x.double().matrix_exp().float())  # raises: not close
  kinds: [precision_values]
  where:
    - ops: [linalg_matrix_exp.default, matrix_exp.default]
      trigger: abs(amax(sum(abs(self), [-2]), [-1]) - 0.4) < 0.2
      cure: {self: self / 16}
    - ops: [matrix_exp_backward.default] # whose matrix holds the gradient too
      trigger: amax(sum(abs(self), [-2]), [-1]) < 0.6
      cure: widen

- id: trigamma-is-finite-at-its-poles
  cause: At a negative integer, `polygamma(1, x)` is a large number that depends on the dtype, and no infinity.
  owner: eager
  intermittent: true # it takes a pair of terms
  reproducer: |
    assert torch.polygamma(1, torch.tensor(-1.0)).isinf(), "finite"  # raises: finite
  ops: [polygamma.default, polygamma_.default, special_polygamma.default]
  cases: [arg.n=1]
  trigger: (self < 0) * (self == round(self))
  kinds: [precision_values]
  cure: {self: abs(self)}

- id: ldexp-takes-its-power-in-half
  cause: Two is raised to the exponent in that one's own dtype, so the power may overflow where the result would not.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    assert torch.ldexp(ones(1), torch.tensor([20.0]).half()).isfinite(), "infinite"  # raises: infinite
  ops: [ldexp.Tensor]
  kinds: *wrong
  cure: widen
  where:
    - {cases: ["dtype.other=*float16", dtype.self=float64]}
    - {cases: [dtype=float16], trigger: abs(other) > 14}

- id: cosine-loss-computed-in-half
  cause: In float16 the product of the two squared norms overflows, and the epsilon that guards against 0 / 0 is 0.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    x = torch.full([1, 4], 10).half()
    assert torch.cosine_embedding_loss(x, x, ones(1)) == 0, "unlike itself"  # raises: unlike itself
  ops: [cosine_embedding_loss.default]
  cases: ["dtype*=float16"]
  trigger: isinf(sum(input1 * input1, [-1]) * sum(input2 * input2, [-1])) + (sum(abs(input1), [-1]) * sum(abs(input2), [-1]) == 0)
  kinds: *wrong
  cure: widen

- id: mean-of-narrow-integers-wraps
  cause: The sum is kept in the input's dtype before it is divided, so the mean of 200 and 200 is 72 in uint8.
  owner: eager
  intermittent: true # it depends on the drawn values
  reproducer: |
    x = torch.tensor([200]).byte()
    assert_close(x.index_reduce(0, torch.tensor([0]), x, "mean"), x)  # raises: not equal
  cases: ["dtype=*int8", dtype=int16]
  trigger: reduce == "mean"
  kinds: [precision_values]
  where:
    - {ops: [index_reduce.default], cure: {self: sign(self), source: sign(source)}}
    - {ops: [scatter_reduce.two], cure: {self: sign(self), src: sign(src)}}

- id: weight-norm-backward-squares-in-half
  cause: The float32 norms are cast to the dtype of `saved_g` and squared there, so past 256 a term is lost in float16.
  owner: eager
  intermittent: true # it takes a pair of terms
  reproducer: |
    v, backward = torch.tensor([[300.0]]), aten._weight_norm_differentiable_backward
    gradient = lambda g: backward(ones(1, 1), v, g, v, 0)[0]
    assert_close(gradient(v.half()), gradient(v), atol=0.01, rtol=0)  # raises: not close
  ops: [_weight_norm_differentiable_backward.default]
  cases: ["dtype*=float16"]
  trigger: saved_norms >= 255.9
  kinds: *wrong
  cure: {saved_norms: "clamp_max(saved_norms, 255)"}
