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
  kinds: [values]
  where:
    # Kernels that no op's node gets, but only a pass makes.
    - cases: [layout=neg, layout=conj]
      programs: [copy_variants_of_an_input]
    - cases: ["layout*=neg"]
      programs: [tensor_expressions]
    - cases: ["layout*=neg"]
      ops: [
        _add_relu.Tensor, _log_softmax.default, _log_softmax_backward_data.default,
        _logcumsumexp.default, _softmax.default, _softmax_backward_data.default, acos.default,
        acosh.default, addcdiv.default, addcmul.default, addr.default, angle.default,
        argmax.default, argmin.default, asin.default, asinh.default, atan.default, atan2.default,
        atanh.default, cat.default, ceil.default, clamp.default, clamp.Tensor, clamp_max.default,
        clamp_max.Tensor, clamp_min.default, complex.default, cumprod.default, cumsum.default,
        digamma.default, div.Scalar, div.Scalar_mode, elu.default, elu_backward.default, eq.Scalar,
        erf.default, erfc.default, erfinv.default, exp.default, exp2.default, expm1.default,
        floor.default, fmax.default, fmin.default, frac.default, gather.default, ge.Scalar,
        ge.Tensor, gelu.default, gelu_backward.default, glu.default, gt.Scalar, gt.Tensor,
        hardshrink.default, hardsigmoid.default, hardswish.default, heaviside.default,
        histc.default, igamma.default, igammac.default, index.Tensor, index_select.default,
        isneginf.default, isposinf.default, layer_norm.default, le.Scalar, le.Tensor,
        leaky_relu.default, leaky_relu_backward.default, lerp.Scalar, lerp.Tensor, lgamma.default,
        log.default, log10.default, log1p.default, log2.default, logaddexp.default,
        logaddexp2.default, logit.default, lt.Scalar, lt.Tensor, masked_select.default, max.default,
        max.dim, maximum.default, minimum.default, mish.default, multi_margin_loss.default,
        nan_to_num.default, narrow_copy.default, ne.Scalar, neg.default, polar.default,
        polygamma.default, pow.Tensor_Tensor, prod.default, prod.dim_int, reciprocal.default,
        relu.default, remainder.Tensor, round.default, round.decimals, rsqrt.default, sgn.default,
        sigmoid.default, sigmoid_backward.default, sign.default, signbit.default, silu.default,
        silu_backward.default, sin.default, sinh.default, softmax.int, softplus.default,
        softplus_backward.default, softshrink.default, special_entr.default, special_erfcx.default,
        special_i1.default, special_i1e.default, special_log_ndtr.default, special_ndtri.default,
        special_xlog1py.default, special_zeta.default, sqrt.default, stack.default, sub.Scalar,
        sub.Tensor, sum.default, sum.dim_IntList, take.default, tan.default, tanh.default,
        threshold.default, threshold_backward.default, tril.default, triu.default, trunc.default,
        where.self, xlogy.Tensor,
      ]
    - cases: ["layout*=neg"]
      except: [layout=neg, layout.self=neg]
      ops: [_addmm_activation.default, addmm.default, addmv.default, baddbmm.default]
    - cases: ["layout*=neg"]
      except: [layout.self=neg]
      ops: [
        adaptive_max_pool2d_backward.default, adaptive_max_pool3d_backward.default, copysign.Tensor,
        hardshrink_backward.default, hardsigmoid_backward.default, index_add.default,
        index_copy.default, scatter.reduce, scatter.src, scatter_add.default, scatter_reduce.two,
        softshrink_backward.default,
      ]
    - cases: ["layout*=neg"]
      except: [layout=neg]
      ops: [
        bmm.default, div.Tensor, div.Tensor_mode, dot.default, eq.Tensor, linalg_cross.default,
        mm.default, mse_loss.default, mul.Tensor, ne.Tensor,
      ]
    - cases: ["layout*=neg"]
      except: [
        layout.input=neg, layout.weight=neg, layout.other=neg, layout.input3=neg, layout.output=neg,
      ]
      ops: [linear.default, nextafter.default, ormqr.default, tanh_backward.default]
    - cases: ["layout*=neg"]
      programs: [dtype_changes_for_maybe_copy, dtype_changes_for_to_copy]
    - cases: ["layout*=conj"]
      ops: [
        _logcumsumexp.default, acos.default, acosh.default, addcdiv.default, addcmul.default,
        addr.default, angle.default, asin.default, asinh.default, atan.default, atanh.default,
        cat.default, cos.default, cosh.default, cumprod.default, cumsum.default, div.Scalar,
        div.Tensor, exp.default, exp2.default, expm1.default, gather.default, index.Tensor,
        index_select.default, lerp.Scalar, lerp.Tensor, linalg_cross.default, log.default,
        log10.default, log1p.default, log2.default, logaddexp.default, masked_select.default,
        mul.Tensor, nan_to_num.default, narrow_copy.default, neg.default, pow.Tensor_Scalar,
        pow.Tensor_Tensor, prod.default, prod.dim_int, reciprocal.default, rsqrt.default,
        sgn.default, sigmoid.default, sigmoid_backward.default, silu.default, silu_backward.default,
        sin.default, sinc.default, sinh.default, sqrt.default, sub.Scalar, sub.Tensor, sum.default,
        sum.dim_IntList, take.default, tan.default, tanh.default, tril.default, triu.default,
        where.self,
      ]
    - cases: ["layout*=conj"]
      except: [layout.self=conj]
      ops: [
        addmv.default, index_add.default, index_copy.default, scatter.reduce, scatter.src,
        scatter_add.default, scatter_reduce.two,
      ]
    - cases: ["layout*=conj"]
      except: [layout=conj]
      ops: [eq.Tensor, ne.Tensor]
    - cases: ["layout*=conj"]
      except: [layout.input=conj, layout.weight=conj, layout.input3=conj, layout.output=conj]
      ops: [linear.default, ormqr.default, tanh_backward.default]

    # The layout axis negates only floats, but a graph can hand these a negated integer.
    - nodes: node(named="bitwise_*", kernel="out", case="layout*=neg")

    # These need a second variation to show.
    - ops: [addmv.default]
      cases: ["layout.self=conj,shape=empty_m"]
    - ops: [div.Scalar_mode, div.Tensor_mode]
      cases: ["layout=conj,arg.rounding_mode=None", "layout*=conj,arg.rounding_mode=None"]
    - ops: [ldexp.Tensor]
      cases: ["layout=neg,dtype.other=int64", "layout*=neg,dtype*=*int*", "layout*=neg,dtype=bool"]
    - ops: [pow.Tensor_Scalar]
      cases: ["layout=neg,arg.exponent=3", "layout=neg,arg.exponent=*"]
    - ops: [stack.default]
      cases: ["layout=conj,graph=lists"]
    - ops: [vdot.default]
      cases:
        - layout.self=neg,dtype=complex64
        - layout*=neg,dtype*=complex*
        - layout*=neg,layout*=conj
    # Only the sign relative to the other argument counts, and only where two values are equal.
    - ops: [isin.Tensor_Tensor]
      cases: ["layout.*=neg", "layout=neg,layout.*=*"]
      intermittent: true
