# Ops and argument names that only some releases of torch have.

# In 2.11, and not in 2.13.

# Every dimension of self needs a name, and no expression can give one.
- ops: [align_as]
  if_present: true
  args:
    self: randn()

# In 2.13, and not in 2.11.

- ops: [_foreach_mm]
  if_present: true
  args:
    self: ["randn(n, m)", "randn(m, k)"]
    mat2: ["randn(m, k)", "randn(k, n)"]

- ops: [dim, get_device]
  if_present: true
  constant_output: true

- ops: [storage_offset]
  if_present: true
  args:
    self: randn(2, shape)[1]

# The answer has to change between runs, and n does.
- ops: [is_contiguous]
  if_present: true
  args:
    self: randn(shape) if n < 4 else transpose(randn(shape), 0, -1)

# Removed in 2.14.

- ops: [cholesky]
  if_present: true
  let: &batches
    batch: choice([n], [], [2, n])
  args:
    self: positive_definite(batch, m)

- ops: [qr]
  if_present: true
  let:
    tall: choice(False, True)
    sizes: shape[:-2] + [k, m] if tall else shape
  args:
    self: randn(sizes)

# 2.14 renames grad to grad_output.

- ops: [_pdist_backward]
  if_present: true
  args:
    grad: randn(size(pdist))
    grad_output: randn(size(pdist))

- ops: [_cdist_backward]
  if_present: true
  args:
    grad: randn(size(cdist))
    grad_output: randn(size(cdist))

# New in 2.14.

- ops: [linalg_matrix_sqrth]
  if_present: true
  let: *batches
  args:
    self: positive_definite(batch, m)

- ops: [linalg_polar]
  if_present: true
  let: *batches
  args:
    A: choice(randn(batch, m + 2, m), invertible(batch, m))

# From 2.14 the YAML names its backend only on the out= form.
- ops: [_scaled_grouped_mm_v2]
  if_present: true
  skip: its only kernel is for CUDA
