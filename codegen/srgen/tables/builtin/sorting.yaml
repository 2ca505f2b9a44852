# Sorting, searching, sets, histograms and segments.

- ops: [sort, argsort]
  args:
    stable: true
  cases:
    ties:
      self: &few_values take(randn(4), randint(0, 4, shape, dtype=int64))
    descending_ties:
      self: *few_values
      descending: true

- ops: [topk, kthvalue]
  let:
    extent: size(atleast_1d(self), dim)
  args:
    k: choice((extent + 1) // 2, 1, extent, 0)

- ops: [_unique, _unique2, unique_consecutive, unique_dim, unique_dim_consecutive]
  args:
    return_inverse: true
    return_counts: true

- ops: [_unique, _unique2]
  args:
    self: choice(take(randn(k + 1), randint(0, k + 1, shape, dtype=int64)), randn(shape))

- ops: [unique_consecutive, unique_dim, unique_dim_consecutive]
  let:
    along: -1 if dim == None else dim
    picks: randint(0, shape[along], 3 * shape[along])
  args:
    self: choice(index_select(randn(shape), along, picks), randn(shape))

- ops: [isin.Tensor_Tensor]
  let:
    members: masked_select(elements, mask(size(elements)))
  args:
    # Many test elements are sorted, and a few are compared one by one.
    test_elements: >-
      choice(cat([members, randn(k)]), slice.Tensor(members, 0, 0, 3), randn(shape), randn(0))

- ops: [isin.Tensor_Scalar]
  args:
    elements: &some_threes masked_fill(uniform(0, 2, shape), mask(shape), 3)
    test_element: 3

- ops: [isin.Scalar_Tensor]
  args:
    element: n # 3 in some runs and not in others
    test_elements: *some_threes

- ops: [searchsorted]
  args:
    side: choice(None, "left", "right")
    sorter: None

# The values include the boundaries, where `right` matters.
- ops: [searchsorted.Tensor]
  args:
    sorted_sequence: sort(randn(shape))[0]
    self: choice(cat([randn(shape), sorted_sequence], -1), randn(shape[:-1], 2))
  cases:
    shared_sequence:
      sorted_sequence: sort(randn(k))[0]
      self: randn(shape)
    sorter:
      sorted_sequence: randn(shape)
      sorter: argsort(sorted_sequence)

- ops: [bucketize.Tensor]
  args:
    boundaries: >-
      choice(sort(cat([randn(k), slice.Tensor(flatten(self), 0, 0, 3)]))[0], sort(randn(k))[0],
      randn(0))

- ops: [searchsorted.Scalar, bucketize.Scalar]
  let:
    around_two: cat([uniform(2, 4, n), full([2], 2, dtype=case_dtype), uniform(0, 2, k)])
  args:
    self: 2
    sorted_sequence: sort(around_two)[0]
    boundaries: sort(around_two)[0]
  cases:
    sorter:
      sorted_sequence: around_two
      sorter: argsort(sorted_sequence)

- ops: [bincount]
  args:
    self: choice(randint(0, k + 1, n * m), randint(0, k + 1, n * m, dtype=uint8))
    weights: randn(n * m)
    minlength: choice(4, 20)

- ops: [histc]
  args:
    bins: choice(6, 1)
  cases:
    range_of_data:
      min: 0
      max: 0

- ops: [histogram]
  args:
    weight: rand(shape)

- ops: [histogram.bin_ct]
  args:
    bins: choice(6, 1)
    range: choice([-1.0, 1.5], [0.5, 0.5])

- ops: [histogram.bins_tensor]
  args:
    bins: sort(uniform(-2, 2, m + 2))[0]

- ops:
    - histogramdd
    - _histogramdd_bin_edges
    - _histogramdd_from_bin_cts
    - _histogramdd_from_bin_tensors
  args:
    self: randn(shape, 2)
    bins: choice([3, 4], [1, 2])
    range: [-1.0, 1.5, -2.0, 1.0]
    weight: rand(shape)

- ops: [histogramdd.int_bins]
  args:
    bins: choice(3, 1)

- ops: [histogramdd.TensorList_bins, _histogramdd_from_bin_tensors]
  let:
    edges: sort(cat([uniform(-2, -1, 2), uniform(0, 2, 3)]))[0]
  args:
    bins: [edges, narrow(edges, 0, 1, 3)]

- ops: [segment_reduce, _segment_reduce_backward]
  let:
    # Five segments, of which at least the last is empty.
    counts: bincount(randint(0, 4, size(data, axis)), None, 5)
    count_dtype: choice(int64, int32)
    per_row: to(contiguous(expand(counts, size(data)[:axis] + [5])), count_dtype)
  args:
    reduce: choice("sum", "mean", "max", "min", "prod")
    lengths: per_row
    indices: None
    offsets: None
    axis: choice(0, 1, 2)
    initial: 1
    output: segment_reduce(data, reduce, lengths=per_row, axis=axis, initial=initial)
    grad: randn(size(output))
  cases:
    offsets:
      lengths: None
      offsets: cumsum(constant_pad_nd(per_row, [1, 0]), -1)
  dims: []
