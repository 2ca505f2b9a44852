# Vector and matrix norms, distances and covariance.

- ops: [linalg_vector_norm, linalg__powsum]
  args:
    ord: choice(3, 2, 1, inf, -inf)

# The order 1 suits both one dimension and two.
- ops: [linalg_norm.default]
  args:
    ord: choice(1, 2, -1, inf, -inf)
  cases:
    flattened:
      ord: None
      dim: None
    whole_matrix:
      self: randn(m, k)
      dim: None
    spectral:
      ord: 2
      dim: [-2, -1]

- ops: [linalg_matrix_norm.default]
  args:
    ord: choice(1, 2, -1, inf, -inf)
    dim: [-2, -1]

- ops: [linalg_norm.ord_str, linalg_matrix_norm.str_ord]
  args:
    ord: choice("fro", "nuc")
    dim: [-2, -1]
  cases:
    nuclear_across_batch:
      ord: nuc
      dim: [2, 0]

- ops: [linalg_norm.ord_str]
  cases:
    whole_matrix:
      self: randn(m, k)
      dim: None

- ops: [nuclear_norm.dim, frobenius_norm]
  args:
    dim: [-2, -1]

# The kernels have a path each for 0, 1, 2 and inf, and the gradients one more for p < 2.
- ops: [pdist, _pdist_forward, _pdist_backward]
  args:
    self: randn(m, k)
    p: &orders choice(3.0, 0.0, 0.5, 1.0, 2.0, inf)

- ops: [_pdist_backward]
  args:
    pdist: pdist(self, p)

- ops: [cdist, _cdist_forward, _cdist_backward, _euclidean_dist]
  let:
    batch: choice([2], [], [2, 2])
  args:
    x1: randn(batch, n, k)
    x2: randn(batch, m, k)
    p: *orders

- ops: [cdist, _cdist_forward]
  args:
    compute_mode: choice(0, 1, 2)
  cases:
    by_matrix_product:
      p: 2.0
      compute_mode: 1
    broadcast_x2:
      x2: randn(m, k)

- ops: [_cdist_backward]
  args:
    cdist: cdist(x1, x2, p)

- ops: [cov, corrcoef]
  args:
    self: randn(n, k)
    correction: choice(2, 1, 0)
    fweights: randint(1, 4, k)
    aweights: uniform(0.5, 2, k)
  cases:
    one_variable:
      self: randn(k)

- ops: [cov]
  cases:
    unweighted:
      fweights: None
      aweights: None
