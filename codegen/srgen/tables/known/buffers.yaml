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
  kinds: [out_values]
  where:
    - ops: [_convert_indices_from_coo_to_csr.out]
      cases: [layout.out=expanded, layout.out=stepped]
    - ops: [
        _log_softmax.out, _log_softmax_backward_data.out, _softmax.out, adaptive_avg_pool3d.out,
        avg_pool3d.out, col2im.out, narrow_copy.out, slow_conv_transpose3d.out,
      ]
      cases: [
        "layout.out=channels_last*", layout.out=column_major, layout.out=expanded,
        layout.out=stepped, layout.out=transposed,
      ]
    - ops: [
        _softmax_backward_data.out, adaptive_max_pool3d_backward.grad_input,
        avg_pool3d_backward.grad_input, fractional_max_pool2d_backward.grad_input,
        fractional_max_pool3d_backward.grad_input, upsample_bicubic2d_backward.grad_input,
      ]
      cases: [
        "layout.grad_input=channels_last*", layout.grad_input=column_major,
        layout.grad_input=expanded, layout.grad_input=stepped, layout.grad_input=transposed,
      ]
    - ops: [adaptive_max_pool3d.out]
      cases: [
        "layout.indices=channels_last*", layout.indices=column_major, layout.indices=expanded,
        layout.indices=stepped, layout.indices=transposed, "layout.out=channels_last*",
        layout.out=column_major, layout.out=expanded, layout.out=stepped, layout.out=transposed,
      ]
    - ops: [fractional_max_pool2d.output, fractional_max_pool3d.output]
      cases: [
        "layout.indices=channels_last*", layout.indices=column_major, layout.indices=expanded,
        layout.indices=stepped, layout.indices=transposed, "layout.output=channels_last*",
        layout.output=column_major, layout.output=expanded, layout.output=stepped,
        layout.output=transposed,
      ]
    - ops: [im2col.out]
      cases: [
        layout.out=column_major, layout.out=expanded, layout.out=stepped, layout.out=transposed,
      ]
    - ops: [slow_conv_transpose2d.out]
      cases: [
        "layout.out=channels_last*", layout.out=column_major, layout.out=stepped,
        layout.out=transposed,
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
  kinds: [out_strides]
  where:
    - ops: [_slow_conv2d_forward.output]
      cases: [
        "layout.output=channels_last*", layout.output=column_major, layout.output=expanded,
        layout.output=stepped, layout.output=transposed,
      ]
    - ops: [
        adaptive_avg_pool2d.out, max_unpool2d.out, reflection_pad2d.out, reflection_pad3d.out,
        replication_pad2d.out, replication_pad3d.out, thnn_conv2d.out,
      ]
      cases: [
        "layout.out=channels_last*", layout.out=column_major, layout.out=expanded,
        layout.out=stepped, layout.out=transposed,
      ]
    - ops: [log_sigmoid_forward.output]
      cases: [
        "layout.buffer=channels_last*", layout.buffer=column_major, layout.buffer=expanded,
        layout.buffer=stepped, layout.buffer=transposed,
      ]
    - ops: [max_pool3d_with_indices.out]
      cases: [
        "layout.indices=channels_last*", layout.indices=column_major, layout.indices=expanded,
        layout.indices=stepped, layout.indices=transposed, "layout.out=channels_last*",
        layout.out=column_major, layout.out=expanded, layout.out=stepped, layout.out=transposed,
      ]
    - ops: [
        max_pool3d_with_indices_backward.grad_input, reflection_pad2d_backward.grad_input,
        reflection_pad3d_backward.grad_input, replication_pad2d_backward.grad_input,
        replication_pad3d_backward.grad_input,
      ]
      cases: [
        "layout.grad_input=channels_last*", layout.grad_input=column_major,
        layout.grad_input=expanded, layout.grad_input=stepped, layout.grad_input=transposed,
      ]

- id: out-may-overlap-itself
  cause: The out= form does not refuse a buffer whose elements share memory, as pointwise ops do.
  owner: eager
  explanation: >-
    Most reductions accept an expanded buffer, and reduce over its expanded dimension too.
  reproducer: |
    x, out = torch.arange(6.0).view(2, 3), torch.zeros(1).expand(3)
    assert_close(torch.sum(x, 0, out=out), x.sum(0))  # raises: not close
  devices: any
  kinds: [out_values]
  where:
    - ops: [
        _batch_norm_with_update.out, _native_batch_norm_legit.no_stats_out,
        _native_batch_norm_legit.out, native_batch_norm.out,
      ]
      cases: [layout.save_invstd=expanded, layout.save_mean=expanded]
    - ops: [
        all.dims_out, all.out, any.dims_out, any.out, linalg_matrix_rank.atol_rtol_float_out,
        linalg_matrix_rank.atol_rtol_tensor_out, linalg_matrix_rank.out,
        linalg_matrix_rank.out_tol_tensor,
      ]
      cases: [layout.out=expanded]
      intermittent: true # all of the result's elements may be equal
    - ops: [
        amax.out, amin.out, argmax.out, argmin.out, bmm.out, frobenius_norm.out, hash_tensor.out,
        histc.out, linalg_matrix_power.out, linalg_vecdot.out, linalg_vector_norm.out,
        matrix_power.out, mv.out, nansum.out, norm.dtype_out, norm.out, prod.int_out,
        std.correction_out, std.out, sum.IntList_out, threshold.out, tril.out, triu.out,
        var.correction_out, var.out,
      ]
      cases: [layout.out=expanded]
    - ops: [cummax.out, cummin.out]
      cases: [layout.indices=expanded, layout.values=expanded]
    - ops: [eye.m_out, eye.out]
      cases: [layout.out=expanded]
    - ops: [histogram.bin_ct_out, histogram.bins_tensor_out]
      cases: [layout.hist=expanded]
    - ops: [linalg_lu.out]
      cases: [layout.L=expanded]
    - ops: [lu_unpack.out]
      cases: [layout.L=expanded, layout.U=expanded]
    - ops: [nll_loss_backward.grad_input, threshold_backward.grad_input]
      cases: [layout.grad_input=expanded]
    - ops: [linalg_lstsq.out]
      cases: [layout.residuals=expanded]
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
  kinds: [out_values]
  where:
    - ops: [_addmm_activation.out, addmm.out]
      cases: [same.out=mat1, same.out=mat2]
    - ops: [_batch_norm_with_update.out, _native_batch_norm_legit.out, native_batch_norm.out]
      cases: [
        same.save_invstd=bias, same.save_invstd=running_mean, same.save_invstd=running_var,
        same.save_invstd=weight, same.save_mean=bias, same.save_mean=running_var,
        same.save_mean=weight,
      ]
    - ops: [_native_batch_norm_legit.no_stats_out]
      cases: [
        same.save_invstd=bias, same.save_invstd=weight, same.save_mean=bias, same.save_mean=weight,
      ]
    - ops: [addmv.out, mv.out]
      cases: [same.out=vec]
    - ops: [baddbmm.out]
      cases: [same.out=batch1, same.out=batch2]
    - ops: [binary_cross_entropy_backward.grad_input]
      cases: [same.grad_input=weight, "same.weight=self,same.grad_input=self"]
    - ops: [bmm.out]
      cases: [same.out=mat2, same.out=self]
    - ops: [glu_backward.grad_input]
      cases: [same.grad_input=self]
    - ops: [linalg_ldl_solve.out]
      cases: [same.out=LD]
    - ops: [linalg_lu_solve.out]
      cases: [same.out=LU]
    - ops: [linalg_matrix_power.out, linalg_solve_triangular.out, matrix_power.out, ormqr.out]
      cases: [same.out=self]
    - ops: [linear.out]
      cases: [same.out=input]
    - ops: [lu_solve.out]
      cases: [same.out=LU_data]
    - ops: [linalg_matmul.out, matmul.out]
      cases: [same.out=other, same.out=self]
      intermittent: true # on some processors, BLAS reads a small matrix before it writes
    - ops: [mm.out]
      cases: [same.out=mat2, same.out=self]
      intermittent: true # likewise
    - ops: [multilabel_margin_loss_backward.grad_input]
      cases: [same.grad_input=is_target, same.grad_input=self]
    - ops: [multilabel_margin_loss_forward.output]
      cases: [same.is_target=self]
    - ops: [normal.Tensor_Tensor_out]
      cases: [same.out=mean, same.out=std]
    - ops: [normal.Tensor_float_out]
      cases: [same.out=mean]
    - ops: [normal.float_Tensor_out]
      cases: [same.out=std]
    - ops: [svd.U]
      cases: [same.V=self]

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
  kinds: [out_values]
  where:
    - ops: [
        _batch_norm_with_update.out, _native_batch_norm_legit.no_stats_out,
        _native_batch_norm_legit.out, native_batch_norm.out,
      ]
      cases: [same.save_invstd=save_mean]
    - ops: [_linalg_slogdet.sign, linalg_slogdet.out, slogdet.out]
      cases: [same.logabsdet=sign]
    - ops: [_linalg_solve_ex.result]
      cases: [same.LU=result]
    - ops: [_linalg_svd.U, linalg_svd.U]
      cases: [same.Vh=U]
    - ops: [aminmax.out]
      cases: [same.max=min]
    - ops: [linalg_lu.out, lu_unpack.out]
      cases: [same.L=P, same.U=L, same.U=P]
    - ops: [linalg_qr.out]
      cases: [same.R=Q]
    - ops: [qr.Q]
      cases: [same.R=Q]
      torch: "<2.14"
    - ops: [log_sigmoid_forward.output]
      cases: [same.buffer=output]
    - ops: [nll_loss2d_forward.output, nll_loss_forward.output]
      cases: [same.total_weight=output]
    - ops: [svd.U]
      cases: [same.V=U]
    - ops: [triangular_solve.X]
      cases: [same.M=X]

- id: out-dtype-applied-to-input
  cause: The input is cast to an integer buffer's dtype before it is summed or multiplied.
  owner: eager
  explanation: >-
    Pointwise ops refuse such a buffer. `sum`, `prod`, `cumsum` and `cumprod` take it for a `dtype`.
  reproducer: |
    x, out = torch.full((4,), 0.5), torch.empty((), dtype=torch.int64)
    assert_close(torch.sum(x, 0, out=out), x.sum(0).long())  # raises: not equal
  devices: any
  kinds: [out_values]
  where:
    - ops: [cumprod.out, cumsum.out, prod.int_out, sum.IntList_out]
      cases: [dtype.out=int64]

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
      cases: [dtype.out=float64, dtype.out=int64]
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
  kinds: [out_values]
  where:
    - ops: [_compute_linear_combination.out]
      cases: [
        buffer.out=exact, layout.out=conj, layout.out=expanded, layout.out=neg, layout.out=offset,
        layout.out=stepped, layout.out=transposed, same.out=coefficients, same.out=input,
      ]

- id: triangle-out-batch-strides
  cause: The kernel steps through all of a buffer's batch dimensions by the stride of the last.
  owner: eager
  explanation: >-
    `tril` and `triu` do so, and `linalg.lu` through them.
  reproducer: |
    x = torch.arange(24.0).view(2, 3, 2, 2)
    out = torch.zeros_like(x, memory_format=torch.channels_last)
    assert_close(torch.tril(x, out=out), x.tril())  # raises: not close
  kinds: [out_values]
  where:
    - ops: [linalg_lu.out]
      cases: ["layout.L=channels_last*"]
    - ops: [tril.out, triu.out]
      cases: ["layout.out=channels_last*"]

- id: antialias-out-column-major
  cause: The antialiasing kernels give wrong values in a buffer whose columns are contiguous.
  owner: eager
  explanation: >-
    Other layouts of the buffer, stepped ones included, get the right values.
  reproducer: |
    x, out = torch.arange(12.0).view(1, 1, 3, 4), torch.zeros(1, 1, 7, 5).mT
    resize = torch.ops.aten._upsample_bilinear2d_aa
    assert_close(resize.out(x, [5, 7], False, out=out), resize(x, [5, 7], False))  # raises: not close
  kinds: [out_values]
  where:
    - ops: [_upsample_bicubic2d_aa.out, _upsample_bilinear2d_aa.out]
      cases: [layout.out=column_major]
    - ops: [_upsample_lanczos2d_aa.out]
      cases: [layout.out=column_major]
      torch: ">=2.12"

- id: fftfreq-out-stepped
  cause: In a buffer with a step, `fft.fftfreq` gets its negative frequencies wrong.
  owner: eager
  reproducer: |
    out = torch.zeros(14)[::2]
    assert_close(torch.fft.fftfreq(7, out=out), torch.fft.fftfreq(7))  # raises: not close
  kinds: [out_values]
  devices: any
  where:
    - ops: [fft_fftfreq.out]
      cases: [layout.out=stepped]

- id: solve-triangular-negated-out
  cause: In a lazily negated buffer, `linalg.solve_triangular` gives the solution the wrong sign.
  owner: eager
  reproducer: |
    a, b, out = torch.eye(2), torch.ones(2, 3), torch.zeros(2, 3)._neg_view()
    torch.linalg.solve_triangular(a, b, upper=True, out=out)
    assert_close(out.resolve_neg(), b)  # raises: not close
  kinds: [out_values]
  where:
    - ops: [linalg_solve_triangular.out]
      cases: [layout.out=neg]

- id: range-out-keeps-its-shape
  cause: A range fills a buffer of any shape that has the right number of elements.
  owner: eager
  by_design: true
  explanation: >-
    `arange`, `range`, `linspace`, `logspace` and `fftfreq` resize their buffer only for another count.
  reproducer: |
    assert_close(torch.arange(4.0, out=torch.empty(2, 2)), torch.arange(4.0))  # raises: 'shape'
  devices: any
  kinds: [out_shape]
  where:
    - ops: [
        arange.out, arange.start_out, fft_fftfreq.out, fft_rfftfreq.out, linspace.out, logspace.out,
        range.out, range.out_,
      ]
      cases: [buffer.out=reshaped]
    - ops: [
        linspace.Scalar_Tensor_out, linspace.Tensor_Scalar_out, linspace.Tensor_Tensor_out,
        logspace.Scalar_Tensor_out, logspace.Tensor_Scalar_out, logspace.Tensor_Tensor_out,
      ]
      cases: [buffer.out=reshaped]
