# Products with a wider result, or with packed, 8-bit or 2:4 sparse operands.

- ops: [mm.dtype, addmm.dtype]
  only_on: cuda
  args:
    self: randn(n, m, dtype=float16)
    mat1: randn(n, m, dtype=float16)
    mat2: randn(m, k, dtype=float16)
    out_dtype: float32

- ops: [addmm.dtype]
  args:
    self: randn(n, k, dtype=float16)

- ops: [bmm.dtype, baddbmm.dtype]
  only_on: cuda
  args:
    self: randn(2, n, m, dtype=float16)
    mat2: randn(2, m, k, dtype=float16)
    batch1: randn(2, n, m, dtype=float16)
    batch2: randn(2, m, k, dtype=float16)
    out_dtype: float32

- ops: [baddbmm.dtype]
  args:
    self: randn(2, n, k, dtype=float16)

# These do not resize their buffers.
- ops: [mm.dtype_out]
  args:
    out: full([n, k], 7, dtype=out_dtype)

- ops: [bmm.dtype_out]
  args:
    out: full([size(self, 0), n, k], 7, dtype=out_dtype)

- ops: [baddbmm.dtype_out]
  args:
    out: full([2, n, k], 7, dtype=out_dtype)

# A byte holds two weights. The tiles are 8 rows by up to 128 weights.
- ops: [_convert_weight_to_int4pack, _weight_int4pack_mm]
  only_on: cuda
  let:
    nibbles: randint(0, 256, 8 * k, 64 * m, dtype=uint8)

- ops: [_convert_weight_to_int4pack]
  args:
    self: nibbles
    innerKTiles: choice(2, 4, 8)

- ops: [_weight_int4pack_mm]
  let:
    tiles: choice(2, 4, 8)
  args:
    self: randn(n, 128 * m, dtype=bfloat16)
    mat2: fixed(_convert_weight_to_int4pack(nibbles, tiles))
    qGroupSize: choice(32, 64, 128)
    qScaleAndZeros: uniform(0.01, 0.1, 128 * m // qGroupSize, 8 * k, 2, dtype=bfloat16)

# n groups of 16 rows. The right operand is column-major, and strides are multiples of 16 bytes.
- ops: [_scaled_grouped_mm]
  only_on: cuda
  args:
    self: to(randn(16 * n, 16 * m), float8_e4m3fn)
    mat2: mT(to(randn(n, 16 * k, 16 * m), float8_e4m3fn))
    scale_a: uniform(0.5, 2, 16 * n)
    scale_b: uniform(0.5, 2, n, 16 * k)
    offs: fixed(arange(16, 16 * n + 1, 16, dtype=int32))
    bias: None
    scale_result: None
    out_dtype: bfloat16
  cases:
    equal_groups:
      self: to(randn(n, 16, 16 * m), float8_e4m3fn)
      scale_a: uniform(0.5, 2, n, 16)
      offs: None

# Two of every four values are zero.
- ops: [_cslt_compress, _cslt_sparse_mm]
  only_on: cuda
  let:
    pruned: randn(128 * n, 128, dtype=float16) * (arange(128, device=case_device) % 4 < 2)
  args:
    input: pruned
    compressed_A: fixed(_cslt_compress(pruned))
    dense_B: randn(128, 16 * k, dtype=float16)
    bias: choice(None, randn(128 * n, dtype=float16))
    alpha: None

- ops: [_cslt_compress]
  compare: metadata # the format is cuSPARSELt's own, and may have padding
