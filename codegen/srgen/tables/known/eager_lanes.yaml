# Kernels whose vector loop and scalar loop disagree, so that a result depends on an element's place.

- id: hardtanh-backward-nan-lanes
  cause: At NaN, the vector loop gives 0 and the scalar loop passes the gradient on.
  owner: eager
  reproducer: |
    x, call = torch.full((64,), torch.nan), lambda x: aten.hardtanh_backward(ones(len(x)), x, -2, 2)
    assert_close(call(x)[:1], call(x[:1]), equal_nan=True)  # raises: not close
  ops: [hardtanh_backward.default]
  trigger: non_finite
  kinds: &lanes [layout_values, precision_values, threads_values]
  cure: tame

- id: shrink-backward-nan-lanes
  cause: At NaN, the vector loop gives 0 and the scalar loop passes the gradient on.
  owner: eager
  reproducer: |
    x, call = torch.full((64,), torch.nan), lambda x: aten.softshrink_backward(ones(len(x)), x, 0.5)
    assert_close(call(x)[:1], call(x[:1]), equal_nan=True)  # raises: not close
  ops: [hardshrink_backward.default, softshrink_backward.default]
  trigger: non_finite
  kinds: *lanes
  cure: tame

- id: hardswish-backward-nan-lanes
  cause: At NaN, the vector loop gives NaN and the scalar loop passes the gradient on.
  owner: eager
  reproducer: |
    x, call = torch.full((64,), torch.nan), lambda x: aten.hardswish_backward(ones(len(x)), x)
    assert_close(call(x)[:1], call(x[:1]), equal_nan=True)  # raises: not close
  ops: [hardswish_backward.default]
  trigger: non_finite
  kinds: *lanes
  cure: tame

- id: elu-backward-nan-lanes
  cause: At NaN, the vector loop takes the negative branch and the scalar loop the positive one.
  owner: eager
  reproducer: |
    x, call = torch.full((64,), torch.nan), lambda x: aten.elu_backward(ones(len(x)), 1, 1, 1, False, x)
    assert_close(call(x)[:1], call(x[:1]), equal_nan=True)  # raises: not close
  ops: [elu_backward.default]
  trigger: non_finite
  kinds: *lanes
  cure: tame

- id: logit-backward-nan-lanes
  cause: At NaN, the vector loop gives 0 and the scalar loop NaN.
  owner: eager
  reproducer: |
    x, call = torch.full((64,), torch.nan), lambda x: aten.logit_backward(ones(len(x)), x, 0.1)
    assert_close(call(x)[:1], call(x[:1]), equal_nan=True)  # raises: not close
  ops: [logit_backward.default]
  trigger: non_finite
  kinds: *lanes
  cure: tame

- id: add-relu-nan-lanes
  cause: At NaN, the vector loop gives NaN and the scalar loop 0. Both turn an infinity into the largest float.
  owner: eager
  reproducer: |
    x, call = torch.full((64,), torch.nan), lambda x: torch._add_relu(x, x)
    assert_close(call(x)[:1], call(x[:1]), equal_nan=True)  # raises: not close
  ops: [_add_relu.Tensor, _add_relu.Scalar]
  trigger: non_finite
  kinds: *lanes
  cure: tame

- id: fused-sgd-half-vector-loop
  torch: "<2.14"
  cause: For bfloat16 and float16, the vector loop and the scalar loop give different updates.
  owner: eager
  reproducer: |
    param, grad = torch.zeros(65).bfloat16(), ones(65).bfloat16()
    options = dict(weight_decay=0, momentum=0, dampening=0, nesterov=False, maximize=False)
    torch._fused_sgd_([param], [grad], [], lr=1.0, is_first_step=True, **options)
    assert_close(param, -grad)  # raises: not close
  ops: [_fused_sgd_]
  trigger: half_precision
  cure: widen(self, grads, momentum_buffer_list)
  where:
    - kinds: *lanes
    # Its two threads then write over each other, so no two calls agree.
    - {cases: [shape=large], kinds: [values], unpredictable: it is a race, intermittent: true}

- id: fmod-of-a-huge-quotient-lanes
  cause: If the quotient overflows, the vector loop gives NaN and the scalar loop the remainder.
  owner: eager
  reproducer: |
    x, call = torch.full((64,), 3e38), lambda x: torch.fmod(x, torch.full_like(x, 0.25))
    assert_close(call(x)[:1], call(x[:1]), equal_nan=True)  # raises: not close
  ops: [fmod.Scalar, fmod.Tensor, remainder.Scalar, remainder.Tensor]
  cases: ["dtype*=float64"] # in narrower dtypes the witnesses abstain
  trigger: extreme
  kinds: *lanes
  message: nan
  cure: tame
  intermittent: true # it takes a pair of terms

- id: logit-backward-negative-zero-lanes
  cause: At -0, the vector loop gives an infinity of the other sign than the scalar loop.
  owner: eager
  reproducer: |
    x, call = torch.full((64,), -0.0), lambda x: aten.logit_backward(ones(len(x)), x)
    assert_close(call(x)[:1], call(x[:1]))  # raises: not close
  ops: [logit_backward.default]
  trigger: (self == 0) * signbit(self)
  kinds: *lanes
  cure: {self: self + 0}
  intermittent: true # it takes a pair of terms
