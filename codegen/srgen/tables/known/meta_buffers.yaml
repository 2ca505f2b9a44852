# Where the meta device treats an out= buffer otherwise than the CPU.

- id: python-meta-checks-out-otherwise
  cause: The meta kernels written in Python check a buffer by other rules than the CPU's kernels.
  owner: eager
  explanation: >-
    Most of them take any dtype to which the result can be cast, where the CPU wants the same one.
    They are asked only where Python hosts the tests, so a run need not show this.
  reproducer: |
    x, out = torch.ones(2, 3), torch.empty(3, dtype=torch.float64)
    assert_refuses(lambda: torch.amax(x, 0, out=out))
    assert_refuses(lambda: torch.amax(x.to("meta"), 0, out=out.to("meta")))  # raises: accepted
  intermittent: true
  kinds: [out_refusal]
  devices: [meta]
  message: meta( in Python)? (accepts|refuses)
  where:
    - ops: [
        _addmm_activation.out, _log_softmax_backward_data.out, _softmax.out, amax.out, amin.out,
        avg_pool3d.out, bitwise_not.out, clamp.out, clamp_max.out, clamp_min.out, col2im.out,
        elu.out, gelu.out, hardshrink.out, hardsigmoid.out, hardswish.out, hardtanh.out,
        heaviside.out, histc.out, im2col.out, index_add.out, index_copy.out, index_select.out,
        leaky_relu.out, lerp.Tensor_out, linalg_cross.out, linalg_ldl_solve.out,
        linalg_lu_solve.out, log_sigmoid.out, max_unpool2d.out, max_unpool3d.out, mish.out,
        multi_margin_loss.out, multilabel_margin_loss.out, nan_to_num.out, neg.out, nll_loss2d.out,
        ormqr.out, reflection_pad1d.out, reflection_pad2d.out, reflection_pad3d.out, renorm.out,
        replication_pad1d.out, replication_pad2d.out, replication_pad3d.out, round.decimals_out,
        round.out, rrelu_with_noise.out, scatter_reduce.two_out, soft_margin_loss.out, softplus.out,
        softshrink.out, take.out, tril.out, triu.out, upsample_bicubic2d.out,
        upsample_bilinear2d.out, upsample_linear1d.out, upsample_trilinear3d.out,
      ]
      cases: [dtype.out=float64]
    - ops: [_fft_c2c.out]
      cases: [dtype.out=float32]
    - ops: [
        _fft_c2r.out, angle.out, bernoulli.out, normal.Tensor_Tensor_out, normal.float_Tensor_out,
      ]
      cases: [dtype.out=int64]
    - ops: [_int_mm.out]
      cases: [buffer.out=larger, buffer.out=reshaped, buffer.out=smaller, dtype.out=float64]
    - ops: [_linalg_eigh.eigenvalues]
      cases: [dtype.eigenvalues=float64, dtype.eigenvectors=float64]
    - ops: [_linalg_slogdet.sign]
      cases: [dtype.LU=float64, dtype.logabsdet=float64, dtype.pivots=float64, dtype.sign=float64]
    - ops: [_linalg_solve_ex.result]
      cases: [dtype.LU=float64, dtype.info=float64, dtype.pivots=float64, dtype.result=float64]
    - ops: [
        _softmax_backward_data.out, adaptive_max_pool2d_backward.grad_input,
        adaptive_max_pool3d_backward.grad_input, avg_pool3d_backward.grad_input,
        glu_backward.grad_input, log_sigmoid_backward.grad_input,
        max_pool2d_with_indices_backward.grad_input, max_pool3d_with_indices_backward.grad_input,
        nll_loss2d_backward.grad_input, nll_loss_backward.grad_input,
        reflection_pad1d_backward.grad_input, reflection_pad2d_backward.grad_input,
        reflection_pad3d_backward.grad_input, replication_pad1d_backward.grad_input,
        replication_pad2d_backward.grad_input, replication_pad3d_backward.grad_input,
      ]
      cases: [dtype.grad_input=float64]
    - ops: [
        adaptive_max_pool2d.out, adaptive_max_pool3d.out, max_pool2d_with_indices.out,
        max_pool3d_with_indices.out,
      ]
      cases: [dtype.indices=float64, dtype.indices=int32, dtype.out=float64]
    - ops: [
        all.all_out, all.out, any.all_out, any.dims_out, any.out, bucketize.Tensor_out,
        isin.Tensor_Scalar_out, isin.Tensor_Tensor_out, multinomial.out, nonzero_static.out,
        searchsorted.Scalar_out, searchsorted.Tensor_out,
      ]
      cases: [dtype.out=float64, dtype.out=int32]
    - ops: [aminmax.out]
      cases: [dtype.max=float64, dtype.min=float64]
    - ops: [binary_cross_entropy.out]
      cases: [buffer.out=reshaped, buffer.out=smaller, dtype.out=float64]
    - ops: [binary_cross_entropy_backward.grad_input]
      cases: [buffer.grad_input=reshaped, buffer.grad_input=smaller, dtype.grad_input=float64]
    - ops: [complex.out, conj_physical.out, fft_ihfft.out]
      cases: [dtype.out=complex128]
    - ops: [frexp.Tensor_out]
      cases: [dtype.exponent=float64, dtype.mantissa=float64]
    - ops: [huber_loss_backward.out]
      cases: [dtype.grad_input=float64, dtype.grad_input=int64]
    - ops: [
        kthvalue.values, median.dim_values, nanmedian.dim_values, sort.values, sort.values_stable,
      ]
      cases: [dtype.indices=float64, dtype.indices=int32, dtype.values=float64]
    - ops: [linalg_ldl_factor_ex.out]
      cases: [dtype.LD=float64, dtype.info=float64, dtype.pivots=float64]
    - ops: [linalg_lu.out, lu_unpack.out]
      cases: [dtype.L=float64, dtype.P=float64, dtype.U=float64]
    - ops: [linalg_lu_factor_ex.out]
      cases: [dtype.LU=float64, dtype.info=float64, dtype.pivots=float64]
    - ops: [linalg_qr.out]
      cases: [dtype.Q=float64, dtype.R=float64]
    - ops: [linalg_solve_triangular.out]
      cases: [dtype.out=float64, dtype.out=int64]
    - ops: [log_sigmoid_forward.output]
      cases: [dtype.buffer=float64, dtype.output=float64]
    - ops: [multilabel_margin_loss_forward.output]
      cases: [dtype.is_target=float64, dtype.output=float64]
    - ops: [native_batch_norm.out]
      cases: [dtype.out=float64, dtype.save_invstd=float64, dtype.save_mean=float64]
    - ops: [nll_loss2d_forward.output, nll_loss_forward.output]
      cases: [dtype.output=float64, dtype.total_weight=float64]
    - ops: [normal.Tensor_float_out]
      cases: [buffer.out=reshaped, buffer.out=smaller, dtype.out=int64]
    - ops: [smooth_l1_loss_backward.grad_input]
      cases: [dtype.grad_input=int64]

- id: meta-leaves-out-dtype-unchecked
  cause: The check of the buffer's dtype stands in the CPU's kernel alone, so meta accepts any.
  owner: eager
  explanation: >-
    That holds for the C++ meta kernels of `norm`, `mean` and `pow` of a scalar base.
  reproducer: |
    torch._meta_registrations._meta_lib_dont_use_me_use_register_meta._destroy()  # back to C++
    x, out = torch.ones(3), torch.empty(3, dtype=torch.int64)
    assert_refuses(lambda: torch.pow(2.0, x, out=out))
    assert_refuses(lambda: torch.pow(2.0, x.to("meta"), out=out.to("meta")))  # raises: accepted
  kinds: [out_refusal]
  devices: [meta]
  where:
    - ops: [frobenius_norm.out, norm.dtype_out, norm.out]
      cases: [dtype.out=float64, dtype.out=int64]
    - ops: [mean.out, pow.Scalar_out]
      cases: [dtype.out=int64]

- id: decomposition-fills-a-promoted-copy
  cause: The meta kernel promotes the buffer along with the inputs, and so resizes a copy of it.
  owner: eager
  reproducer: |
    x, out = torch.ones(3, device="meta").half(), torch.empty(0, device="meta").half()
    aten.huber_loss_backward.out(x[0], x, x, 1, 1.0, grad_input=out)
    assert out.shape == x.shape, out.shape  # raises: [0]
  devices: [meta]
  ops: [huber_loss_backward.out, smooth_l1_loss_backward.grad_input]
  cases: ["dtype*=*"]
  except: [
    dtype=float64, "dtype=*int*", "dtype=complex*", "dtype.grad_output=float*",
    dtype.grad_output=int64, dtype.self=float64, dtype.self=complex64, dtype.target=float16,
    dtype.target=int64,
  ]
  kinds: [out_shape]
  message: shape is \[0\]
