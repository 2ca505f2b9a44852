# Convolution, grid sampling and oneDNN ops whose results the runtime cannot hold.

- id: omitted-conv-result-throws
  cause: From the second run on, the runtime asks for the data pointer of an undefined result.
  where:
    - ops: [convolution_backward.default, _slow_conv2d_backward.output_mask]
      cases: ["arg.output_mask=*False*"]
      kinds: [error]
    - ops: [grid_sampler_2d_backward.default, grid_sampler_3d_backward.default]
      cases: ["arg.output_mask=False:True"]
      kinds: [error]
    - ops: [_convolution_double_backward.default]
      cases: [shape=empty_n, arg.ggI=None, arg.ggW=None]
      kinds: [error]
    - ops: [mkldnn_rnn_layer.default] # its workspace is undefined without autograd
      cases: ["*"]
      kinds: [error]

- id: mkldnn-result-throws
  cause: From the second run on, the runtime asks for the data pointer of a oneDNN result.
  ops:
    - _mkldnn_reshape.default
    - _mkldnn_transpose.default
    - mkldnn_adaptive_avg_pool2d.default
    - mkldnn_adaptive_avg_pool2d_backward.default
    - mkldnn_linear.default
    - mkldnn_linear_backward.default
    - mkldnn_linear_backward_input.default
    - mkldnn_max_pool2d.default
    - mkldnn_max_pool3d.default
    - mkldnn_reorder_conv2d_weight.default
    - mkldnn_reorder_conv3d_weight.default
    - to_mkldnn.default
  cases: ["*"]
  kinds: [error]

- id: mkldnn-result-crashes
  cause: The first run crashes on a node with a dense input and a oneDNN result.
  ops: [mkldnn_linear_backward.default, mkldnn_linear_backward_input.default, to_mkldnn.default]
  cases: ["*"]
  kinds: [crash]
