# Pooling: fixed, adaptive and fractional windows, their gradients, and unpooling.

- ops: [avg_pool1d, max_pool1d, max_pool1d_with_indices]
  let:
    batch: &batch choice([n], [])
  args:
    self: randn(batch, m, k)
    kernel_size: choice(3, 2)
    stride: choice(2, 1, 4, [])
    padding: choice(1, 0)

- ops: [avg_pool2d*, max_pool2d, max_pool2d_with_indices*]
  let: &planes
    batch: *batch
    channels: choice(2, 19) # past the vector width of the channels-last kernels
  args:
    self: randn(batch, channels, m, k)
    kernel_size: choice([2, 3], [3, 3], [2])
    stride: choice([2, 1], [1, 4], [])
    padding: choice([1, 1], [0, 1], [0, 0])

- ops: [avg_pool3d*, max_pool3d, max_pool3d_with_indices*]
  let: *planes
  args:
    self: randn(batch, channels, 3, m, k)
    kernel_size: choice([2, 2, 3], [3, 3, 3], [2])
    stride: choice([1, 2, 3], [2, 1, 1], [])
    padding: choice([0, 1, 1], [1, 0, 1], [0, 0, 0])

- ops: [max_pool1d, max_pool1d_with_indices]
  args:
    dilation: choice(2, 1)

- ops: [max_pool2d, max_pool2d_with_indices*]
  args:
    dilation: choice([1, 2], [1, 1])

- ops: [max_pool3d, max_pool3d_with_indices*]
  args:
    dilation: choice([1, 1, 2], [1, 1, 1])

- ops: [avg_pool2d_backward]
  args:
    grad_output: randn(size(avg_pool2d(self, kernel_size, stride, padding, ceil_mode)))

- ops: [avg_pool3d_backward]
  args:
    grad_output: randn(size(avg_pool3d(self, kernel_size, stride, padding, ceil_mode)))

- ops: [max_pool2d_with_indices_backward]
  args:
    indices: max_pool2d_with_indices(self, kernel_size, stride, padding, dilation, ceil_mode)[1]
    grad_output: randn(size(indices))

- ops: [max_pool3d_with_indices_backward]
  args:
    indices: max_pool3d_with_indices(self, kernel_size, stride, padding, dilation, ceil_mode)[1]
    grad_output: randn(size(indices))

# The windows do not overlap, since repeated indices would race.
- ops: [max_unpool2d]
  let: *planes
  args:
    indices: max_pool2d_with_indices(fixed(randn(batch, channels, m, k)), 2, ceil_mode=True)[1]
    self: randn(size(indices))
    output_size: choice([m, k], [m + 1, k + 2])

- ops: [max_unpool3d]
  let: *planes
  args:
    indices: max_pool3d_with_indices(fixed(randn(batch, channels, 3, m, k)), 2, ceil_mode=True)[1]
    self: randn(size(indices))
    output_size: choice([3, m, k], [4, m + 1, k + 2])
    stride: 2
    padding: 0

# An output of all ones has a fast path, and one larger than the input repeats elements.
- ops: [adaptive_avg_pool1d, adaptive_max_pool1d]
  let:
    batch: *batch
  args:
    self: randn(batch, m, k)
    output_size: choice(n + 1, 1, k, k + 2, 0)

- ops: [adaptive_avg_pool2d, _adaptive_avg_pool2d, adaptive_max_pool2d]
  let: *planes
  args:
    self: randn(batch, channels, m, k)
    output_size: &adaptive2d choice([2, n + 1], [1, 1], [m, k], [m + 2, 3], [0, 2])

- ops: [adaptive_avg_pool3d, _adaptive_avg_pool3d, adaptive_max_pool3d]
  let: *planes
  args:
    self: randn(batch, channels, 3, m, k)
    output_size: &adaptive3d choice([2, 3, n + 1], [1, 1, 1], [3, m, k], [4, m + 2, 3], [2, 0, 2])

- ops: [_adaptive_avg_pool2d_backward, adaptive_max_pool2d_backward]
  let:
    <<: *planes
    output_size: *adaptive2d
  args:
    self: randn(batch, channels, m, k)
    grad_output: randn(size(_adaptive_avg_pool2d(self, output_size)))
    indices: adaptive_max_pool2d(self, output_size)[1]
  cases:
    repeated_indices:
      indices: randint(0, m * k, size(grad_output))
    vectorized:
      channels: 19
      self: contiguous(randn(n, channels, m, k), memory_format=channels_last)

- ops: [_adaptive_avg_pool3d_backward, adaptive_avg_pool3d_backward, adaptive_max_pool3d_backward]
  let:
    <<: *planes
    output_size: *adaptive3d
  args:
    self: randn(batch, channels, 3, m, k)
    grad_output: randn(size(_adaptive_avg_pool3d(self, output_size)))
    indices: adaptive_max_pool3d(self, output_size)[1]
  cases:
    repeated_indices:
      indices: randint(0, 3 * m * k, size(grad_output))
    vectorized:
      channels: 19
      self: contiguous(randn(n, channels, 3, m, k), memory_format=channels_last_3d)

- ops: [fractional_max_pool2d*]
  let:
    batch: *batch
  args:
    self: randn(batch, 2, m + 1, k + 2)
    kernel_size: choice([2, 3], [1, 2])
    output_size: choice([m // 2 + 1, k // 2 + 1], [1, 1], [m, k])
    random_samples: uniform(0, 1, n, 2, 2)

- ops: [fractional_max_pool3d*]
  let:
    batch: *batch
  args:
    self: randn(batch, 2, 4, m + 1, k + 2)
    kernel_size: choice([2, 1, 2], [1, 2, 3])
    output_size: choice([2, m // 2 + 1, k // 2 + 1], [1, 1, 1])
    random_samples: uniform(0, 1, n, 2, 3)

- ops: [fractional_max_pool2d_backward]
  args:
    indices: fractional_max_pool2d(self, kernel_size, output_size, uniform(0, 1, n, 2, 2))[1]
    grad_output: randn(size(indices))

- ops: [fractional_max_pool3d_backward]
  args:
    indices: fractional_max_pool3d(self, kernel_size, output_size, uniform(0, 1, n, 2, 3))[1]
    grad_output: randn(size(indices))
  undefined:
    invalid.output_size=fewer_items: it takes its third size from whatever lies behind the two
