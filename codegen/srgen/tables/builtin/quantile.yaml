# Quantiles, with q as a tensor or a number.

- ops: [quantile, nanquantile]
  args:
    dim: 0
    interpolation: choice("linear", "lower", "higher", "midpoint", "nearest")

- ops: [quantile.default, nanquantile.default]
  args:
    q: uniform(0, 1, 4)
  cases:
    one_q:
      q: uniform(0, 1)
    ends:
      q: linspace(0, 1, 5, dtype=case_dtype)

- ops: [quantile.scalar, nanquantile.scalar]
  args:
    q: choice(0.3, 0.0, 0.5, 1.0)

- ops: [nanquantile]
  args:
    self: masked_fill(randn(shape), logical_and(mask(shape), mask(shape)), nan)
