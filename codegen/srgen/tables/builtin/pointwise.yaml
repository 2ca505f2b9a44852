# Elementwise arithmetic, bit operations and special functions.

# A bare rand(shape) keeps every dtype and layout, and the value variations step outside [0, 1).
- ops: [acos, arccos, asin, arcsin, atanh, arctanh, erfinv, special_erfinv, special_ndtri,
        log, log2, log10, log1p, special_log1p, sqrt, rsqrt, special_entr]
  args:
    self: rand(shape)

- ops: [acosh, arccosh]
  args:
    self: rand(shape) * 3 + 1

- ops: [logit, special_logit, logit_backward]
  args:
    self: rand(shape)
    eps: 0.2

- ops: [sigmoid_backward]
  args:
    output: rand(shape)

- ops: [tanh_backward]
  args:
    output: uniform(-1, 1, shape)

- ops: [conj_physical]
  args:
    self: randn(shape, dtype=complex64)

- ops: [round, special_round]
  args:
    decimals: choice(2, 0, -1)
  cases:
    hundreds:
      self: randn(shape) * 100
      decimals: -1

- ops: [nan_to_num]
  let:
    data: randn(shape)
  args:
    # Division gives NaN and both infinities, but would turn integers into floats.
    self: data * mask(shape) / mask(shape) if is_floating_point(real(data)) else data
    nan: 0.5
    posinf: 100.0
    neginf: -200.0

- ops: [clamp.Tensor, clip.Tensor]
  args:
    min: randn(shape)
    max: randn(shape)

- ops: [heaviside]
  args:
    self: randn(shape) * mask(shape) # `values` shows only where self is zero
  cases:
    broadcast:
      values: randn(k)

- ops: [lerp]
  args:
    weight: choice(0.25, 0.75) # the formula changes at 0.5

- ops: [pow, float_power]
  args:
    self: rand(shape)
    exponent: choice(2, 1, -1, 0.5, -0.5) # each has a path of its own

- ops: [float_power_]
  args:
    self: rand(shape, dtype=float64)

- ops: [fill]
  args:
    value: k / 2

- ops: [fill.Tensor]
  args:
    value: randn()

- ops: [type_as]
  args:
    other: randn(k, dtype=float64)

- ops: [bitwise_and, bitwise_or, bitwise_xor, __and__, __or__, __xor__, gcd, lcm]
  args:
    self: randn(shape, dtype=int32)
    other: randn(shape, dtype=int32)

- ops: [bitwise_and, bitwise_or, bitwise_xor, __and__, __or__, __xor__]
  args:
    self: 13
    other: 13

- ops: [bitwise_not]
  args:
    self: randn(shape, dtype=int32)

- ops: &shifts [bitwise_left_shift, bitwise_right_shift, __lshift__, __rshift__]
  args:
    self: randn(shape, dtype=int32)
    other: rand(shape, dtype=int32)
  cases:
    past_the_width:
      other: randint(28, 36, shape, dtype=int32)

- ops: *shifts
  args:
    self: 109

- ops: [xlogy, special_xlogy, special_xlog1py]
  args:
    other: rand(shape)

- ops: [igamma, igammac, special_gammainc, special_gammaincc]
  args:
    self: rand(shape)
    other: rand(shape)
  cases:
    asymptotic:
      self: uniform(20, 40, shape)
      other: uniform(20, 40, shape)

- ops: [special_zeta]
  args:
    self: uniform(1.5, 5, shape)
    other: rand(shape)

- ops: [polygamma, special_polygamma]
  args:
    n: choice(2, 0, 1, 3)

- ops: [mvlgamma, special_multigammaln]
  args:
    self: rand(shape) + p // 2
    p: choice(3, 1, 2)

- ops: [special_bessel_y0, special_bessel_y1, special_modified_bessel_k0,
        special_modified_bessel_k1]
  args:
    self: rand(shape) * 10

- ops: [special_scaled_modified_bessel_k0, special_scaled_modified_bessel_k1]
  args:
    x: rand(shape) * 10

# The degree is a loop count, so it must stay finite.
- ops: ["special_*_polynomial_*"]
  args:
    n: uniform(0, 10, shape)

- ops: ["special_*_polynomial_*"]
  args:
    x: 0.375
    n: choice(4, 1, 9)
