# Reading and writing by index tensors and masks.

- ops: [index, _unsafe_index, index_put, _index_put_impl, _unsafe_index_put]
  let:
    count: min(shape[0], shape[1])
    # A write to one place twice has no defined winner, so the rows are distinct.
    rows: type_as(narrow(randperm(shape[0]), 0, 0, count), columns)
    columns: randint(-shape[1], shape[1], count)
  args:
    indices: [rows, columns]
    values: randn(size(index(self, indices)))
  cases:
    leading_none:
      indices: "[None, randperm(shape[1])]"
    trailing_none:
      indices: [rows, None]
    none_between:
      indices: "[rows, None, randint(-shape[2], shape[2], count)]"
    broadcast_indices:
      indices: "[unsqueeze(rows, 1), randperm(shape[1]) - shape[1]]"
    scalar_index:
      indices: "[randint(0, shape[0]), randperm(shape[1])]"
    empty_index:
      indices: [randint(0, 1, 0)]
    vector:
      self: randn(k)
      indices: [randperm(k)]
    scalar_value:
      values: randn()
    row_of_values:
      values: randn(shape[2:])
    repeated:
      indices: "[randint(0, shape[0], 2 * k)]"
      accumulate: true

# The _unsafe forms take no masks.
- ops: [index, index_put, _index_put_impl]
  cases:
    full_mask:
      indices: [mask(shape)]
    row_mask:
      indices: "[mask(shape[0])]"
    byte_mask:
      indices: "[to(mask(shape[:2]), uint8)]"
    mask_after_none:
      indices: "[None, mask(shape[1:])]"
    mask_and_index:
      indices: "[mask(shape[0]), None, randint(0, shape[2], 1)]"

- ops: [index, _unsafe_index]
  let:
    rows: randint(-shape[0], shape[0], count)

- ops: [_unsafe_masked_index, _unsafe_masked_index_put_accumulate]
  let:
    picked: size(index(self, indices))
  args:
    indices: "[randint(0, shape[0], shape[0] + shape[0] // 2)]"
    mask: mask(picked)
    fill: 4
    values: randn(picked)
  cases:
    leading_none:
      indices: "[None, randint(0, shape[1], n)]"
    two_indices:
      indices: "[randint(0, shape[0], k), randint(0, shape[1], k)]"

- ops: [index_select, index_add, index_reduce]
  let: &along_dim
    extent: size(atleast_1d(self), dim)
  args:
    index: choice(randint(0, extent, extent + extent // 2), randint(0, extent), randint(0, 1, 0))
    source: randn(size(index_select(self, dim, index)))
    reduce: choice("mean", "prod", "amax", "amin")

- ops: [index_select_backward]
  args:
    index: randint(0, shape[dim], 2 * shape[dim])
    grad: randn(size(index_select(empty(shape), dim, index)))

- ops: [index_copy]
  let: *along_dim
  args:
    index: >-
      choice(narrow(randperm(extent), 0, 0, (extent + 1) // 2), randperm(extent),
      randint(0, extent), randint(0, 1, 0))
    source: randn(size(index_select(self, dim, index)))

- ops: [index_fill]
  let: *along_dim
  args:
    index: choice(randint(-extent, extent, (extent + 1) // 2), randint(0, extent), randint(0, 1, 0))
    value: randn()

- ops: [gather, gather_backward, scatter_add, scatter_reduce]
  let: *along_dim
  args:
    index: randint(0, extent, shape)
    grad: randn(size(index))
    reduce: choice("sum", "prod", "mean", "amax", "amin")
  cases:
    smaller_index:
      index: randint(0, extent, [2] * len(shape))
    empty_index:
      index: randint(0, 1, 0, shape[1:])
    expanded_index: # has a fast path, for rows of 16 or more
      self: randn(m, 17)
      index: expand(randint(0, m, n, 1), [n, 17])

- ops: [scatter_add, scatter_reduce]
  cases:
    expanded_index:
      self: randn(m, 17)
      index: expand(randint(0, m, k, 1), [k, 17])
      src: randn(k, 17)

- ops: [gather, gather_backward]
  cases:
    longer_index:
      index: randint(0, extent, 2 * shape[0], shape[1:])

- ops: [scatter]
  let:
    <<: *along_dim
    index_dtype: choice(int64, int32)
  args:
    # Distinct along dim, since a write to one place twice has no defined winner.
    index: to(topk(fixed(rand(shape)), (extent + 1) // 2, dim)[1], index_dtype)
    reduce: choice("add", "multiply")
  cases:
    smaller_index:
      index: argsort(fixed(rand([2] * len(shape))), dim)
    empty_index:
      index: randint(0, 1, 0, shape[1:])
    repeated:
      index: randint(0, extent, shape)
      reduce: add

- ops: [take]
  let: &flat
    total: numel(self)
  args:
    index: choice(randint(-total, total, shape, 2), randint(0, total), randint(0, 1, 0))

- ops: [put]
  let: *flat
  args:
    index: narrow(randperm(total), 0, 0, (total + 1) // 2)
    source: randn(size(index))
  cases:
    negative:
      index: view(randperm(total) - total, shape)
    repeated:
      index: randint(0, total, n, m)
      accumulate: true

- ops: [take_along_dim]
  let:
    extent: numel(self) if dim == None else size(self, dim)
  args:
    indices: choice(randint(0, extent, shape), randint(0, extent, 2 * n, [1] * (len(shape) - 1)))
  cases:
    broadcast_self:
      self: randn(shape[:-1], 1)

- ops: [value_selecting_reduction_backward]
  args:
    indices: argmax(fixed(randn(shape)), dim, keepdim)
    grad: randn(size(indices))

- ops: [masked_fill]
  args:
    value: randn()

- ops: [masked_scatter]
  args:
    source: choice(randn(shape), randn(item(sum(expand_as(mask, self)))))

- ops: [masked_scatter_backward]
  args:
    sizes: choice(shape, [numel(grad_output) + 3])

- ops: [masked_select_backward]
  args:
    grad: randn(size(masked_select(input, mask)))

- ops: [masked_select, masked_fill]
  cases:
    all_false:
      mask: zeros(shape, dtype=bool)
    all_true:
      mask: ones(shape, dtype=bool)

- ops: [where.self]
  cases:
    byte_condition:
      condition: to(mask(shape), uint8)

- ops: [where.Scalar]
  args:
    other: -1.5

- ops: [nonzero, nonzero_numpy, nonzero_static, argwhere, count_nonzero]
  args:
    self: choice(randn(shape) * mask(shape), randn(shape), zeros(shape))

- ops: [nonzero_static]
  args:
    size: choice(numel(self) // 2, 0, 2, numel(self) + 3)
    fill_value: choice(-7, 0)
