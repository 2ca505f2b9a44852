# Faults of eager's out= forms that show only with some buffer other than a fresh, empty one.

- id: out-assumed-contiguous
  cause: The kernel writes through the buffer's pointer as if the buffer were contiguous.
  owner: eager
  explanation: >-
    The softmax kernels do so, as do most 3-d poolings, `im2col`, `col2im`, `narrow_copy` and the
    transposed convolutions. The elements land in the wrong places, some of them outside the view.
  reproducer:
    - |
      x, out = torch.arange(6.0).view(2, 3), torch.zeros(2, 6)[:, ::2]
      torch._softmax(x, 1, False, out=out)
      assert_close(out, x.softmax(1))  # raises: not close
    - |
      x, out = torch.arange(6.0).view(2, 3), torch.zeros(3, 2).t()
      assert_close(torch.narrow_copy(x, 0, 0, 2, out=out), x)  # raises: not close
  trigger: strided_buffer
  cure: fresh_buffers
  kinds: [out_values, out_gaps]
  ops: [
    _convert_indices_from_coo_to_csr.out, _log_softmax.out, _log_softmax_backward_data.out,
    _softmax.out, _softmax_backward_data.out, adaptive_avg_pool3d.out, adaptive_max_pool3d.out,
    adaptive_max_pool3d_backward.grad_input, avg_pool3d.out, avg_pool3d_backward.grad_input,
    col2im.out, fractional_max_pool2d.output, fractional_max_pool2d_backward.grad_input,
    fractional_max_pool3d.output, fractional_max_pool3d_backward.grad_input, im2col.out,
    narrow_copy.out, slow_conv_transpose2d.out, slow_conv_transpose3d.out,
    upsample_bicubic2d_backward.grad_input,
  ]

- id: out-given-new-strides
  cause: The kernel resizes a buffer that has the right shape, and so replaces its strides.
  owner: eager
  explanation: >-
    The buffer itself then reads right, but the tensor that it was a view of holds the result in the
    wrong places. The 2-d and 3-d paddings do so, and some poolings and convolutions.
  reproducer: |
    x, whole = torch.arange(4.0).view(1, 1, 2, 2), torch.zeros(1, 1, 4, 8)
    torch.ops.aten.reflection_pad2d.out(x, [1, 1, 1, 1], out=whole[..., ::2])
    assert not whole[..., 1::2].any(), "wrote between"  # raises: wrote between
  trigger: strided_buffer
  cure: fresh_buffers
  kinds: [out_strides]
  where:
    - ops: [
        _slow_conv2d_forward.output, adaptive_avg_pool2d.out, max_pool3d_with_indices.out,
        max_pool3d_with_indices_backward.grad_input, max_unpool2d.out, reflection_pad2d.out,
        reflection_pad2d_backward.grad_input, reflection_pad3d.out,
        reflection_pad3d_backward.grad_input, replication_pad2d.out,
        replication_pad2d_backward.grad_input, replication_pad3d.out,
        replication_pad3d_backward.grad_input, thnn_conv2d.out,
      ]
    - ops: [log_sigmoid_forward.output]
      trigger: strided_buffer(buffer)

- id: out-may-overlap-itself
  cause: The out= form does not refuse a buffer whose elements share memory, as pointwise ops do.
  owner: eager
  explanation: >-
    Most reductions accept an expanded buffer, and reduce over its expanded dimension too.
  reproducer: |
    x, out = torch.arange(6.0).view(2, 3), torch.zeros(1).expand(3)
    assert_close(torch.sum(x, 0, out=out), x.sum(0))  # raises: not close
  devices: any
  trigger: expanded_buffer
  cure: fresh_buffers
  kinds: [out_values]
  where:
    - ops: [
        amax.out, amin.out, argmax.out, argmin.out, bmm.out, cummax.out, cummin.out, eye.m_out,
        eye.out, frobenius_norm.out, hash_tensor.out, histc.out, linalg_matrix_power.out,
        linalg_vecdot.out, linalg_vector_norm.out, matrix_power.out, mv.out, nansum.out,
        nll_loss_backward.grad_input, norm.dtype_out, norm.out, prod.int_out, std.correction_out,
        std.out, sum.IntList_out, threshold.out, threshold_backward.grad_input, tril.out, triu.out,
        var.correction_out, var.out,
      ]
    - ops: [
        _batch_norm_with_update.out, _native_batch_norm_legit.no_stats_out,
        _native_batch_norm_legit.out, histogram.bin_ct_out, histogram.bins_tensor_out,
        linalg_lu.out, lu_unpack.out, native_batch_norm.out,
      ]
      trigger: expanded_buffer(save_mean, save_invstd, hist, L, U)
    - ops: [
        all.dims_out, all.out, any.dims_out, any.out, linalg_matrix_rank.atol_rtol_float_out,
        linalg_matrix_rank.atol_rtol_tensor_out, linalg_matrix_rank.out,
        linalg_matrix_rank.out_tol_tensor,
      ]
      intermittent: true # all of the result's elements may be equal
    - ops: [linalg_lstsq.out]
      trigger: expanded_buffer(residuals)
      intermittent: true # there are residuals only at full rank

- id: out-may-be-an-input
  cause: The out= form accepts an input as its buffer, and overwrites it before it has read it.
  owner: eager
  explanation: >-
    Matrix products, solvers, `normal` and some backward ops neither refuse that nor make a copy.
  reproducer:
    - |
      x = torch.arange(8.0).view(2, 2, 2)
      y, expected = x.clone(), x @ x
      assert_close(torch.bmm(x, y, out=y), expected)  # raises: not close
    - |
      x = torch.ones(512, 512)
      assert_close(torch.mm(x, x.clone(), out=x), torch.full_like(x, 512))  # raises: not close
    - |
      mean = torch.full((3,), 100.0)
      torch.normal(mean, 0.0, out=mean)
      assert_close(mean, torch.full((3,), 100.0))  # raises: not close
  devices: any
  cure: fresh_buffers
  kinds: [out_values]
  where:
    - ops: [
        _batch_norm_with_update.out, _native_batch_norm_legit.no_stats_out,
        _native_batch_norm_legit.out, native_batch_norm.out,
      ]
      trigger: input_as_buffer(weight, bias, running_mean, running_var)
    - ops: [_addmm_activation.out, addmm.out, addmv.out, baddbmm.out, mv.out]
      trigger: input_as_buffer(mat1, mat2, vec, batch1, batch2)
    - ops: [
        binary_cross_entropy.out, binary_cross_entropy_backward.grad_input, linalg_ldl_solve.out,
        linalg_lu_solve.out, lu_solve.out,
      ]
      trigger: input_as_buffer(weight, LD, LU, LU_data)
    - ops: [
        glu_backward.grad_input, linalg_matrix_power.out, linalg_solve_triangular.out, linear.out,
        matrix_power.out, multilabel_margin_loss_backward.grad_input,
        multilabel_margin_loss_forward.output, ormqr.out, svd.U,
      ]
      trigger: input_as_buffer(self, input, is_target)
    - ops: [bmm.out, normal.Tensor_Tensor_out, normal.Tensor_float_out, normal.float_Tensor_out]
      trigger: input_as_buffer
    - ops: [linalg_matmul.out, matmul.out, mm.out]
      trigger: input_as_buffer
      intermittent: true # on some processors, BLAS reads a small matrix before it writes

- id: outs-may-be-one-tensor
  cause: The out= form accepts one tensor for two results, and one overwrites the other.
  owner: eager
  explanation: >-
    `aminmax`, `slogdet` and the factorizations do so.
  reproducer: |
    x, out = torch.arange(6.0).view(2, 3), torch.empty(2, 1)
    low, _ = torch.aminmax(x, dim=1, keepdim=True, out=(out, out))
    assert_close(low, x.amin(1, keepdim=True))  # raises: not close
  devices: any
  trigger: shared_buffer
  cure: fresh_buffers
  kinds: [out_values]
  where:
    - ops: [
        _batch_norm_with_update.out, _linalg_slogdet.sign, _linalg_solve_ex.result, _linalg_svd.U,
        _native_batch_norm_legit.no_stats_out, _native_batch_norm_legit.out, aminmax.out,
        linalg_lu.out, linalg_qr.out, linalg_slogdet.out, linalg_svd.U, log_sigmoid_forward.output,
        lu_unpack.out, native_batch_norm.out, nll_loss2d_forward.output, nll_loss_forward.output,
        slogdet.out, svd.U, triangular_solve.X,
      ]
    - ops: [qr.Q]
      torch: "<2.14"

- id: out-dtype-applied-to-input
  cause: The input is cast to an integer buffer's dtype before it is summed or multiplied.
  owner: eager
  explanation: >-
    Pointwise ops refuse such a buffer. `sum`, `prod`, `cumsum` and `cumprod` take it for a `dtype`.
  reproducer: |
    x, out = torch.full((4,), 0.5), torch.empty((), dtype=torch.int64)
    assert_close(torch.sum(x, 0, out=out), x.sum(0).long())  # raises: not equal
  devices: any
  ops: [cumprod.out, cumsum.out, prod.int_out, sum.IntList_out]
  cases: ["dtype.out=*int*", dtype.out=bool]
  cure: fresh_buffers
  kinds: [out_values]

- id: logcumsumexp-out-of-other-dtype
  cause: Given a buffer of another dtype, `_logcumsumexp.out` accepts it and leaves it unwritten.
  owner: eager
  reproducer: |
    x, out = torch.ones(3), torch.zeros(3, dtype=torch.float64)
    torch._logcumsumexp(x, 0, out=out)
    assert_close(out.float(), x.logcumsumexp(0))  # raises: not close
  kinds: [out_values]
  where:
    - ops: [_logcumsumexp.out]
      cases: ["dtype.out=*"]
      cure: fresh_buffers
    - ops: [_logcumsumexp.out]
      cases: [invalid.self=complex64, invalid.self=float64]
      kinds: [eager_crash]

- id: linear-combination-adds-to-out
  cause: The out= form of `_compute_linear_combination` adds its result to what the buffer held.
  owner: eager
  reproducer: |
    x = torch.ones(2, 2)
    result = torch._compute_linear_combination(x, x, out=torch.ones(2, 2))
    assert_close(result, torch._compute_linear_combination(x, x))  # raises: not close
  ops: [_compute_linear_combination.out]
  trigger: out != 0
  cure: {out: zeros_like(out)}
  kinds: [out_values]

- id: linear-combination-ignores-out-dtype
  cause: The out= form writes values of its input's dtype into a buffer of any other.
  owner: eager
  reproducer: |
    x, out = torch.ones(2, 2), torch.zeros(2, 2, dtype=torch.float64)
    torch._compute_linear_combination(x, x, out=out)
    assert_close(out.float(), torch._compute_linear_combination(x, x))  # raises: not close
  ops: [_compute_linear_combination.out]
  cases: ["dtype.out=*"]
  cure:
    out: type_as(zeros_like(out), input)
  kinds: [out_values]

- id: triangle-out-batch-strides
  cause: The kernel steps through all of a buffer's batch dimensions by the stride of the last.
  owner: eager
  explanation: >-
    `tril` and `triu` do so, and `linalg.lu` through them.
  reproducer: |
    x = torch.arange(24.0).view(2, 3, 2, 2)
    out = torch.zeros_like(x, memory_format=torch.channels_last)
    assert_close(torch.tril(x, out=out), x.tril())  # raises: not close
  ops: [linalg_lu.out, tril.out, triu.out]
  trigger: strided_buffer(L, out)
  cure: fresh_buffers
  kinds: [out_values, out_gaps]

- id: antialias-out-column-major
  cause: The antialiasing kernels give wrong values in a buffer whose columns are contiguous.
  owner: eager
  explanation: >-
    Other layouts of the buffer, stepped ones included, get the right values.
  reproducer: |
    x, out = torch.arange(12.0).view(1, 1, 3, 4), torch.zeros(1, 1, 7, 5).mT
    resize = torch.ops.aten._upsample_bilinear2d_aa
    assert_close(resize.out(x, [5, 7], False, out=out), resize(x, [5, 7], False))  # raises: not close
  trigger: stride(out, -2) == 1
  cure: fresh_buffers
  kinds: [out_values]
  where:
    - ops: [_upsample_bicubic2d_aa.out, _upsample_bilinear2d_aa.out]
    - ops: [_upsample_lanczos2d_aa.out]
      torch: ">=2.12"

- id: fftfreq-out-stepped
  cause: In a buffer with a step, `fft.fftfreq` gets its negative frequencies wrong.
  owner: eager
  reproducer: |
    out = torch.zeros(14)[::2]
    assert_close(torch.fft.fftfreq(7, out=out), torch.fft.fftfreq(7))  # raises: not close
  devices: any
  ops: [fft_fftfreq.out]
  trigger: strided_buffer
  cure: fresh_buffers
  kinds: [out_values, out_gaps]

- id: solve-triangular-negated-out
  cause: In a lazily negated buffer, `linalg.solve_triangular` gives the solution the wrong sign.
  owner: eager
  reproducer: |
    a, b, out = torch.eye(2), torch.ones(2, 3), torch.zeros(2, 3)._neg_view()
    torch.linalg.solve_triangular(a, b, upper=True, out=out)
    assert_close(out.resolve_neg(), b)  # raises: not close
  ops: [linalg_solve_triangular.out]
  trigger: lazy_bit(out)
  cure: resolve_bits(out)
  kinds: [out_values]

- id: range-out-keeps-its-shape
  cause: A range fills a buffer of any shape that has the right number of elements.
  owner: eager
  by_design: true
  explanation: >-
    `arange`, `range`, `linspace`, `logspace` and `fftfreq` resize their buffer only for another count.
  reproducer: |
    assert_close(torch.arange(4.0, out=torch.empty(2, 2)), torch.arange(4.0))  # raises: 'shape'
  devices: any
  ops: [
    arange.out, arange.start_out, fft_fftfreq.out, fft_rfftfreq.out, linspace.Scalar_Tensor_out,
    linspace.Tensor_Scalar_out, linspace.Tensor_Tensor_out, linspace.out,
    logspace.Scalar_Tensor_out, logspace.Tensor_Scalar_out, logspace.Tensor_Tensor_out,
    logspace.out, range.out, range.out_,
  ]
  cases: [buffer.out=reshaped]
  cure: fresh_buffers
  kinds: [out_shape]
