# Random and quasi-random sampling. Eager and the runtime start from the same seed.

- ops: [bernoulli.default]
  args:
    self: rand(shape)

- ops: [bernoulli_.Tensor]
  args:
    p: rand(shape)

- ops: [bernoulli.p, bernoulli_.float, geometric]
  args:
    p: 0.3

# Rejection samplers may never finish on parameters outside their domain.
- ops: [binomial]
  args:
    count: floor(uniform(0, 60, shape))
    prob: uniform(0, 1, shape)

- ops: [poisson]
  args:
    self: uniform(0, 20, shape) # the algorithm changes at 10

- ops: [_standard_gamma, _sample_dirichlet]
  args:
    self: uniform(0.25, 4, shape)

- ops: [_standard_gamma_grad]
  args:
    self: uniform(0.25, 12, shape)
    output: _standard_gamma(self)

- ops: [_dirichlet_grad]
  args:
    alpha: uniform(0.25, 8, shape)
    x: _sample_dirichlet(alpha)
    total: expand_as(sum(alpha, [-1], True), alpha)

- ops: [cauchy]
  args:
    median: 1.5
    sigma: 2.5

- ops: [exponential]
  args:
    lambd: 2.5

- ops: [normal, normal_functional, log_normal]
  args:
    mean: 1.5
    std: 0.75

- ops: [normal]
  args:
    std: rand(shape)

- ops: [uniform]
  args:
    from: -2.0
    to: 3.0

- ops: [random]
  args:
    from: 3
    to: 50

- ops: [randint, randint_like]
  args:
    low: choice(3, -20)
    high: 50

- ops: [randint_like]
  args:
    high: randint(20, 50)

- ops: [randperm]
  args:
    n: m * k

- ops: [multinomial]
  args:
    self: rand(n, k)
    num_samples: choice(m, 1)
  cases:
    vector:
      self: rand(k)
    more_than_categories:
      num_samples: 2 * k
      replacement: true

# A Sobol state has 30 direction numbers for each dimension, and at least one dimension.
- ops: [_sobol_engine_initialize_state]
  dims: []
  args:
    self: zeros([m + 1, 30], dtype=int64)
    dimension: m + 1

- ops: [_sobol_engine_scramble]
  dims: []
  args:
    self: &sobol_state _sobol_engine_initialize_state_(zeros([m + 1, 30], dtype=int64), m + 1)
    ltm: tril(randint(0, 2, m + 1, 30, 30, dtype=int64))
    dimension: m + 1

- ops: [_sobol_engine_draw, _sobol_engine_ff]
  dims: []
  args:
    self: randint(0, 2 ** 30, m + 1, dtype=int64)
    quasi: randint(0, 2 ** 30, m + 1, dtype=int64)
    n: k
    sobolstate: *sobol_state
    dimension: m + 1
    num_generated: choice(5, 0)

- ops: [_sobol_engine_ff]
  undefined:
    invalid.n=max_*: eager takes it, and makes that many steps
