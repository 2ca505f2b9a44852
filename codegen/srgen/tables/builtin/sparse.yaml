# Ops that read, convert or compute with sparse tensors.

# Conversions

- ops: [to_sparse.sparse_dim, _to_sparse.sparse_dim]
  args:
    self: randn(shape) * mask(shape)
    sparse_dim: choice(2, 1, 3)

- ops: [to_sparse.default, _to_sparse.default]
  args:
    self: randn(2 * n, 3 * m) * mask(2 * n, 3 * m)
    layout: choice(sparse_coo, sparse_csr, sparse_csc, sparse_bsr, sparse_bsc)
    blocksize: "[2, 3] if layout == sparse_bsr else [2, 1] if layout == sparse_bsc else None"
    dense_dim: choice(None, 1)
  cases:
    from_csr:
      self: to_sparse_csr(randn(n, m) * mask(n, m))

- ops: [to_sparse_csr, to_sparse_csc, _to_sparse_csr, _to_sparse_csc]
  args:
    self: randn(n, m, k) * mask(n, m, 1)
    dense_dim: 1
  cases:
    matrix:
      self: randn(n, m) * mask(n, m)
      dense_dim: None
    batched: # the matrices of a batch must have equal numbers of entries
      self: randn(n, m, k) * mask(m, k)
      dense_dim: None
    from_coo:
      self: to_sparse(randn(n, m) * mask(n, m))
      dense_dim: None

- ops: [to_sparse_bsr, to_sparse_bsc, _to_sparse_bsr, _to_sparse_bsc]
  args:
    self: randn(2 * n, 3 * m) * kron(mask(n, m), mask(2, 3))
    blocksize: choice([2, 3], [1, 3], [2, 1])
    dense_dim: None
  cases:
    hybrid:
      self: randn(2 * n, 3 * m, 2) * kron(mask(n, m, 1), mask(2, 3, 1))
      dense_dim: 1

- ops: [to_dense, _to_dense, _nnz]
  let: &repeated
    # Unsorted, and with duplicates.
    uncoalesced: >-
      sparse_coo_tensor(stack([randint(0, n, n * m), randint(0, m, n * m)]), randn(n * m, k),
                        [n, m, k])
  args:
    self: &coo to_sparse(randn(shape) * mask(shape))
  cases:
    uncoalesced: &uncoalesced
      self: uncoalesced
    csr: &csr
      self: to_sparse_csr(randn(n, m) * mask(n, m))
    csc: &csc
      self: to_sparse_csc(randn(n, m) * mask(n, m))
    bsr: &bsr
      self: to_sparse_bsr(randn(2 * n, m) * mask(2 * n, m), [2, 1])
    bsc: &bsc
      self: to_sparse_bsc(randn(2 * n, m) * mask(2 * n, m), [2, 1])

- ops: [to_dense]
  cases:
    strided:
      self: randn(shape)

- ops: [to_dense_backward]
  args:
    grad: randn(size(input))
    input: randn(shape)
  cases:
    coo:
      input: *coo
    csr:
      input: to_sparse_csr(randn(n, m) * mask(n, m))

- ops: [coalesce, _coalesce]
  let: *repeated
  args:
    self: uncoalesced

- ops: [coalesce]
  cases:
    coalesced:
      self: *coo

# Parts and properties

- ops: [indices_copy, _indices_copy, _values_copy, _sparse_broadcast_to_copy]
  skip: it always throws, since it needs a COO tensor and has no kernel for that layout

- ops: [indices, _indices, values, _values]
  args:
    self: *coo
  cases:
    hybrid:
      self: to_sparse(randn(n, m, k) * mask(n, m, 1), 2)

- ops: [_indices, _values]
  let: *repeated
  cases:
    uncoalesced: *uncoalesced

- ops: [values]
  cases:
    csr: *csr
    bsc: *bsc
    nested:
      self: _nested_tensor_from_tensor_list([randn(n, k), randn(m, k)])

- ops: [values_copy]
  args: *csr
  cases:
    bsc: *bsc

- ops: [crow_indices, crow_indices_copy, col_indices, col_indices_copy]
  args: *csr
  cases:
    bsr: *bsr

- ops: [ccol_indices, ccol_indices_copy, row_indices, row_indices_copy]
  args: *csc
  cases:
    bsc: *bsc

# The next two rows depend on n so that the answer changes from run to run.
- ops: [sparse_dim, dense_dim, _dimI, _dimV]
  args:
    self: to_sparse(randn(shape) * mask(shape), 1 if n < 4 else 2)

- ops: [is_coalesced]
  let: *repeated
  args:
    self: coalesce(uncoalesced) if n < 4 else uncoalesced

- ops: [sparse_dim, dense_dim]
  cases:
    csr: *csr
    strided:
      self: randn(shape)

# In place

- ops: [_coalesced_]
  args:
    self: *coo

- ops: [copy_sparse_to_sparse_]
  args:
    self: *coo
    src: *coo

# Growing a dense dimension would leave values unset.
- ops: [sparse_resize_, sparse_resize_and_clear_, resize_as_sparse_]
  args:
    self: to_sparse(randn(n, m, k) * mask(n, m, 1), 2)
    size: [n + 1, m + 2, k]
    sparse_dim: 2
    dense_dim: 1
    the_template: to_sparse(randn(n + 1, m + 2, k), 2)

- ops: [sparse_resize_and_clear_]
  args:
    sparse_dim: choice(1, 2, 3)
    dense_dim: 3 - sparse_dim
  constant_output: true

# Masks and broadcasting

- ops: [sparse_mask]
  args:
    self: randn(shape)
    mask: to_sparse(mask(size(self)))
  cases:
    sparse_self:
      self: *coo
    csr:
      self: randn(n, m)
      mask: to_sparse_csr(mask(n, m))

- ops: [_sparse_mask_projection]
  args:
    self: *coo
    mask: *coo

- ops: [_sparse_broadcast_to]
  args:
    self: to_sparse(randn(n, 1, k) * mask(n, 1, k))
    size: choice([2, n, m, k], [n, m, k], [n, 1, k])

# Reductions

- ops: [_sparse_sum, _sparse_softmax, _sparse_log_softmax]
  let: *repeated
  args:
    self: *coo
  cases:
    uncoalesced: *uncoalesced

- ops: [_sparse_sum_backward]
  args:
    self: *coo
    grad: _sparse_sum.dim(sparse_mask(randn(shape), self), dim)

- ops: [_sparse_softmax_backward_data, _sparse_log_softmax_backward_data]
  args:
    self: *coo
    grad_output: sparse_mask(randn(shape), self)
    output: _sparse_softmax(self, dim, False)

- ops: [_sparse_log_softmax_backward_data]
  args:
    output: _sparse_log_softmax(self, dim, False)

- ops: [_sparse_csr_sum, _sparse_csr_prod]
  args:
    self: to_sparse_csr(randn(n, m) * mask(n, m))
    keepdim: true

- ops: [native_norm]
  args:
    self: *coo
    p: choice(2, 1, inf)
    dim: choice([], [0, 1, 2]) # only whole tensors are reduced
  dims: []

# Products

- ops: [_sparse_addmm, sspaddmm, hspmm]
  args:
    self: randn(n, k)
    mat1: &left to_sparse(randn(n, m) * mask(n, m))
    mat2: randn(m, k)

- ops: [_sparse_addmm]
  cases:
    csr:
      mat1: &left_csr to_sparse_csr(randn(n, m) * mask(n, m))

- ops: [sspaddmm]
  args:
    self: to_sparse(randn(n, k) * mask(n, k))

- ops: [smm, _sparse_sparse_matmul]
  args:
    self: *left
    mat2: randn(m, k)
    other: &right to_sparse(randn(m, k) * mask(m, k))

- ops: [sparse_sampled_addmm]
  args:
    self: to_sparse_csr(randn(n, k) * mask(n, k))
    mat1: randn(n, m)
    mat2: randn(m, k)

- ops: [_sparse_mm.default]
  args:
    sparse: *left
    dense: randn(m, k)
  cases:
    csr:
      sparse: *left_csr
    both_sparse:
      dense: *right

- ops: [_sparse_mm.reduce, _sparse_mm_reduce_impl]
  args:
    sparse: *left_csr
    self: *left_csr
    dense: randn(m, k)
    other: randn(m, k)
    reduce: &reduce choice("sum", "mean", "amax", "amin")

# The forward op fills arg_out only under autograd, so an entry of each row is drawn here.
- ops: [_sparse_mm_reduce_impl_backward]
  let:
    counts: unsqueeze(diff(crow_indices(self)), 1)
  args:
    self: to_sparse_csr(uniform(1, 3, n, m) * logical_or(mask(n, m), arange(m) == 0))
    grad_out: randn(n, k)
    weight: randn(m, k)
    reduce: *reduce
    arg_out: cumsum(counts, 0) - 1 - randint(0, m, n, k) % counts
    output_mask: choice([True, True], [True, False], [False, True])

# Sparse gradients of dense ops

- ops: [_gather_sparse_backward]
  args:
    index: randint(0, size(self, dim), size(self))
    grad: clone(randn(size(index))) # derived, since it must not be broadcast

- ops: [embedding_sparse_backward]
  args:
    grad: randn(n, m, k)
    indices: randint(0, num_weights, n, m)
    num_weights: m + 2
    padding_idx: choice(1, -1)

- ops: [_embedding_bag_sparse_backward]
  args:
    grad: randn(n, k)
    bag_size: randint(1, 4, n)
    offsets: cumsum(bag_size, 0) - bag_size
    offset2bag: repeat_interleave(bag_size)
    indices: randint(0, num_weights, size(offset2bag))
    num_weights: m + 2
    mode: choice(0, 1) # sum, mean
    per_sample_weights: randn(size(indices)) if mode == 0 else None
    padding_idx: 1
