# Where another device's results may rightly differ from the CPU's, and the arguments that stay on
# the CPU. Results past the end of a list are compared by value.

# Decompositions.

# An eigenvector or a singular vector is defined only up to its sign or phase.
- ops: [linalg_eigh, _linalg_eigh]
  across_devices: [values, metadata]

- ops: [svd, linalg_svd, _linalg_svd]
  across_devices: [metadata, values, metadata]

# A general matrix's eigenvalues come in no set order.
- ops: [linalg_eig, linalg_eigvals, _linalg_eigvals]
  across_devices: metadata

# A column of Q and the matching row of R may both change sign.
- ops: [qr, linalg_qr, geqrf]
  if_present: true
  across_devices: metadata

# Rounding decides between pivots of equal size, and the factors follow from the pivots.
- ops: [linalg_lu, linalg_lu_factor, linalg_ldl_factor]
  across_devices: metadata

- ops: [linalg_lu_factor_ex, linalg_ldl_factor_ex, _lu_with_info]
  across_devices: [metadata, metadata, values]

- ops: [_linalg_det, _linalg_solve_ex]
  across_devices: [values, metadata, metadata]

- ops: [_linalg_slogdet]
  across_devices: [values, values, metadata, metadata]

# The matrix is unspecified where `info` reports a failure. The plain ops check its values.
- ops: [linalg_cholesky_ex, linalg_inv_ex]
  across_devices: [metadata, values]

# Ties.

# Any of several equal elements may supply the index.
- ops: [sort.default, kthvalue, median.dim, nanmedian.dim]
  across_devices: [values, metadata]

- ops: [argsort.default]
  across_devices: metadata

# With sorted=False, the order of the values is free too.
- ops: [topk]
  across_devices: metadata

# Any of several equally frequent values is a mode.
- ops: [mode]
  across_devices: metadata

# What a forward op saves for its own backend's gradient.

# In evaluation the CPU saves empty statistics. The reserve and the backend's index are cuDNN's.
- ops:
    - native_batch_norm
    - _batch_norm_impl_index
    - _batch_norm_no_update
    - _batch_norm_with_update
    - _native_batch_norm_legit
    - _native_batch_norm_legit_no_training
  across_devices: [values, nothing, nothing, nothing, nothing]

# For 16-bit inputs, CUDA saves float32 statistics and the CPU 16-bit ones.
- ops: [native_layer_norm]
  across_devices: [values, nothing, nothing]

# Each backend fills only the bookkeeping that its gradient reads in that mode.
- ops: [embedding_bag, _embedding_bag, _embedding_bag_forward_only]
  across_devices: [values, nothing, nothing, nothing]

# CUDA's buffer is empty.
- ops: [log_sigmoid_forward]
  across_devices: [values, nothing]

# Rounding.

# PyTorch's own tests give these more room on CUDA than srgen's usual tolerance, or skip them.
- ops:
    - conv3d
    - conv_transpose3d
    - linalg_tensorsolve
    - matmul
    - special_i1
    - special_zeta
    - special_*_polynomial_*
  rounds_apart: true

# CUDA adds these up in no set order: `torch.use_deterministic_algorithms` lists them, or the
# kernel that they call.
- ops:
    - _adaptive_avg_pool?d_backward
    - _ctc_loss_backward
    - _embedding_bag_backward
    - _embedding_bag_dense_backward
    - _upsample_bi*_aa_backward
    - adaptive_avg_pool3d_backward
    - adaptive_max_pool?d_backward
    - avg_pool3d_backward
    - bincount
    - cross_entropy_loss
    - cumsum
    - cumulative_trapezoid
    - fractional_max_pool?d_backward
    - gather_backward
    - grid_sampler_?d_backward
    - histc
    - index_add
    - index_reduce
    - index_select_backward
    - max_pool3d_with_indices_backward
    - nll_loss2d
    - nll_loss2d_forward
    - nll_loss_nd
    - put
    - reflection_pad?d_backward
    - replication_pad?d_backward
    - scatter.*reduce*
    - scatter_.*reduce*
    - scatter_add
    - scatter_reduce
    - upsample_*linear?d_backward
    - upsample_bicubic2d_backward
  uses_atomics: true

# Inputs that CUDA does not take.

- ops: [linalg_lstsq]
  cases:
    off_cpu:
      driver: '"gels"'

# The inverse of a real transform is defined only for a Hermitian input. On any other, cuFFT and the
# CPU ignore different parts.
- ops: [fft_irfft, fft_hfft]
  cases:
    off_cpu:
      self: fft_rfft(randn(shape), n if n else 6, dim)

- ops: ["fft_irfft[2n]", "fft_hfft[2n]"]
  cases:
    off_cpu:
      self: fft_rfftn(randn(shape), s if s else [4, 4, 4, 4, 4][:count], dim)

- ops: [_fft_c2r]
  cases:
    off_cpu:
      self: fft_rfftn(randn(n, m, k), None, dim)
      last_dim_size: "[n, m, k][dim[-1]]"

# Answers about the device itself.

- ops: [get_device, cudnn_is_acceptable, _fused_sdp_choice]
  if_present: true
  across_devices: metadata

# Each device has its own switch and its own dtype.
- ops: [_autocast_to_reduced_precision, _autocast_to_full_precision]
  across_devices: nothing

# Arguments that the host reads.

- ops: [_pack_padded_sequence]
  on_cpu: [lengths]

- ops:
    - _pack_padded_sequence_backward
    - _pad_packed_sequence
    - gru.data
    - lstm.data
    - rnn_relu.data
    - rnn_tanh.data
  on_cpu: [batch_sizes]

- ops: [tensor_split.tensor_indices_or_sections]
  on_cpu: [tensor_indices_or_sections]

- ops: [_reshape_from_tensor]
  on_cpu: [shape]

- ops: [randint_like.Tensor, randint_like.Tensor_generator]
  on_cpu: [high]

- ops:
    - _foreach_addcdiv.Tensor
    - _foreach_addcdiv_.Tensor
    - _foreach_addcmul.Tensor
    - _foreach_addcmul_.Tensor
  on_cpu: [scalars]

- ops: [_nested_from_padded]
  on_cpu: [cpu_nested_shape_example]

- ops:
    - _nested_compute_contiguous_strides_offsets
    - _nested_view_from_buffer
    - _nested_view_from_buffer_copy
  on_cpu: [nested_size, nested_strides, offsets]

# CPU code that is registered for every device, and would follow a device's pointers on the host.

- ops: [mkldnn_convolution, _nnpack_spatial_convolution]
  only_on: cpu

- ops: [_sobol_engine_*]
  on_cpu: [self, quasi, sobolstate, ltm]

- ops: [_grid_sampler_2d_cpu_fallback, _grid_sampler_2d_cpu_fallback_backward]
  on_cpu: [grad_output, input, grid]

- ops: [fbgemm_*]
  on_cpu: [input, weight, packed, packed_weight, col_offsets, bias, output]

- ops: [quantized_*_cell]
  on_cpu:
    [input, hx, w_ih, w_hh, b_ih, b_hh, packed_ih, packed_hh, col_offsets_ih, col_offsets_hh]

- ops: [choose_qparams_optimized, _rowwise_prune, _saturate_weight_to_fp16]
  on_cpu: [input, weight, mask]
