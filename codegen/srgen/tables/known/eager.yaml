# Faults of eager kernels that make one call differ from the next.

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
