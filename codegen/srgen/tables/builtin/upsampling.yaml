# Resampling: interpolation, grid sampling, and the pixel and channel shuffles.

# Scales are counted in halves so that sizes stay integers. An odd side times 1.5 is rounded down,
# so a kernel that ignores the scale and divides the sizes gets another result.
- ops: [upsample_*1d*, _upsample_*1d*]
  let:
    halves: choice(3, 4, 2, 1)
    source: [n, m, k]
    target: [k * halves // 2]
    factors: [halves / 2]
  args:
    scales: factors[0]

- ops: [upsample_*2d*, _upsample_*2d*]
  let:
    halves: choice([3, 5], [4, 4], [2, 2], [1, 1], [1, 3])
    channels: choice(2, 3, 19) # the channels-last kernels are chosen by this count
    source: [n, channels, m, k]
    target: "[m * halves[0] // 2, k * halves[1] // 2]"
    factors: "[halves[0] / 2, halves[1] / 2]"
  args:
    scales_h: factors[0]
    scales_w: factors[1]

- ops: [upsample_*3d*, _upsample_*3d*]
  let:
    halves: choice([5, 1, 3], [4, 4, 4], [2, 2, 2], [1, 3, 1])
    channels: choice(2, 5)
    source: [n, channels, 2, m, k]
    target: "[halves[0], m * halves[1] // 2, k * halves[2] // 2]"
    factors: "[halves[0] / 2, halves[1] / 2, halves[2] / 2]"
  args:
    scales_d: factors[0]
    scales_h: factors[1]
    scales_w: factors[2]

- ops: [upsample_*, _upsample_*]
  args:
    self: randn(source)
    input: randn(source)
    output_size: target
    input_size: source
    grad_output: randn(source[:2], target)
    scale_factors: factors if output_size == None else None

- ops: [_upsample_*_aa, _upsample_*_aa_backward]
  undefined:
    arg.scales_?=*.*: the scale contradicts output_size, which puts windows outside the input

# Some points lie outside [-1, 1], where the padding mode decides.
- ops: [grid_sampler, grid_sampler_2d*, _grid_sampler_2d_cpu_fallback*]
  args:
    input: randn(n, 2, m, k)
    grid: randn(n, 3, m + 1, 2)
    grad_output: randn(n, 2, 3, m + 1)
    interpolation_mode: choice(0, 1, 2) # bilinear, nearest, bicubic
    padding_mode: &padding_mode choice(0, 1, 2) # zeros, border, reflection

- ops: [grid_sampler]
  cases:
    volume: &volume
      input: randn(n, 2, 3, m, k)
      grid: randn(n, 2, 3, m + 1, 3)

- ops: [grid_sampler_3d*]
  args:
    <<: *volume
    grad_output: randn(n, 2, 2, 3, m + 1)
    interpolation_mode: choice(0, 1)
    padding_mode: *padding_mode

- ops: [grid_sampler_2d_backward, grid_sampler_3d_backward]
  args:
    output_mask: choice([True, True], [False, True])

- ops: [affine_grid_generator*]
  let:
    sides: choice([m, k], [2, m, k])
  args:
    theta: randn(n, len(sides), len(sides) + 1)
    size: "[n, 2] + sides"
    grad: randn(n, sides, len(sides))

- ops: [pixel_shuffle]
  let:
    batch: &batch choice([n], [], [2, n])
  args:
    self: randn(batch, 2 * upscale_factor ** 2, m, k)
    upscale_factor: choice(2, 3, 1)

- ops: [pixel_unshuffle]
  let:
    batch: *batch
  args:
    self: randn(batch, 2, m * downscale_factor, k * downscale_factor)
    downscale_factor: choice(2, 3, 1)

- ops: [channel_shuffle, native_channel_shuffle]
  let:
    sides: choice([2, k], [k], [2, 2, k])
  args:
    self: randn(n, groups * m, sides)
    groups: choice(2, 3, 1)

- ops: [meshgrid]
  args:
    tensors: [randn(n), randn(m), randn(k)]
    indexing: choice("xy", "ij")
  cases:
    with_scalar:
      tensors: [randn(n), randn()]
