# Views, their copying and scattering forms, and their backward ops.

- ops: [reshape]
  args:
    shape: &any_shape >-
      choice(shape[-1:] + shape[:-1], [-1], [-1] + shape[-1:], shape, [1] + shape + [1])

- ops: [_reshape_copy]
  args:
    size: *any_shape

- ops: [reshape_as]
  args:
    other: choice(randn(shape[-1:], shape[:-1]), randn(numel(self)), randn(shape))

- ops: [_reshape_from_tensor]
  args:
    shape: choice(_shape_as_tensor(transpose(self, 0, -1)), full([1], -1, dtype=int64))

# Any strides allow the first size; most of the others need a contiguous input.
- ops: [view.default, view_copy.default, _unsafe_view]
  args:
    size: choice(shape[:1] + [1] + shape[1:], shape[-1:] + shape[:-1], [-1], [-1] + shape[-1:])

- ops: [view_as]
  args:
    other: choice(randn(shape[:1], 1, shape[1:]), randn(shape[-1:], shape[:-1]), randn(numel(self)))

- ops: [view.dtype, view_copy.dtype]
  args:
    self: randn(shape, 4)
    dtype: choice(int32, uint8)

- ops: [flatten]
  cases:
    middle:
      self: randn(2, n, m, k)
      start_dim: 1
      end_dim: 2

- ops: [unflatten]
  let:
    extent: size(self, dim)
  args:
    self: randn(2 * n, 2 * m, 4)
    sizes: choice([2, extent // 2], [-1, 2], [1, -1, 1], [extent])

- ops: [squeeze, squeeze_copy]
  args:
    self: choice(randn(1, n, 1, k), randn(shape), randn(1), randn())

- ops: [squeeze.dims, squeeze_copy.dims]
  args:
    dim: choice([0, 2], [-2, 1])

- ops: [unsqueeze, unsqueeze_copy]
  args:
    dim: choice(0, len(shape), -len(shape) - 1)

- ops: [expand, expand_copy, broadcast_to]
  args:
    self: randn(shape[:-1], 1)
    size: choice([2] + shape, [-1] * (len(shape) - 1) + [4], size(self), [0] + shape)
  cases:
    scalar_self:
      self: randn()

- ops: [expand_as]
  args:
    self: choice(randn(shape[:-1], 1), randn(shape), randn())
    other: choice(randn(2, shape), randn(shape))

- ops: [broadcast_tensors]
  args:
    tensors: "[randn(shape[:-1], 1), randn(shape[1:]), randn()]"

- ops: [sum_to_size]
  args:
    size: choice(shape[1:], shape[:-1] + [1], shape, [1], [])

- ops: [atleast_1d, atleast_2d, atleast_3d]
  args:
    tensors: [randn(shape), randn(), randn(n), randn(n, m)]

- ops: [permute, permute_copy]
  let: &dims_in_order
    order: "[0, 1, 2, 3, 4][:len(shape)]"
  args:
    dims: choice(order[1:] + order[:1], [-1, -2, -3, -4, -5][:len(shape)], order)
  dims: []

- ops: [empty_permuted]
  let: *dims_in_order
  args:
    physical_layout: choice(order[1:] + order[:1], order)
  compare: metadata

- ops: [transpose, transpose_copy, swapdims]
  args:
    dim1: -1

- ops: [swapaxes]
  args:
    axis0: 0
  dims: [axis0, axis1]

- ops: [movedim.int, moveaxis.int]
  args:
    source: 0
    destination: -1
  dims: [source, destination]

- ops: [movedim.intlist, moveaxis.intlist]
  args:
    source: choice([0, 1], [-1, 0])
    destination: choice([-1, 0], [1, 0], [0, 1])
  cases:
    no_dims:
      source: []
      destination: []

- ops: [t, t_copy]
  args:
    self: choice(randn(n, m), randn(k), randn())

- ops: [matrix_H]
  args:
    self: choice(randn(n, m), randn())

- ops: [select, select_copy, select_scatter]
  args:
    index: choice(size(self, dim) // 2, 0, -1, -size(self, dim))
    src: randn(size(select(self, dim, index)))

- ops: [select_backward]
  args:
    index: choice(shape[dim] // 2, 0, -1)
    grad_output: randn(size(select(empty(shape), dim, index)))

- ops: [narrow, narrow_copy]
  let:
    extent: size(self, dim)
    first: choice(min(1, extent), 0, -2, -extent, extent)
    rest: -first if first < 0 else extent - first
  args:
    start: first
    length: choice((rest + 1) // 2, rest, 0)

- ops: [narrow.Tensor]
  let:
    start_dtype: choice(int64, int32)
  args:
    start: full([], first, dtype=start_dtype)

- ops: [slice, slice_copy, slice_scatter, slice_inverse, slice_backward]
  args:
    start: choice(1, 0, -2, -100, 100)
    end: choice(100, -1, 2, 0, -100, 9223372036854775807)
    step: choice(2, 1, 3, 100)

- ops: [slice, slice_copy, slice_scatter]
  cases:
    whole:
      start: None
      end: None
      step: 1
    end_before_start:
      start: 2
      end: 1

- ops: [slice_scatter]
  args:
    src: randn(size(slice.Tensor(self, dim, start, end, step)))

- ops: [slice_inverse]
  args:
    self: slice.Tensor(src, dim, start, end, step)

- ops: [slice_backward]
  args:
    grad_output: randn(size(slice.Tensor(empty(shape), dim, start, end, step)))

- ops: [unfold, unfold_copy]
  let:
    extent: size(atleast_1d(self), dimension)
  args:
    size: choice(min(2, extent), 1, 0, extent)
    step: choice(1, 2, 100)

- ops: [unfold_backward]
  args:
    size: choice(min(2, shape[dim]), 1, shape[dim])
    step: choice(1, 2, 3)
    grad_in: randn(size(unfold(empty(shape), dim, args.size, step)))

- ops: [diagonal, diagonal_copy, diagonal_scatter]
  args:
    src: randn(size(diagonal(self, offset, dim1, dim2)))

- ops: [diagonal, diagonal_copy, linalg_diagonal]
  cases:
    dims_reversed: # the offset then counts the other way
      dim1: -1
      dim2: 0
      offset: 2

- ops: [diagonal_backward]
  args:
    grad_output: randn(size(diagonal(empty(shape), offset, dim1, dim2)))

- ops: [as_strided, as_strided_copy, as_strided_scatter]
  args:
    self: randn(n, m, k)
    size: [n, m]
    stride: choice([m * k, k // 2], [1, n], [m, 1])
    storage_offset: choice(2, 0)
    src: randn(n, m)

- ops: [as_strided, as_strided_copy]
  cases:
    overlapping:
      stride: [1, 1]
    zero_stride:
      stride: [0, 2]
    scalar:
      size: []
      stride: []

- ops: [_reshape_alias, _reshape_alias_copy]
  args:
    self: randn(n, m, k)
    size: [n * m, k]
    stride: choice([k, 1], [1, n * m])
  undefined:
    layout=expanded: the strides reach past the storage, which the op does not check

- ops: [_conj, _conj_copy, _conj_physical, conj, real, imag, view_as_real, view_as_real_copy]
  args:
    self: choice(randn(shape, dtype=complex64), randn(shape))

- ops: [_neg_view]
  undefined:
    dtype=bool: a bool has no negation, so the view cannot be read

- ops: [view_as_complex, view_as_complex_copy]
  args:
    self: choice(randn(shape, 2), transpose(randn(n, m, 2), 0, 1), narrow(randn(k, 6), 1, 2, 2))

# The answer has to change between runs, and n does.
- ops: [sym_is_contiguous]
  args:
    self: randn(shape) if n < 4 else transpose(randn(shape), 0, -1)

- ops: [is_conj]
  args:
    self: conj(randn(shape, dtype=complex64))
  constant_output: true # in inference mode the dispatcher resolves the bit before the op sees it

- ops: [is_nonzero]
  let:
    sizes: choice([], [1], [1, 1])
  args:
    self: uniform(1, 2, sizes) * (n < 4)
