# Eager kernels whose answer differs from one call, or one release, to the next.

- id: polynomial-of-nan-uninitialised
  cause: For a NaN argument the recurrence never runs, and an uninitialised variable is returned.
  owner: eager
  explanation: >-
    This holds for the Chebyshev (`u`, `v`, `w` and shifted), Laguerre and Legendre polynomials. In
    2.11 Chebyshev's `t` does the same, and 2.14 fixes them all.
  reproducer: |
    result = torch.special.legendre_polynomial_p(torch.tensor([0.5, torch.nan]), 3)
    assert result[1].isnan(), "a number for NaN"  # raises: a number for NaN
  also_on: [2.11.0]
  intermittent: true
  devices: any
  trigger: x != x
  cure: {x: nan_to_num(x)}
  unpredictable: The variable holds whatever was last in its place.
  kinds: [values, out_values, layout_values, precision_values, threads_values]
  where:
    - torch: "<2.14"
      ops: [
        "special_chebyshev_polynomial_[uvw].default", "special_chebyshev_polynomial_[uvw].out",
        "special_chebyshev_polynomial_[uvw].n_scalar*",
        "special_shifted_chebyshev_polynomial_*.default",
        "special_shifted_chebyshev_polynomial_*.out",
        "special_shifted_chebyshev_polynomial_*.n_scalar*",
        special_laguerre_polynomial_l.default, special_laguerre_polynomial_l.out,
        "special_laguerre_polynomial_l.n_scalar*",
        special_legendre_polynomial_p.default, special_legendre_polynomial_p.out,
        "special_legendre_polynomial_p.n_scalar*",
      ]
    - torch: "<2.13"
      ops: [
        special_chebyshev_polynomial_t.default, special_chebyshev_polynomial_t.out,
        "special_chebyshev_polynomial_t.n_scalar*",
      ]

- id: int-mm-takes-only-int8
  cause: Before torch 2.12, `_int_mm` refuses a uint8 `self`.
  owner: eager
  by_design: true
  reproducer: |
    x = torch.ones(2, 2, dtype=torch.int8)
    torch._int_mm(x.byte(), x)  # raises: Expected self dtype to be of type int8
  also_on: [2.11.0]
  torch: "<2.12"
  ops: [_int_mm.default, _int_mm.out]
  cases: [case=unsigned_self]
  kinds: [rejected_case]
  message: Expected self dtype to be of type int8

- id: add-relu-in-place-returns-a-copy
  cause: For an operand of a wider dtype, the in-place op returns a promoted copy in place of `self`.
  owner: eager
  reproducer: |
    x = ones(1)
    result = aten._add_relu_(x, ones(1).double())
    assert result.dtype == x.dtype, result.dtype  # raises: float64
  ops: [_add_relu_.Tensor]
  cases: [dtype.other=float64]
  kinds: [form_values]
  message: dtype is
  cure: {other: "type_as(other, self)"}
