# Faults of torch that show in pointwise, foreach and random ops without a static kernel.

- id: writes-to-list-items-removed
  cause: TorchScript removes as dead code an op that writes only to the items of a list it builds.
  ops: ["_foreach_*_.*", "_fused_adagrad_.*", "_fused_adam_.*", "_fused_adamw_.*", "_fused_sgd_.*"]
  cases: [graph=lists]
  kinds: [values]

- id: normal-out-not-resized
  cause: The out= form broadcasts the mean against the buffer, and does not resize an empty one.
  where:
    - ops: [normal.Tensor_float_out]
      cases: ["*"]
      kinds: [out_resize]
    - ops: [normal.Tensor_float_out]
      cases: [shape=ones, shape=rank0]
      kinds: [out_shape]

- id: batched-result-crashes-runtime
  cause: Static Runtime crashes or throws when an op returns a batched tensor, which has no storage.
  ops: [_add_batch_dim.default]
  cases: ["*"]
  kinds: [crash, error]

- id: polynomial-of-nan-uninitialised
  cause: For a NaN argument the recurrence never runs, and an uninitialised variable is returned.
  intermittent: true
  ops: [special_chebyshev_polynomial_u.default, special_chebyshev_polynomial_u.out,
        "special_chebyshev_polynomial_u.n_scalar*",
        special_chebyshev_polynomial_v.default, special_chebyshev_polynomial_v.out,
        "special_chebyshev_polynomial_v.n_scalar*",
        special_chebyshev_polynomial_w.default, special_chebyshev_polynomial_w.out,
        "special_chebyshev_polynomial_w.n_scalar*",
        "special_shifted_chebyshev_polynomial_*.default",
        "special_shifted_chebyshev_polynomial_*.out",
        "special_shifted_chebyshev_polynomial_*.n_scalar*",
        special_laguerre_polynomial_l.default, special_laguerre_polynomial_l.out,
        "special_laguerre_polynomial_l.n_scalar*",
        special_legendre_polynomial_p.default, special_legendre_polynomial_p.out,
        "special_legendre_polynomial_p.n_scalar*"]
  cases: [values=nan]
  kinds: [values, out_values]
