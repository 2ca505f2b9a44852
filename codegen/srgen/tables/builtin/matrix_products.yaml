# Products of vectors, matrices and tensors.

- ops: [dot, vdot]
  args:
    self: randn(k)
    tensor: randn(k)
    other: randn(k)

- ops: [outer, ger]
  args:
    self: randn(n)
    vec2: randn(m)

- ops: [mv]
  args:
    self: randn(n, m)
    vec: randn(m)

- ops: [mm]
  args:
    self: randn(n, m)
    mat2: randn(m, k)

- ops: [bmm]
  args:
    self: randn(2, n, m)
    mat2: randn(2, m, k)
  cases:
    column_major:
      self: mT(randn(2, m, n))
      mat2: mT(randn(2, k, m))
    one_matrix:
      self: randn(1, n, m)
      mat2: randn(1, m, k)

- ops: [addmv]
  args:
    self: randn(n)
    mat: randn(n, m)
    vec: randn(m)

- ops: [addr]
  args:
    vec1: randn(n)
    vec2: randn(k)

- ops: [addmm, _addmm_activation]
  args:
    mat1: randn(n, m)
    mat2: randn(m, k)

- ops: [addbmm, baddbmm]
  args:
    batch1: randn(2, n, m)
    batch2: randn(2, m, k)

- ops: [addr, addmm, _addmm_activation, addbmm]
  args:
    self: randn(n, k)

- ops: [baddbmm]
  args:
    self: randn(2, n, k)

# Of the in-place forms, only addbmm_ takes a self that is smaller than its result.
- ops: [addmv.*, addr.*, addmm.*, _addmm_activation, addbmm, baddbmm.*]
  cases:
    scalar_self:
      self: randn()
    unread_self: # with beta = 0, NaN in self must not reach the result
      self: full_like(randn(1), nan)
      beta: 0

- ops: [addmv_]
  cases:
    unread_self:
      self: full_like(randn(n), nan)
      beta: 0

- ops: [addr_, addmm_]
  cases:
    unread_self:
      self: full_like(randn(n, k), nan)
      beta: 0

- ops: [baddbmm_]
  cases:
    unread_self:
      self: full_like(randn(2, n, k), nan)
      beta: 0

- ops: [addr.*, addmm.*, _addmm_activation, addbmm, baddbmm.*]
  cases:
    row_self:
      self: randn(k)
    column_self:
      self: randn(n, 1)

# Each pair of ranks takes its own path to dot, mv, mm or bmm.
- ops: [matmul, linalg_matmul]
  args:
    self: randn(shape)
    other: randn(k, m)
  cases:
    vector_vector:
      self: randn(k)
      other: randn(k)
    matrix_vector:
      self: randn(n, k)
      other: randn(k)
    batch_vector:
      other: randn(k)
    vector_batch:
      self: randn(k)
      other: randn(n, k, m)
    matrix_batch:
      self: randn(m, k)
      other: randn(n, k, m)
    batch_batch:
      other: randn(n, k, m)
    broadcast_batches:
      other: randn(2, 1, k, m)

- ops: [linear]
  args:
    input: randn(shape)
    weight: randn(m, k)
    bias: randn(m)
  cases:
    matrix_without_bias:
      input: randn(n, k)
      bias: None
    vector_weight:
      weight: randn(k)
      bias: None

# On the CPU these two have kernels only for nested tensors.
- ops: [linear_backward]
  args:
    self: _nested_tensor_from_tensor_list([randn(n, m), randn(n + 1, m)])
    grad_output: _nested_tensor_from_tensor_list([randn(n, k), randn(n + 1, k)])
    weight: randn(k, m)
    output_mask: choice([True, True, True], [True, False, False], [False, True, True])

- ops: [matmul_backward]
  args:
    grad: _nested_tensor_from_tensor_list([randn(n, k), randn(n + 1, k)])
    self: _nested_tensor_from_tensor_list([randn(n, m), randn(n + 1, m)])
    other: _nested_tensor_from_tensor_list([randn(m, k), randn(m, k)])
    mask: choice([True, True], [True, False], [False, True])

- ops: [bilinear]
  args:
    input1: randn(n, m)
    input2: randn(n, k)
    weight: randn(4, m, k)
    bias: randn(4)
  cases:
    two_batch_dims:
      input1: randn(2, n, m)
      input2: randn(2, n, k)

# As bilinear calls it.
- ops: [_trilinear]
  args:
    i1: randn(n, m)
    i2: randn(4, m, k)
    i3: randn(n, k)
    expand1: [1, 3]
    expand2: [0]
    expand3: [1, 2]
    sumdim: choice([2, 3], [3], [0, 2])
    unroll_dim: choice(1, 0, 2, 3)

- ops: [chain_matmul, linalg_multi_dot]
  args:
    matrices: &chain [randn(n, m), randn(m, k), randn(k, 2)]
    tensors: *chain

- ops: [chain_matmul]
  cases:
    two:
      matrices: &two [randn(n, m), randn(m, k)]
    four:
      matrices: &four [randn(n, m), randn(m, k), randn(k, 2), randn(2, m)]

- ops: [linalg_multi_dot]
  cases:
    two:
      tensors: *two
    four:
      tensors: *four
    vectors_at_the_ends:
      tensors: [randn(m), randn(m, k), randn(k)]

- ops: [inner]
  args:
    other: randn(2, k)
  cases:
    scalar_other:
      other: randn()
    vectors:
      self: randn(k)
      other: randn(k)

- ops: [kron]
  args:
    other: randn(2, 3)
  cases:
    scalar_other:
      other: randn()

- ops: [tensordot]
  args:
    self: randn(n, m, k)
    other: randn(k, 2, m)
    dims_self: [1, 2]
    dims_other: [2, 0]
  cases:
    negative_dims:
      dims_self: [-1]
      dims_other: [-3]
    no_dims:
      other: randn(2)
      dims_self: []
      dims_other: []
    all_dims:
      other: randn(k, n, m)
      dims_self: [0, 1, 2]
      dims_other: [1, 2, 0]

- ops: [einsum]
  args:
    equation: choice("ij,jk,kl->li", "ij,jk,kl", "ij,jk,kl->", "ij,jk,kl->ijkl")
    tensors: [randn(n, m), randn(m, k), randn(k, 2)]
    path: choice([1, 2, 0, 1], [0, 2, 0, 1])
  cases:
    ellipsis:
      equation: "...ij,...j->...i"
      tensors: [randn(n, m, k), randn(1, k)]
      path: None
    diagonal:
      equation: ii->i
      tensors: [randn(m, m)]
      path: None

# The size 3 moves with dim. Without dim, cross takes the first dimension of that size.
- ops: [cross, linalg_cross]
  let:
    place: dim % 3 if dim else 0
    sizes: "[m, k][:place] + [3] + [m, k][place:]"
  args:
    self: randn(sizes)
    other: randn(sizes)
    dim: 1

- ops: [_compute_linear_combination]
  args:
    input: randn(m, k)
    # The kernel reads these as the input's real dtype without a check.
    coefficients: type_as(fixed(randn(n, m)), real(input))

- ops: [_int_mm]
  let: {rows: n, inner: m, columns: k}
  args:
    self: randint(-128, 128, rows, inner, dtype=int8)
    mat2: randint(-128, 128, inner, columns, dtype=int8)
  cases:
    unsigned_self:
      self: randint(0, 256, rows, inner, dtype=uint8)
    off_cpu: # CUDA needs more than 16 rows, and multiples of 8
      rows: 17 + n
      inner: 8 * (m + 1)
      columns: 8 * (k + 1)

# Rows must be a multiple of 16 bytes long. The groups have 0, 1, 2, ... rows.
- ops: [_grouped_mm]
  let:
    total: m * (m - 1) // 2
  args:
    self: randn(total, 8)
    mat2: randn(m, 8, 8)
    offs: cumsum(arange(m), 0, dtype=int32)
    bias: None
  cases:
    equal_groups:
      self: randn(m, n, 8)
      offs: None
    grouped_columns:
      self: randn(2, n, 8)
      mat2: randn(8, 24)
      offs: arange(8, 25, 16, dtype=int32)
    grouped_sums:
      self: randn(n, 24)
      mat2: randn(24, 8)
      offs: arange(8, 25, 16, dtype=int32)

- ops: [_scaled_mm, _scaled_mm_v2]
  let:
    by_row: choice(False, True)
    self_scale: fixed(uniform(0.5, 2, [n, 1] if by_row else [1]))
    mat2_scale: fixed(uniform(0.5, 2, [1, k] if by_row else [1]))
  args:
    self: to(randn(n, m), float8_e4m3fn)
    mat2: to(randn(m, k), float8_e4m3fn)
    bias: randn(k)
    out_dtype: choice(float32, bfloat16, float8_e4m3fn)
  cases:
    off_cpu: # cuBLASLt wants a column-major matrix on the right, multiples of 16, and no float32 bias
      self: to(randn(n, 16), float8_e4m3fn)
      mat2: t(to(randn(32, 16), float8_e4m3fn))
      mat2_scale: fixed(uniform(0.5, 2, [1, 32] if by_row else [1]))
      bias: None

- ops: [_scaled_mm]
  args:
    scale_a: self_scale
    scale_b: mat2_scale
    scale_result: fixed(uniform(0.5, 2, 1))
  cases:
    unscaled_result:
      scale_result: None

- ops: [_scaled_mm_v2]
  args:
    scale_a: [self_scale]
    scale_b: [mat2_scale]
    recipe_a: &recipe [1 if by_row else 0] # ScalingType: RowWise or TensorWise
    recipe_b: *recipe
    swizzle_a: [0]
    swizzle_b: [0]
    contraction_dim: [1, 0]
