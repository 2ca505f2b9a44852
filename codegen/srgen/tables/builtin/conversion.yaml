# Copies, changes of dtype and memory format, and ops that give a tensor other storage.

- ops: [to, _to_copy]
  args:
    dtype: choice(float64, bfloat16, int32, uint8)
    other: randn(n, dtype=float64)

# With the dtype unchanged, `copy` and the memory format decide whether the result is an alias.
- ops: [to.dtype, to.device, to.dtype_layout]
  cases:
    alias:
      dtype: case_dtype
    forced_copy:
      dtype: case_dtype
      copy: true
    copy_of_transposed:
      self: &transposed transpose(randn(shape), 0, -1)
      dtype: case_dtype
      copy: true
    made_contiguous:
      self: &channels_last contiguous(randn(2, n, m, k), memory_format=channels_last)
      dtype: case_dtype
      memory_format: contiguous_format
    made_channels_last:
      self: randn(2, n, m, k)
      dtype: case_dtype
      memory_format: channels_last
    alias_in_some_runs:
      dtype: case_dtype if n < 4 else float64

- ops: [to.other]
  cases:
    alias:
      other: randn(n)
    forced_copy:
      other: randn(n)
      copy: true
    copy_of_transposed:
      self: *transposed
      other: randn(n)
      copy: true
    made_contiguous:
      self: *channels_last
      other: randn(n)
      memory_format: contiguous_format
    alias_in_some_runs:
      other: randn(n) if n < 4 else randn(n, dtype=float64)

- ops: [clone, contiguous, _to_copy]
  cases:
    transposed_to_contiguous:
      self: *transposed
      memory_format: contiguous_format
    channels_last_to_contiguous:
      self: *channels_last
      memory_format: contiguous_format
    to_channels_last_3d:
      self: randn(2, 2, n, m, k)
      memory_format: channels_last_3d

- ops: [_autocast_to_full_precision]
  args:
    self: choice(randn(shape, dtype=bfloat16), randn(shape))
    cpu_enabled: true

- ops: [_autocast_to_reduced_precision]
  args:
    cpu_enabled: true
    cuda_dtype: float16
    cpu_dtype: bfloat16

# Nothing grows, since the new elements would be uninitialised.
- ops: [resize]
  args:
    size: choice(shape[-1:] + shape[:-1], [numel(self) // 2], [0], shape)

- ops: [resize_as]
  args:
    the_template: choice(randn(shape[-1:], shape[:-1]), randn(numel(self) // 2), randn(shape))

- ops: [set_.default]
  constant_output: true # always empty

- ops: [set_.source_Tensor, set_data]
  args:
    source: choice(randn(shape[1:], 2), randn(shape))
    new_data: choice(randn(shape[1:], 2), randn(shape))

- ops: [set_data]
  undefined:
    layout=conj: &frees_self eager's fallback for a lazy bit on self uses memory that it has freed
    layout=neg: *frees_self
    layout.self=conj: *frees_self
    layout.self=neg: *frees_self

- ops: [set_.source_Tensor_storage_offset]
  args:
    source: randn(n * m * (k + 1) + 2)
    storage_offset: choice(2, 0)
    size: [n, m]
    stride: choice([m * k, k], [1, n], [])
  undefined:
    layout*=expanded: the sizes reach past the source, into uninitialised memory

- ops: [set_.source_Tensor, set_.source_Tensor_storage_offset]
  undefined:
    dtype.*: the source's bytes are read as self's dtype, and a wider one reads past them

- ops: [set_.source_Storage, set_.source_Storage_storage_offset]
  skip: takes a Storage, which no aten op returns, so no graph can compute one
