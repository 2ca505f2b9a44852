# Joining, splitting, repeating and rearranging tensors.

- ops: [cat, concat, concatenate]
  let:
    before: shape[:dim]
    after: shape[dim:][1:]
  args:
    tensors: [randn(shape), randn(before, 2, after), randn(before, 1, after)]
  cases:
    equal_sizes:
      tensors: [randn(shape), randn(shape)]
    empty_part:
      tensors: [randn(before, 0, after), randn(shape)]
    empty_vector: # is skipped, whatever the rank of the others
      tensors: [randn(0), randn(shape), randn(0)]
    only_empty_vectors:
      tensors: [randn(0), randn(0)]
    one_tensor_repeated: &repeated
      tensors: "[randn(shape)] * 9"
    mixed_layouts:
      tensors: [randn(n, m, k), transpose(randn(k, m, n), 0, 2)]
    count_changes: &count_changes
      tensors: "[randn(shape), randn(shape)] * (n - 2)"

- ops: [stack, _stack]
  args:
    dim: choice(0, len(shape), -len(shape) - 1)
  cases:
    one_tensor_repeated: *repeated
    count_changes: *count_changes
    mixed_layouts:
      tensors: [randn(n, m, k), transpose(randn(k, m, n), 0, 2)]
    columns:
      tensors: [randn(k), randn(k), randn(k)]
      dim: 1
    single_elements:
      tensors: [randn(1), randn(1), randn(1)]
    single_elements_in_a_row:
      tensors: [randn(1), randn(1), randn(1)]
      dim: -1

- ops: [vstack, row_stack, hstack, column_stack, dstack]
  let:
    along: 1
    shorter: shape[:along] + [2] + shape[along + 1:] if len(shape) > max(along, 1) else shape
  args:
    tensors: [randn(shape), randn(shorter), randn(shape)]

- ops: [vstack, row_stack]
  let:
    along: 0
  cases:
    mixed_ranks:
      tensors: [randn(m), randn(n, m)]

- ops: [column_stack]
  cases:
    mixed_ranks:
      tensors: [randn(n), randn(n, m)]

- ops: [dstack]
  let:
    along: 2
  cases:
    mixed_ranks:
      tensors: [randn(n, m), randn(n, m, k)]

- ops: [_chunk_cat]
  args:
    tensors: [randn(shape), randn(shape, 2), randn(shape)]
    num_chunks: choice(2, 1, 4)

- ops: [block_diag]
  args:
    tensors: [randn(n, m), randn(k), randn(), randn(2, n)]

- ops: [cartesian_prod]
  args:
    tensors: [randn(n), randn(m), randn(2)]

- ops: [combinations]
  args:
    self: randn(m)
    r: choice(2, 0, 1, 3)

- ops: [flatten_dense_tensors, unflatten_dense_tensors]
  args:
    tensors: [randn(shape), randn(n), randn(m, 2)]
    flat: randn(size(flatten_dense_tensors(tensors)))

- ops: [chunk, unsafe_chunk]
  args:
    chunks: choice(2, 1, 3, 100)

- ops: [split.Tensor, split_copy, unsafe_split]
  args:
    split_size: choice(2, 1, 3, 100)

- ops: [split.sizes]
  let: &along_dim
    extent: size(self, dim)
  args:
    split_size: &parts >-
      choice([extent // 3, extent - extent // 3], [extent], [0, extent, 0], [1] * extent)

- ops: [split_with_sizes, split_with_sizes_copy, unsafe_split_with_sizes]
  let: *along_dim
  args:
    split_sizes: *parts

- ops: [tensor_split, hsplit, vsplit, dsplit]
  args:
    indices: choice([1, 2], [], [0, 0], [-2, -1], [2, 1], [1, 100])

- ops: [tensor_split]
  let: *along_dim
  args:
    sections: choice(2, 1, 3, 12)
    tensor_indices_or_sections: >-
      choice(sort(randint(0, extent + 1, 3))[0], randint(1, 5),
      randint(-extent, extent + 3, 4), randint(0, 1, 0))

- ops: [hsplit.int, vsplit.int, dsplit.int]
  args:
    sections: choice(2, 1, 3)

- ops: [vsplit.int]
  args:
    self: randn(sections * n, shape[1:])

- ops: [hsplit.int]
  args:
    self: choice(randn(n, sections * m, k), randn(sections * m))

- ops: [dsplit.int]
  args:
    self: randn(n, m, sections * k)

- ops: [repeat]
  args:
    repeats: >-
      choice([2, 1, 3, 1, 1][:len(shape)], [1] * len(shape), [2] + [1] * len(shape),
      [0] + [2] * (len(shape) - 1))

- ops: [tile]
  args:
    dims: choice([2, 1], [3], [], [2, 1, 1, 2], [0, 2])
  dims: []

- ops: [repeat_interleave.Tensor]
  args:
    repeats: randint(0, 4, n * m)
    output_size: choice(None, item(sum(repeats)))

- ops: [repeat_interleave.self_Tensor, repeat_interleave.self_int]
  let:
    extent: numel(self) if dim == None else size(self, dim)

- ops: [repeat_interleave.self_Tensor]
  args:
    repeats: choice(randint(1, 4, extent), randint(0, 2, extent), randint(1, 4), randint(1, 4, 1))
    output_size: choice(None, item(sum(expand(repeats, [extent]))))

- ops: [repeat_interleave.self_int]
  args:
    repeats: choice(2, 1, 0)
    output_size: choice(None, repeats * extent)

- ops: [roll]
  let:
    shift: choice(2, -1, 0, 100)
  args:
    shifts: "[shift, -3, 1][:max(len(dims), 1)]"

- ops: [rot90]
  args:
    k: choice(1, 0, 2, 3, -1, 6)
    dims: choice([0, 1], [1, 0], [-1, 0], [1, 2])
  dims: []

- ops: [diag]
  args:
    self: choice(randn(m, k), randn(k), randn(k, n))
    diagonal: choice(1, 0, -2, 12)
  cases:
    vector_below:
      self: randn(k)
      diagonal: -2

- ops: [diag_embed, diagflat]
  args:
    self: choice(randn(n, m), randn(k), randn(2, n, 2))
    offset: choice(1, 0, -2)

- ops: [diag_embed]
  args:
    dim1: choice(0, 2, -3)
    dim2: choice(-1, 2)

- ops: [fill_diagonal]
  args:
    self: choice(randn(m + k, n), randn(n, m), randn(n, n, n))

- ops: [tril, triu]
  args:
    diagonal: choice(1, 0, -1, 3, 100, -100)

- ops: [tril_indices, triu_indices]
  args:
    row: choice(m, k + 2)
    col: k
    dtype: choice(int64, int32)

- ops: [tensor_split.sections]
  undefined:
    invalid.sections=max_int32: eager takes it, and makes that many tensors
