# Tensors that are negated or conjugated by a flag, as x.conj() and x.conj().imag are.

- id: lazy-bits-ignored
  cause: >-
    Out variants call CPU kernels past the dispatcher, which is what applies the lazy negative and
    conjugate bits.
  owner: runtime
  explanation: >-
    `x.conj()` and `x.conj().imag` only set a flag. About 175 out variants compute on the stored
    values: most pointwise ops, reductions, `cat`, indexing and matrix products.
  reproducer: |
    x = torch.tensor([1 + 2j]).conj()
    assert_close(run("def f(x): return x * x", x), x * x)  # raises: not close
  also_on: [2.11.0, 2.14.1]
  trigger: lazy_bit
  gives: stored_values
  cure: resolve_bits
  kinds: [values]
  where:
    - ops: [
        _add_relu.Tensor, _addmm_activation.default, _log_softmax.default,
        _log_softmax_backward_data.default, _logcumsumexp.default, _softmax.default,
        _softmax_backward_data.default, acos.default, acosh.default,
        adaptive_max_pool2d_backward.default, adaptive_max_pool3d_backward.default, addcdiv.default,
        addcmul.default, addmm.default, addmv.default, addr.default, angle.default, argmax.default,
        argmin.default, asin.default, asinh.default, atan.default, atan2.default, atanh.default,
        baddbmm.default, bmm.default, cat.default, ceil.default, clamp.Tensor, clamp.default,
        clamp_max.Tensor, clamp_max.default, clamp_min.default, complex.default, copysign.Tensor,
        cos.default, cosh.default, cumprod.default, cumsum.default, digamma.default, div.Scalar,
        div.Scalar_mode, div.Tensor, div.Tensor_mode, dot.default, elu.default,
        elu_backward.default, eq.Scalar, eq.Tensor, erf.default, erfc.default, erfinv.default,
        exp.default, exp2.default, expm1.default, floor.default, fmax.default, fmin.default,
        frac.default, gather.default, ge.Scalar, ge.Tensor, gelu.default, gelu_backward.default,
        glu.default, gt.Scalar, gt.Tensor, hardshrink.default, hardshrink_backward.default,
        hardsigmoid.default, hardsigmoid_backward.default, hardswish.default, heaviside.default,
        histc.default, igamma.default, igammac.default, index.Tensor, index_add.default,
        index_copy.default, index_select.default, isneginf.default, isposinf.default,
        layer_norm.default, le.Scalar, le.Tensor, leaky_relu.default, leaky_relu_backward.default,
        lerp.Scalar, lerp.Tensor, lgamma.default, linalg_cross.default, linear.default, log.default,
        log10.default, log1p.default, log2.default, logaddexp.default, logaddexp2.default,
        logit.default, lt.Scalar, lt.Tensor, masked_select.default, max.default, max.dim,
        maximum.default, minimum.default, mish.default, mm.default, mse_loss.default, mul.Tensor,
        multi_margin_loss.default, nan_to_num.default, narrow_copy.default, ne.Scalar, ne.Tensor,
        neg.default, nextafter.default, ormqr.default, polar.default, polygamma.default,
        pow.Tensor_Scalar, pow.Tensor_Tensor, prod.default, prod.dim_int, reciprocal.default,
        relu.default, remainder.Tensor, round.decimals, round.default, rsqrt.default,
        scatter.reduce, scatter.src, scatter_add.default, scatter_reduce.two, sgn.default,
        sigmoid.default, sigmoid_backward.default, sign.default, signbit.default, silu.default,
        silu_backward.default, sin.default, sinc.default, sinh.default, softmax.int,
        softplus.default, softplus_backward.default, softshrink.default,
        softshrink_backward.default, special_entr.default, special_erfcx.default,
        special_i1.default, special_i1e.default, special_log_ndtr.default, special_ndtri.default,
        special_xlog1py.default, special_zeta.default, sqrt.default, stack.default, sub.Scalar,
        sub.Tensor, sum.default, sum.dim_IntList, take.default, tan.default, tanh.default,
        tanh_backward.default, threshold.default, threshold_backward.default, tril.default,
        triu.default, trunc.default, where.self, xlogy.Tensor,
      ]
    - ops: [ldexp.Tensor]
      example: layout=neg,dtype.other=int64
    - ops: [vdot.default]
      example: layout.self=neg,dtype=complex64
    - ops: [isin.Tensor_Tensor]
      intermittent: true # two values must be equal
    - ops: ["bitwise_*.Tensor", bitwise_not.default]
      intermittent: true # only a graph hands them a negated integer
    # Kernels that no op's node gets, but only a pass makes.
    - programs: [
        copy_variants_of_an_input, dtype_changes_for_maybe_copy, dtype_changes_for_to_copy,
        tensor_expressions,
      ]
    - programs: ["always_copy*", "maybe_copy*"]
      intermittent: true # only a conversion from half precision shows it

- id: copy-between-half-and-float-drops-the-neg-bit
  cause: The fast path of `copy_` between float16 and float32 converts the stored values, and ignores a lazy negation.
  owner: eager
  reproducer: |
    source = ones(2).half()._neg_view()
    assert_close(torch.empty(2).copy_(source), -ones(2))  # raises: not close
  ops: [copy_.default]
  cases: ["dtype.*=float16"]
  trigger: lazy_bit
  kinds: [form_values]
  cure: resolve_bits
  intermittent: true # it takes a pair of terms
