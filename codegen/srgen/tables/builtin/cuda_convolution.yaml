# cuDNN's convolutions and spatial transformer, and CUDA's depthwise convolutions.

# Each list ends with the innermost dimension, and an op takes the last `rank` items of it.
- ops:
    - cudnn_convolution
    - cudnn_convolution_add_relu
    - cudnn_convolution_relu
    - cudnn_convolution_transpose
    - _conv_depthwise2d
    - conv_depthwise3d
  only_on: cuda
  let:
    rank: choice(2, 3)
    kernel: choice([2, 2, 3][-rank:], [1] * rank)
    fan_in: choice(2, 1) # channels in each group
    fan_out: 3
  args:
    self: randn(n, groups * fan_in, [2, m, k][-rank:])
    weight: randn(groups * fan_out, fan_in, kernel)
    bias: randn(groups * fan_out)
    kernel_size: kernel
    stride: choice([1, 1, 2][-rank:], [1] * rank)
    padding: choice([0, 1, 2][-rank:], [0] * rank)
    dilation: choice([1, 1, 2][-rank:], [1] * rank)
    groups: choice(2, 1)
    deterministic: true

- ops: [cudnn_convolution_transpose]
  args:
    weight: randn(groups * fan_in, fan_out, kernel)
    output_padding: choice([0, 0, 1][-rank:], [0] * rank)

- ops: [cudnn_convolution.out, cudnn_convolution_add_relu]
  let:
    sizes: size(convolution(self, weight, None, stride, padding, dilation, False, [0], groups))

# It returns an empty buffer as it is, so it gets one of the result's size.
- ops: [cudnn_convolution.out]
  args:
    out: randn(sizes)

# cuDNN has fused engines for only some geometries, so the base case is a plain one.
- ops: [cudnn_convolution_relu, cudnn_convolution_add_relu]
  args:
    stride: choice([1] * rank, [1, 1, 2][-rank:])
    dilation: choice([1] * rank, [1, 1, 2][-rank:])
    padding: choice([1] * rank, [0] * rank)
    groups: choice(1, 2)
    z: randn(sizes)
    alpha: 0.5
  undefined: &no_broadcast
    broadcast.*: the kernel does not check its tensors' sizes, and reads past a smaller one

- ops: [_conv_depthwise2d, conv_depthwise3d]
  let:
    groups: choice(2, 1)
    fan_in: 1

- ops: [_conv_depthwise2d]
  let:
    rank: 2

- ops: [conv_depthwise3d]
  let:
    rank: 3

- ops: [cudnn_affine_grid_generator, cudnn_affine_grid_generator_backward]
  only_on: cuda
  args:
    theta: randn(N, 2, 3)
    grad: randn(N, H, W, 2)
    N: n
    C: 2
    H: m
    W: k

- ops: [cudnn_grid_sampler, cudnn_grid_sampler_backward]
  only_on: cuda
  args:
    self: randn(n, 2, m, k)
    grid: uniform(-1.2, 1.2, n, 4, m, 2) # partly outside the image
    grad_output: randn(n, 2, 4, m)
  undefined: *no_broadcast
