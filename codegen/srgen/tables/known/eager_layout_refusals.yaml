# Layouts that eager refuses, though it takes contiguous copies of the same values.

- id: packed-rnn-batch-sizes-stride
  cause: The recurrent ops read a packed sequence's batch sizes as if they were contiguous.
  owner: eager
  silent: false
  reproducer: |
    options = [ones(1, 1), ones(1, 1)], False, 1, 0.0, False, False
    sizes = stepped(torch.tensor([2, 1]))
    torch.rnn_tanh(ones(3, 1), sizes, ones(1, 2, 1), *options)  # raises: exceeds dimension size
  ops: [gru.data, lstm.data, rnn_relu.data, rnn_tanh.data]
  cases: ["layout*"]
  kinds: [layout_refusal]
  message: exceeds dimension size

- id: kron-views-a-strided-product
  cause: The op calls `view` on a product that has its inputs' order of dimensions.
  owner: eager
  reproducer: |
    torch.kron(ones(2, 3).t(), ones(2, 2))  # raises: view size is not compatible
  ops: [kron.default]
  cases: ["layout*"]
  kinds: [layout_refusal]
  silent: false
  message: &view view size is not compatible

- id: conv-tbc-views-its-inputs
  cause: The op and its backward op call `view` on their inputs, in place of `reshape`.
  owner: eager
  reproducer: |
    torch.conv_tbc(ones(2, 3, 4).permute(2, 1, 0), ones(1, 2, 1), ones(1))  # raises: view size
  ops: [conv_tbc.default, conv_tbc_backward.default]
  cases: ["layout*"]
  kinds: [layout_refusal]
  silent: false
  message: *view

- id: nll-loss2d-backward-refuses-its-own-gradient
  cause: The op makes a gradient with the input's strides, and then demands a contiguous one.
  owner: eager
  reproducer: |
    x, target = ones(1, 2, 2, 2).mT, torch.zeros(1, 2, 2).long()
    aten.nll_loss2d_backward(ones(()), x, target, None, 1, -100, ones(()))  # raises: must be contiguous
  ops: [nll_loss2d_backward.default]
  cases: ["layout*"]
  kinds: [layout_refusal]
  silent: false
  message: grad_input must be contiguous

- id: contiguous-inputs-required
  cause: These ops say that they take only some layouts.
  owner: eager
  by_design: true
  silent: false
  reproducer: |
    aten._pdist_forward(ones(3, 2).t())  # raises: requires contiguous input
  cases: ["layout*"]
  kinds: [layout_refusal]
  where:
    - ops:
        - _embedding_bag_backward.default
        - _embedding_bag_per_sample_weights_backward.default
        - _foreach_addcdiv.Tensor
        - _foreach_addcmul.Tensor
        - _pdist_backward.default
        - _pdist_forward.default
        - _weight_int4pack_mm_for_cpu.default
        - _weight_int8pack_mm.default
        - _weight_norm_differentiable_backward.default
        - _weight_norm_interface_backward.default
        - quantized::embedding_4bit
        - quantized::embedding_bag_*_rowwise_offsets
        - quantized::embedding_bag_4bit
        - quantized::embedding_bag_byte
        - quantized::embedding_byte
        - quantized::int4mm_packed_weight_cpu
      message: contiguous
    - {ops: [native_group_norm.default], message: contiguous, torch: "<2.14"}
    - {ops: [_grouped_mm.default], message: strides|must have stride}
    - ops: [quantize_per_channel.default]
      message: only for axis = 0 or 1
      example: layout.self=channels_last_slice,arg.axis=2
    - {ops: [instance_norm.default], message: a single memory location}
    # These show only beside another argument.
    - ops: [_scaled_mm.default, _scaled_mm_v2.default]
      message: should be contiguous|scale_.\.stride
      intermittent: true
    - ops: [_unsafe_view.default, view.default, view_as.default]
      message: *view
      intermittent: true
    - ops: [contiguous.default]
      cases: [arg.memory_format=preserve_format]
      message: preserve memory format is unsupported
      intermittent: true

- id: lazy-bits-on-several-written-tensors
  cause: The fallback for a neg or conj bit serves neither a written list nor two written tensors.
  owner: eager
  by_design: true
  silent: false
  reproducer: |
    torch._foreach_zero_([ones(2)._neg_view()])  # raises: mutable TensorLists
  cases: ["layout*=neg", "layout*=conj"]
  kinds: [layout_refusal]
  message: mutable TensorLists|more than one mutable|is_same\(returned_output\)|but got None
  ops:
    - _amp_foreach_non_finite_check_and_unscale_.default
    - _batch_norm_with_update.default
    - _foreach_zero_.default
    - _fused_adagrad_
    - _fused_adam_
    - _fused_adamw_
    - _fused_moving_avg_obs_fq_helper.default
    - _fused_sgd_
    - _native_batch_norm_legit.default
    - fused_moving_avg_obs_fake_quant.default
    - rrelu_with_noise.default

- id: flattening-by-view
  cause: These ops flatten an input with `view`, in place of `reshape`.
  owner: eager
  reproducer:
    - |
      torch.take_along_dim(ones(2, 3).t(), torch.tensor([0]))  # raises: view size
    - |
      ones(2, 3, 2, 2).transpose(0, 1).matrix_exp()  # raises: view size
  ops: [linalg_matrix_exp.default, matrix_exp.default, take_along_dim.default]
  cases: ["layout*"]
  kinds: [layout_refusal]
  silent: false
  message: *view
  intermittent: true # it takes a pair of terms

- id: max-pool3d-refuses-channels-last
  cause: A channels-last input is refused if it has no batch, or more positions than its integer dtype can count.
  owner: eager
  reproducer:
    - |
      aten.max_pool3d(ones(2, 3, 5, 7).permute(0, 3, 1, 2), [1] * 3)  # raises: Unsupported memory format
    - |
      x = ones(1, 2, 3, 7, 11).char().contiguous(memory_format=torch.channels_last_3d)
      aten.max_pool3d(x, [1] * 3)  # raises: numeric_limits
  ops: [max_pool3d.default, max_pool3d_with_indices.default, max_pool3d_with_indices_backward.default]
  cases: ["layout*=channels_last*"]
  kinds: [layout_refusal]
  silent: false
  message: Unsupported memory format|numeric_limits<integer_t>
  intermittent: true # it takes a pair of terms

- id: scatter-refuses-an-expanded-int32-index
  cause: The fast path for an expanded index reads it as int64, though the op takes int32.
  owner: eager
  reproducer: |
    index = torch.zeros(7, 1).int().expand(7, 17)
    ones(5, 17).scatter_add(0, index, ones(7, 17))  # raises: expected scalar type Long
  ops: [gather.default, gather_backward.default, scatter_add.default, scatter_reduce.two]
  cases: [index=int32]
  kinds: [layout_refusal]
  silent: false
  message: expected scalar type Long but found Int
  intermittent: true # it takes a pair of terms

- id: dilated-convolution-needs-a-batch-for-channels-last
  cause: For a channels-last weight, the op asks for that format of an input that has no batch.
  owner: eager
  silent: false
  reproducer: |
    weight = ones(2, 2, 2, 2).contiguous(memory_format=torch.channels_last)
    aten.slow_conv_dilated2d(ones(2, 3, 3), weight, [2, 2])  # raises: required rank 4
  ops: [slow_conv_dilated2d.default]
  cases: ["layout*=channels_last*,arg.batch=empty"]
  kinds: [layout_refusal]
  message: required rank 4 tensor
  intermittent: true # it takes a pair of terms
