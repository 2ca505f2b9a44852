# Ops that make a tensor from sizes and numbers.

- ops: [empty, empty_like, new_empty, _make_dep_token]
  compare: metadata

- ops: [empty_strided, new_empty_strided]
  compare: metadata
  args:
    size: [n, m]
    stride: choice([1, n], [m, 1], [2 * m + 1, 2], [0, 1])

- ops: [zero, zeros, zeros_like, new_zeros, _efficientzerotensor, ones, ones_like, new_ones]
  constant_output: true

- ops: [new_empty, new_full, new_ones, new_zeros]
  args:
    size: [k, n] # unlike self's

- ops: [_new_zeros_with_same_feature_meta]
  constant_output: true
  args:
    other: randn(k, n)
    self_num_batch_dims: choice(1, 0, 2)

# The value changes between runs, so a kernel cannot keep the last result.
- ops: [full, full_like, new_full]
  args:
    fill_value: choice(k / 2, k, True)

- ops: [scalar_tensor]
  args:
    s: choice(k / 2, k, True)

- ops: [eye]
  args:
    n: n
    m: m

- ops: [arange, range]
  args:
    start: -n
    end: m * k
    step: choice(2, 0.3)
  cases:
    descending:
      start: k
      end: -m
      step: -2

- ops: [linspace, logspace]
  args:
    start: -1.25
    end: 2
    steps: choice(m * k, 0, 1, 2)

- ops: [linspace, logspace]
  args:
    start: randn()
    end: randn()

- ops: [logspace]
  args:
    base: 3.0

- ops: [from_file]
  args:
    filename: '"/proc/self/exe"' # the one file that is sure to exist
    shared: fixed(False) # a shared mapping opens it for writing
    size: m * k
    dtype: uint8
  undefined:
    arg.dtype=bool: the file has bytes other than 0 and 1
