# Nested tensors, and the padded and jagged forms of their data.

- ops:
    - _nested_from_padded_tensor
    - _nested_get_jagged_dummy
    - _nested_get_lengths
    - _nested_get_max_seqlen
    - _nested_get_min_seqlen
    - _nested_get_offsets
    - _nested_get_ragged_idx
    - _nested_get_values
    - _nested_get_values_copy
    - _nested_view_from_jagged
    - _nested_view_from_jagged_copy
  skip: needs the jagged tensor subclass, which exists only in Python

- ops: [_nested_tensor_from_tensor_list]
  args:
    list: [randn(n, k), randn(m, k), randn(1, k + 1)]
  cases:
    one_shape:
      list: [randn(shape), randn(shape)]

- ops:
    - _nested_tensor_size
    - _nested_tensor_strides
    - _nested_tensor_storage_offsets
    - to_padded_tensor
    - nested_to_padded_tensor
  args:
    self: &nested _nested_tensor_from_tensor_list([randn(n, k), randn(m, k), randn(1, k)])

- ops: [to_padded_tensor, nested_to_padded_tensor]
  args:
    padding: -1.5
    output_size: [3, n + m + 1, k + 2]

- ops: [_nested_from_padded, _nested_from_padded_and_nested_example]
  let:
    example: _nested_tensor_from_tensor_list([empty([n, 2 * k]), empty([m, 2 * k])])
  args:
    padded: randn(2, n + m, 2 * k)
    cpu_nested_shape_example: fixed(_nested_tensor_size(example))
    nt_example: zero_(example)

- ops: [_nested_from_padded]
  cases:
    two_heads:
      padded: randn(2, 2, n + m, k)
      fuse_transform_0213: true

- ops: [_nested_tensor_from_mask]
  args:
    t: randn(n, m, k)
    mask: arange(m) < randint(1, m + 1, n, 1)

# Aligned in the small runs only, so that both answers occur.
- ops: [_nested_tensor_from_mask_left_aligned]
  let:
    lengths: randint(1, max(m, 2), n, 1)
  args:
    t: randn(n, m, k)
    mask: arange(m) < lengths if n < 4 else arange(m) >= lengths

- ops: [_nested_compute_contiguous_strides_offsets]
  args:
    nested_size: randint(1, 6, n, 3)
  undefined:
    layout=stepped: the kernel assumes contiguous data, and reads the gaps

# The three descriptions are read as contiguous, whatever their strides.
- ops: [_nested_view_from_buffer, _nested_view_from_buffer_copy]
  let:
    description: _nested_compute_contiguous_strides_offsets(nested_size)
  args:
    self: clone(randn(item(sum(prod(nested_size, 1))))) # derived, since its storage must be whole
    nested_size: fixed(randint(1, m + 2, n + 1, 2))
    nested_strides: fixed(description[0])
    offsets: fixed(description[1])

- ops: [_nested_tensor_softmax_with_shape]
  args:
    self: randn(3, 2, max(n, m), max(n, m))
    query: *nested

- ops: [_nested_select_backward]
  args:
    self: *nested
    index: choice(1, 0, -1)
    grad_output: randn(size(select(self, dim, index)))
  dims: []

- ops: [_nested_sum_backward]
  args:
    self: *nested
    grad: _nested_tensor_from_tensor_list([randn(n, 1), randn(m, 1), randn(1, 1)])
    dim: [-1]
    keepdim: true
  dims: []

- ops: [_jagged_to_padded_dense_forward, _padded_dense_to_jagged_forward]
  let:
    lengths: randint(0, m + 1, n)
    total: item(sum(lengths))
  args:
    values: randn(total, k)
    dense: randn(n, m, k)
    offsets: ["constant_pad_nd(cumsum(lengths, 0), [1, 0])"]
    max_lengths: choice([m], [m + 2], [2])
    padding_value: -1.5
    total_L: total
