# Ops on lists of tensors: _foreach_*, the fused optimisers and gradient scaling.

- ops: [_foreach_acos, _foreach_asin, _foreach_log, _foreach_log10, _foreach_log1p, _foreach_log2,
        _foreach_rsqrt, _foreach_sqrt, _foreach_pow]
  args:
    self: &positive [rand(shape), rand(shape), rand(shape)]

- ops: [_foreach_add.Tensor, _foreach_div.Tensor, _foreach_mul.Tensor]
  args:
    other: randn()

- ops: [_foreach_addcdiv.Tensor, _foreach_addcmul.Tensor]
  args:
    scalars: randn(len(self))

- ops: [_foreach_clamp_max, _foreach_clamp_min, _foreach_maximum, _foreach_minimum]
  args:
    scalar: 1
    scalars: [1, -1, 0]

- ops: [_foreach_lerp.Scalar]
  args:
    weight: choice(0.25, 0.75)

- ops: [_foreach_lerp.ScalarList]
  args:
    weight: [0.25, 0.75, 2]

- ops: [_foreach_norm, _foreach_powsum]
  args:
    ord: choice(2, 1, inf)

- ops: [_foreach_zero]
  constant_output: true

- ops: [_fused_adagrad, _fused_adam, _fused_adamw, _fused_sgd]
  args:
    lr: 0.125
    weight_decay: choice(0.25, 0.0)
    grad_scale: full([], 4.0)
    found_inf: choice(zeros([]), ones([]))

- ops: [_fused_adagrad, _fused_adam, _fused_adamw, _fused_sgd]
  args:
    lr: uniform(0.1, 0.5)

- ops: [_fused_adagrad]
  args:
    state_sums: *positive
    state_steps: &steps ["full([], 1.0)", "full([], 2.0)", "full([], 7.0)"]

- ops: [_fused_adam, _fused_adamw]
  args:
    exp_avg_sqs: *positive
    max_exp_avg_sqs: "[rand(shape), rand(shape), rand(shape)] if amsgrad else []"
    state_steps: *steps
    beta1: 0.75
    beta2: 0.875
    amsgrad: true

- ops: [_fused_sgd]
  args:
    momentum: 0.75
    dampening: 0.375
  cases:
    no_momentum:
      momentum: 0.0
      momentum_buffer_list: []

- ops: [_amp_foreach_non_finite_check_and_unscale]
  args:
    found_inf: zeros([1])
    inv_scale: fixed(uniform(0.1, 0.9, 1))

- ops: [_amp_update_scale]
  args:
    self: uniform(1, 100, 1)
    growth_tracker: randint(0, 2, 1, dtype=int32)
    found_inf: choice(zeros([1]), ones([1]))
    scale_growth_factor: 3.0
    growth_interval: choice(2, 1, 100)
