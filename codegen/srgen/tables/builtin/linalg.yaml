# Matrix functions, decompositions and solvers.

# Free data makes LU pivot and gives determinants of both signs; invertible() does neither.
- ops: [det, logdet, slogdet, linalg_det, linalg_slogdet, _linalg_det, _linalg_slogdet]
  let: &batches
    batch: choice([n], [], [2, n])
  args:
    self: randn(batch, m, m)
    A: randn(batch, m, m)

- ops:
    - linalg_eigh
    - linalg_eigvalsh
    - _linalg_eigh
    - linalg_eig
    - linalg_eigvals
    - _linalg_eigvals
    - linalg_ldl_factor
    - linalg_ldl_factor_ex
    - linalg_matrix_exp
    - matrix_exp
    - matrix_exp_backward
  let: *batches
  args:
    self: randn(batch, m, m)
    A: randn(batch, m, m)
    grad: randn(batch, m, m)

- ops: [linalg_eigvals, _linalg_eigvals]
  undefined:
    values=nan: &not_finite LAPACK needs finite values, and only linalg_eig checks for them
    values=inf: *not_finite

# The norm selects the degree of the Taylor polynomial.
- ops: [linalg_matrix_exp, matrix_exp]
  cases:
    small_norm:
      self: randn(batch, m, m) / 100

- ops: [inverse, linalg_inv, linalg_inv_ex]
  let: *batches
  args:
    self: &pivoting flip(invertible(batch, m), [-1])
    A: *pivoting

- ops: [linalg_inv_ex]
  cases:
    singular:
      A: triu(randn(batch, m, m), 1)

- ops: [matrix_power, linalg_matrix_power]
  let: *batches
  args:
    self: invertible(batch, m) if args.n < 0 else randn(batch, m, m)
    n: choice(5, 0, 1, 2, 3, 4, -1, -2)

- ops: [linalg_cond]
  let: *batches
  args:
    self: invertible(batch, m)

- ops: [linalg_cond.default]
  args:
    p: choice(2, 1, -1, inf, -inf)
  cases:
    rectangular:
      self: randn(batch, m, k)

- ops: [linalg_cond.p_str]
  args:
    p: choice("fro", "nuc")

- ops: [trace]
  args:
    self: randn(n, m)
  cases:
    tall:
      self: randn(m, n)

- ops: [trace_backward]
  args:
    grad: randn()
    sizes: [n, m]

- ops: [vander, linalg_vander]
  args:
    x: randn(m)
    N: choice(4, 0, 1, 2)

- ops: [linalg_vander]
  cases:
    batched:
      x: randn(n, m)

# Decompositions of rectangular matrices.

- ops:
    - svd
    - linalg_svd
    - linalg_svdvals
    - _linalg_svd
    - linalg_qr
    - geqrf
    - linalg_lu
    - linalg_lu_factor
    - linalg_lu_factor_ex
    - _lu_with_info
    - pinverse
  let:
    tall: choice(False, True)
    sizes: shape[:-2] + [k, m] if tall else shape
  args:
    self: randn(sizes)
    A: randn(sizes)

- ops: [linalg_qr]
  args:
    mode: choice("reduced", "complete", "r")

- ops: [pinverse]
  args:
    rcond: 0.3

# The tolerances lie among the singular values, so that they cut some off.
- ops: [linalg_pinv, linalg_matrix_rank]
  let: *batches
  args:
    self: &any_matrix randn(batch, m, m if hermitian else k)
    input: *any_matrix
    tol: 1.5
    atol: 1.5
    rtol: 0.3
    rcond: 0.3

- ops: [linalg_pinv, linalg_matrix_rank]
  args:
    tol: uniform(0.5, 2.5, batch)
    atol: uniform(0.5, 2.5, batch)
    rtol: uniform(0.1, 0.6, batch)
    rcond: uniform(0.1, 0.6, batch)

- ops: [lu_unpack]
  let:
    batch: choice([n], [], [2, n])
    tall: choice(False, True)
    factors: linalg_lu_factor_ex(randn(batch, [k, m] if tall else [m, k]))
  args:
    LU_data: factors[0]
    LU_pivots: factors[1]

- ops: [orgqr, linalg_householder_product, ormqr]
  let:
    batch: choice([n], [], [2, n])
    rows: m + 2
    reflectors: geqrf(randn(batch, rows, m))
  args:
    self: reflectors[0]
    input: reflectors[0]
    input2: reflectors[1]
    tau: reflectors[1]
    input3: randn(batch, [rows, k] if left else [k, rows])

- ops: [linalg_cholesky, linalg_cholesky_ex]
  let: *batches
  args:
    self: positive_definite(batch, m)

- ops: [linalg_cholesky_ex]
  cases:
    not_definite:
      self: neg(positive_definite(batch, m))

# Solvers.

- ops: [cholesky_inverse, cholesky_solve, _cholesky_solve_helper]
  let:
    batch: choice([n], [], [2, n])
    factor: linalg_cholesky(positive_definite(batch, m), upper=upper)
  args:
    self: randn(batch, m, k)
    input2: factor
    A: factor

- ops: [cholesky_inverse]
  args:
    self: factor

- ops: [cholesky_solve]
  cases:
    broadcast_self:
      self: randn(m, k)

- ops: [linalg_solve, linalg_solve_ex, _linalg_solve_ex]
  let: *batches
  args:
    A: *pivoting
    B: &right_side randn(batch, [m, k] if left else [k, m])
  cases:
    vector:
      B: randn(m)
    batch_of_vectors:
      B: randn(batch, m)
    broadcast_A:
      A: invertible(m)
    broadcast_B:
      B: randn(1, m, k)

# Both triangles hold data, so that reading the wrong one shows.
- ops: [linalg_solve_triangular]
  let: *batches
  args:
    self: invertible(batch, m)
    B: *right_side
  cases:
    broadcast_self:
      self: invertible(m)
    column_major:
      self: mT(invertible(batch, m))
      B: mT(randn(batch, k, m))

- ops: [triangular_solve]
  let: *batches
  args:
    self: randn(batch, m, k)
    A: invertible(batch, m)
  cases:
    broadcast_A:
      A: invertible(m)

- ops: [lu_solve, linalg_lu_solve]
  let:
    batch: choice([n], [], [2, n])
    factors: linalg_lu_factor(flip(invertible(batch, m), [-1]))
  args:
    self: randn(batch, m, k)
    LU_data: factors[0]
    LU_pivots: factors[1]
    B: *right_side
    LU: factors[0]
    pivots: factors[1]

- ops: [linalg_lu_solve]
  cases:
    broadcast_B:
      B: randn(m, k)

- ops: [linalg_ldl_solve]
  let:
    batch: choice([n], [], [2, n])
    factors: linalg_ldl_factor_ex(randn(batch, m, m), hermitian=hermitian)
  args:
    LD: factors[0]
    pivots: factors[1]
    B: randn(batch, m, k)

- ops: [linalg_lstsq]
  let: *batches
  args:
    self: randn(batch, k, m)
    b: randn(batch, k, 2)
    rcond: 0.05
    driver: choice("gelsd", "gelss", "gelsy", "gels")
  cases:
    underdetermined:
      self: randn(batch, m, k)
      b: randn(batch, m, 2)
    vectors:
      b: randn(batch, k)
    truncated:
      rcond: 0.5

- ops: [linalg_tensorinv]
  args:
    self: reshape(invertible(2 * m), [2, m, 2 * m] if ind == 2 else [2 * m, 2, m])
    ind: choice(2, 1)

- ops: [linalg_tensorsolve]
  dims: []
  args:
    self: movedim(reshape(invertible(2 * m), [2, m, 2 * m]), -1, dims[0] if dims else -1)
    other: randn(2, m)
    dims: choice([0], [1])
