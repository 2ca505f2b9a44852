# Meta kernels that foretell other strides than the CPU's result has.

- id: meta-drops-channels-last
  cause: For a channels-last input the CPU kernel keeps that format, and the C++ meta kernel does not.
  owner: eager
  reproducer: |
    x = ones(1, 2, 2, 2).contiguous(memory_format=torch.channels_last)
    real, foretold = (torch.native_channel_shuffle(one, 2) for one in (x, x.to("meta")))
    assert real.stride() == foretold.stride(), "other strides"  # raises: other strides
  ops:
    - native_channel_shuffle.default
    - pixel_shuffle.default
    - pixel_unshuffle.default
    - reflection_pad3d.default
    - reflection_pad3d_backward.default
    - replication_pad2d.default
    - replication_pad3d.default
    - slow_conv_transpose2d.default
  trigger: strided_input
  kinds: [meta_strides]
  cure: contiguous
  where:
    - {}
    - {ops: [pad.default], cases: ["arg.mode=re*"], intermittent: true}
    - {ops: [_pad_enum.default], cases: [arg.mode=0, arg.mode=1], intermittent: true}

- id: composite-takes-another-path-on-meta
  cause: The op is built of other ops on meta than on the CPU, and those lay their result out otherwise.
  owner: eager
  reproducer: |
    x = torch.zeros(2, 3).long().t()
    real, foretold = (torch.nn.functional.one_hot(one, 2) for one in (x, x.to("meta")))
    assert real.stride() == foretold.stride(), "other strides"  # raises: other strides
  ops: [masked_select_backward.default, max_pool1d.default, one_hot.default]
  trigger: strided_input
  kinds: [meta_strides]
  cure: contiguous
  where: [{}, {ops: [addr.default], cases: [arg.beta=0], intermittent: true}]

- id: python-meta-lays-out-otherwise
  cause: The Python meta kernel, or the decomposition that stands for it, follows another input's strides or none.
  owner: eager
  reproducer: |
    x, y = ones(4, 3).t(), ones(3, 4)
    real, foretold = torch.copysign(x, y), torch.copysign(x.to("meta"), y.to("meta"))
    assert real.stride() == foretold.stride(), "other strides"  # raises: other strides
  ops:
    [
      _batch_norm_impl_index.default, _batch_norm_impl_index_backward.default,
      _batch_norm_with_update.default, _convolution_double_backward.default,
      _convolution_mode.default, _foreach_abs.default, _functional_assert_async.msg,
      _functional_sym_constrain_range.default, _functional_sym_constrain_range_for_size.default,
      _log_softmax_backward_data.default, _native_batch_norm_legit.default,
      _native_batch_norm_legit.no_stats, _native_batch_norm_legit_no_training.default,
      _reshape_alias.default, _standard_gamma.default, _transformer_encoder_layer_fwd.default,
      _upsample_lanczos2d_aa_backward.default, _weight_norm_interface.default, absolute.default,
      as_strided_scatter.default, batch_norm.default, batch_norm_backward.default,
      channel_shuffle.default, conv1d.default, conv1d.padding, conv2d.default, conv2d.padding,
      conv3d.default, conv3d.padding, conv_transpose1d.default, conv_transpose2d.input,
      conv_transpose3d.input, convolution.default, copysign.Tensor, div.Tensor_mode,
      elu_backward.default, fft_fftshift.default, fft_hfft.default, fft_ifftshift.default,
      fft_irfft.default, glu_backward.default, group_norm.default, hardshrink.default,
      hardsigmoid_backward.default, hardswish_backward.default, hardtanh_backward.default,
      huber_loss_backward.default, index_fill.int_Scalar, index_fill.int_Tensor, isin.Tensor_Scalar,
      isin.Tensor_Tensor, isinf.default, lcm.default, log_sigmoid.default,
      log_sigmoid_forward.default, logaddexp.default, logaddexp2.default, logit_backward.default,
      masked_select_backward.default, max_pool1d.default, max_unpool2d.default,
      mse_loss_backward.default, native_batch_norm.default, native_batch_norm_backward.default,
      native_channel_shuffle.default, native_dropout_backward.default,
      native_group_norm_backward.default, native_layer_norm_backward.default, normal.Tensor_Tensor,
      normal.float_Tensor, one_hot.default, pixel_shuffle.default, poisson.default, polar.default,
      pow.Scalar, reflection_pad2d.default, reflection_pad2d_backward.default,
      reflection_pad3d.default, reflection_pad3d_backward.default, replication_pad2d.default,
      replication_pad2d_backward.default, replication_pad3d.default,
      replication_pad3d_backward.default, rrelu.default, rrelu_with_noise.default,
      rrelu_with_noise_backward.default, slow_conv_transpose2d.default, softplus_backward.default,
      softshrink.default, special_xlog1py.default, xlogy.Tensor,
    ]
  devices: [meta]
  trigger: strided_input
  kinds: [meta_strides]
  cure: contiguous

- id: python-meta-has-another-order
  cause: Even for a contiguous input, one of the meta kernel and the CPU's gives a column-major result.
  owner: eager
  reproducer: |
    x = ones(3, 3)
    real, foretold = (torch.linalg.eig(one)[1] for one in (x, x.to("meta")))
    assert real.stride() == foretold.stride(), "other strides"  # raises: other strides
  ops: [_linalg_svd.default, linalg_eig.default, nonzero_static.default]
  devices: [meta]
  cases: [base, "layout*"]
  kinds: [meta_strides]

- id: python-meta-result-of-another-type
  cause: The Python meta kernel gives floats for a quantized result, and a tensor for an absent one.
  owner: eager
  silent: true
  reproducer: |
    result = torch.quantize_per_tensor(ones(2, device="meta"), 1.0, 0, torch.quint8)
    assert result.dtype == torch.quint8, result.dtype  # raises: float32
  ops: [mkldnn_rnn_layer.default, quantize_per_tensor.default, quantize_per_tensor.tensor_qparams]
  devices: [meta]
  cases: [base, "layout*"]
  kinds: [meta_mismatch]

- id: byte-prepack-meta-keeps-the-dtype
  cause: The meta kernel gives the packed bytes the dtype of the weights.
  owner: eager
  reproducer: |
    packed = torch.ops.quantized.embedding_bag_byte_prepack(ones(1, 4, device="meta"))
    assert packed.dtype == torch.uint8, packed.dtype  # raises: float32
  ops: [quantized::embedding_bag_byte_prepack]
  cases: ["*"]
  kinds: [meta_mismatch]
  message: expected uint8
