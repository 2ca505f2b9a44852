# Convolutions, their gradients, and the unfolding that the slow kernels are built on.

# Each list ends with the innermost dimension, and an op takes the last `rank` items of it.
- ops:
    - conv1d
    - conv2d
    - conv3d
    - conv_transpose?d
    - convolution
    - convolution_backward
    - _convolution
    - _convolution_mode
    - _convolution_double_backward
    - mkldnn_convolution
    - _nnpack_spatial_convolution
    - thnn_conv2d
    - _slow_conv2d_*
    - slow_conv*
  let:
    batch: [n]
    sides: "[2, m, k][-rank:]"
    kernel: choice([2, 2, 3][-rank:], [1] * rank)
    fan_in: choice(2, 1) # channels in each group; 1 is depthwise
    fan_out: 3
  args:
    input: &input randn(batch, groups * fan_in, sides)
    self: *input
    weight: >-
      randn([groups * fan_in, fan_out] if transposed else [groups * fan_out, fan_in], kernel)
    bias: randn(groups * fan_out)
    kernel_size: kernel
    stride: choice([1, 1, 2][-rank:], [1] * rank, [2, 3, 1][-rank:])
    padding: choice([0, 1, 2][-rank:], [0] * rank)
    dilation: choice([1, 1, 2][-rank:], [1] * rank)
    output_padding: choice([0, 0, 1][-rank:] if transposed else [0] * rank, [0] * rank)
    groups: choice(2, 1)

- ops: [conv1d, conv_transpose1d]
  let:
    rank: 1
    batch: &batch choice([n], [])

- ops: [conv2d, conv_transpose2d, slow_conv_dilated2d, slow_conv_transpose2d]
  let:
    rank: 2
    batch: *batch

- ops: [conv3d, conv_transpose3d, slow_conv_dilated3d, slow_conv_transpose3d]
  let:
    rank: 3
    batch: *batch

- ops: [thnn_conv2d, _slow_conv2d_forward, _slow_conv2d_backward, _nnpack_spatial_convolution]
  let:
    rank: 2

- ops: [slow_conv3d, slow_conv3d_forward]
  let:
    rank: 3

- ops:
    - convolution
    - convolution_backward
    - _convolution
    - _convolution_mode
    - _convolution_double_backward
    - mkldnn_convolution
  let:
    rank: choice(2, 1, 3)

# What an op does not take as an argument is set by its nature.
- ops:
    - conv1d
    - conv2d
    - conv3d
    - _convolution_mode
    - mkldnn_convolution
    - _nnpack_spatial_convolution
    - thnn_conv2d
    - _slow_conv2d_*
    - slow_conv3d*
    - slow_conv_dilated?d
  let:
    transposed: false

- ops: [conv_transpose?d, slow_conv_transpose?d]
  let:
    transposed: true

- ops: [thnn_conv2d, _slow_conv2d_*, slow_conv*, _nnpack_spatial_convolution]
  let:
    groups: 1

# An even kernel makes "same" pad unevenly. It allows no stride.
- ops: [conv1d.padding, conv2d.padding, conv3d.padding, _convolution_mode]
  args:
    padding: choice("same", "valid")
    stride: "[1] * rank if padding == 'same' else [1, 1, 2][-rank:]"

- ops: [convolution_backward]
  args:
    grad_output: >-
      randn(size(convolution(
        input, weight, None, stride, padding, dilation, transposed, output_padding, groups)))
    bias_sizes: [groups * fan_out]
    output_mask: &output_mask
      choice([True, True, True], [True, False, False], [False, True, False], [False, False, True])

- ops: [_convolution_double_backward]
  args:
    ggI: randn(size(self))
    ggW: randn(size(weight))
    ggb: randn(groups * fan_out)
    gO: >-
      randn(size(convolution(
        self, weight, None, stride, padding, dilation, transposed, output_padding, groups)))
    output_mask: *output_mask

- ops: [_slow_conv2d_backward]
  args:
    grad_output: randn(size(thnn_conv2d(self, weight, kernel_size, None, stride, padding)))
    output_mask: *output_mask

- ops: [convolution_overrideable, convolution_backward_overrideable]
  skip: a hook for backends outside PyTorch, which always throws "not implemented" on CPU

# The kernel fails until a call of _nnpack_available has initialised the library.
- ops: [_nnpack_spatial_convolution]
  let:
    batch: "[n] if _nnpack_available() else None"

- ops: [_nnpack_available]
  constant_output: true

# Time, batch, channels.
- ops: [conv_tbc, conv_tbc_backward]
  args:
    self: randn(k, n, m)
    input: randn(k, n, m)
    weight: randn(3, m, 2)
    bias: randn(2)
    pad: choice(1, 0, 2)

- ops: [conv_tbc_backward]
  args:
    self: randn(size(conv_tbc(input, weight, bias, pad)))

- ops: [im2col, col2im]
  let:
    batch: *batch
  args:
    self: randn(batch, 2, m, k)
    kernel_size: choice([2, 3], [1, 1])
    dilation: choice([1, 2], [1, 1])
    padding: choice([1, 2], [0, 0])
    stride: choice([2, 3], [1, 1])

- ops: [col2im]
  args:
    self: randn(size(im2col(zeros(batch + [2, m, k]), kernel_size, dilation, padding, stride)))
    output_size: [m, k]
