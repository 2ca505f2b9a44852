# Faults of the meta kernels that are written in Python, most of them as decompositions.

- id: decomposition-gives-another-dtype
  cause: The meta kernel promotes dtypes by the general rule, where the CPU's has a rule of its own.
  owner: eager
  explanation: >-
    The CPU's losses keep the dtype of `self`, and its norms are float32 for half inputs.
    `_make_dep_token` ignores its `dtype`.
  reproducer:
    - |
      x, y = torch.ones(3), torch.ones(3).double()
      on_meta = aten.huber_loss(x.to("meta"), y.to("meta"))
      assert on_meta.dtype == aten.huber_loss(x, y).dtype, on_meta.dtype  # raises: float64
    - |
      v, g = torch.ones(3, 5).half(), torch.ones(3, 1).half()
      _, norm = aten._weight_norm_interface(v.to("meta"), g.to("meta"))
      assert norm.dtype == aten._weight_norm_interface(v, g)[1].dtype, norm  # raises: float16
  devices: [meta]
  kinds: [cpu_dtype]
  where:
    - ops: [
        binary_cross_entropy.default, binary_cross_entropy.out,
        binary_cross_entropy_backward.default, binary_cross_entropy_backward.grad_input,
      ]
      cases: [dtype.weight=float64]
    - ops: [
        huber_loss.default, huber_loss.out, mse_loss_backward.default, mse_loss_backward.grad_input,
      ]
      cases: [dtype.self=float16, dtype.target=float64]
    - ops: [multilabel_margin_loss_forward.default]
      cases: ["dtype=*int*,shape=empty_*"]
      intermittent: true
    - ops: [multi_margin_loss.default, multi_margin_loss.out] # else the CPU refuses these dtypes
      cases: ["dtype*=*,shape=empty_n"]
      intermittent: true
    - ops: [_weight_norm_interface.default]
      cases: [dtype=float16]
    - ops: [_make_dep_token.default]
      cases: ["arg.dtype=*"]
      except: [arg.dtype=float32]

- id: meta-quantize-gives-floats
  cause: On the meta device, `quantize_per_tensor` is `empty_like` of its first argument.
  owner: eager
  explanation: >-
    The result is not quantized, and the overload for a list throws.
  reproducer: |
    result = torch.quantize_per_tensor(torch.ones(2, device="meta"), 0.5, 0, torch.quint8)
    assert result.dtype == torch.quint8, result.dtype  # raises: float32
  devices: [meta]
  cases: ["*"]
  where:
    - ops: [quantize_per_tensor.default, quantize_per_tensor.tensor_qparams]
      kinds: [cpu_dtype]
    - ops: [quantize_per_tensor.tensors]
      kinds: [device_error]
      message: must be Tensor, not list

- id: meta-nansum-keeps-all-dims
  cause: To the meta kernel of `nansum`, an empty list of dimensions means none of them, not all.
  owner: eager
  reproducer: |
    x = torch.ones(2, 3)
    assert x.to("meta").nansum([]).shape == x.nansum([]).shape, "kept"  # raises: kept
  devices: [meta]
  ops: [nanmean.default, nanmean.out, nansum.default, nansum.out]
  cases: [arg.dim=empty]
  kinds: [cpu_shape]

- id: meta-weight-norm-of-a-vector
  cause: With no other dimension to reduce, the meta kernel takes the norm of the whole vector.
  owner: eager
  reproducer: |
    v = torch.ones(7)
    _, norm = aten._weight_norm_interface(v.to("meta"), v.to("meta"))
    assert norm.shape == aten._weight_norm_interface(v, v)[1].shape, norm.shape  # raises: [1]
  devices: [meta]
  ops: [_weight_norm_interface.default]
  cases: [shape=rank1]
  kinds: [cpu_shape]

- id: meta-defines-unwanted-results
  cause: The meta kernel returns a tensor for a result that was not asked for, and the CPU's does not.
  owner: eager
  reproducer: |
    x, v = torch.ones(2, 3, device="meta"), torch.ones(3, device="meta")
    results = aten.native_batch_norm_backward(x, x, v, v, v, v, v, True, 0.1, [False, True, True])
    assert results[0] is None, "masked out, but there"  # raises: masked out, but there
  devices: [meta]
  kinds: [cpu_type]
  message: expected undefined tensor
  where:
    - ops: [
        _batch_norm_impl_index_backward.default, batch_norm_backward.default,
        native_batch_norm_backward.default,
      ]
      cases: ["arg.output_mask=False:*"]
    - ops: [_native_multi_head_attention.default]
      cases: [arg.need_weights=False, "shape=empty_*"]
    - ops: [mkldnn_rnn_layer.default]
      cases: ["*"]

- id: decomposition-divides-by-zero
  cause: The meta kernel divides by a count of elements in Python, which throws if that is zero.
  owner: eager
  explanation: >-
    That is the size of an empty input, or one less than a batch of one.
  reproducer: |
    grad, x = torch.ones(()), torch.ones(0)
    aten.mse_loss_backward(grad, x, x, 1)
    aten.mse_loss_backward(grad.to("meta"), x.to("meta"), x.to("meta"), 1)  # raises: by zero
  devices: [meta]
  kinds: [device_error]
  message: ZeroDivisionError
  where:
    - ops: [
        _batch_norm_impl_index.default, _batch_norm_with_update.default,
        _native_batch_norm_legit.default, batch_norm.default, native_batch_norm.default,
        native_batch_norm.out,
      ]
      cases: [shape=ones]
    - ops: [instance_norm.default]
      cases: [shape=ones, shape=rank2, shape=rank_changes]
    - ops: [
        huber_loss_backward.default, huber_loss_backward.out, mse_loss_backward.default,
        mse_loss_backward.grad_input, smooth_l1_loss_backward.default,
        smooth_l1_loss_backward.grad_input,
      ]
      cases: ["shape=empty_*"]
    - ops: [native_group_norm_backward.default]
      cases: ["shape=empty_*"]
      except: [shape=empty_n]

- id: python-meta-needs-optional-arguments
  cause: The meta kernel passes an optional argument on without looking whether it is None.
  owner: eager
  reproducer: |
    def call(x, v):
        return aten._batch_norm_with_update(x, None, v, v.clone(), v.clone(), 0.1, 0.1)


    call(torch.ones(2, 3), torch.ones(3))
    call(torch.ones(2, 3, device="meta"), torch.ones(3, device="meta"))  # raises: incompatible
  devices: [meta]
  kinds: [device_error]
  message: TypeError
  where:
    - ops: [_batch_norm_with_update.default]
      cases: [arg.bias=None, arg.weight=None]
    - ops: [convolution_backward.default]
      cases: [arg.bias_sizes=None]

- id: decomposition-needs-a-view
  cause: The meta kernel of `native_group_norm_backward` takes a view of a gradient with any strides.
  owner: eager
  reproducer: |
    def call(x, v):
        grad, stats = x.transpose(1, 3), v.view(2, 1)
        return aten.native_group_norm_backward(grad, x, stats, stats, v, 2, 2, 6, 1, [True] * 3)


    call(torch.ones(2, 2, 3, 2), torch.ones(2))
    call(torch.ones(2, 2, 3, 2, device="meta"), torch.ones(2, device="meta"))  # raises: view size
  devices: [meta]
  ops: [native_group_norm_backward.default]
  cases: ["layout=*", "layout.grad_out=*"]
  except: [
    "layout*=neg", "layout*=offset", "layout*=stepped", layout=channels_last,
    layout.grad_out=channels_last,
  ]
  kinds: [device_error]
  message: view size is not compatible

- id: dropout-decomposition-differs
  cause: The meta kernel of `native_dropout` draws its mask in another way than the CPU's.
  owner: eager
  explanation: >-
    It throws on complex numbers. For an empty input it is the CPU's mask that is not boolean.
  reproducer:
    - |
      x = torch.ones(2, dtype=torch.complex64)
      aten.native_dropout(x, 0.5, True)
      aten.native_dropout(x.to("meta"), 0.5, True)  # raises: can't be cast
    - |
      _, mask = aten.native_dropout(torch.ones(0), 0.5, True)
      assert mask.dtype == torch.bool, mask.dtype  # raises: float32
  devices: [meta]
  ops: [native_dropout.default]
  where:
    - cases: ["dtype=complex*", layout=conj]
      kinds: [device_error]
      message: can't be cast
    - cases: ["shape=empty_*"]
      kinds: [cpu_dtype]

- id: python-meta-is-stricter
  cause: The meta kernel refuses odd inputs that the CPU's lets through.
  owner: eager
  by_design: true
  explanation: >-
    They are a byte condition, a shift of booleans, a power that is not whole, an empty transposed
    convolution, and layouts of `_scaled_mm` other than the one that it wants on a GPU.
  reproducer: |
    x = torch.ones(2, dtype=torch.bool)
    x << 2
    x.to("meta") << 2  # raises: integral dtype
  devices: [meta]
  kinds: [device_error]
  where:
    - ops: [where.self, where.self_out]
      cases: [case=byte_condition]
      message: expected predicate to be bool
    - ops: [__lshift__.Scalar, __rshift__.Scalar]
      cases: [dtype=bool]
      message: integral dtype
    - ops: [multi_margin_loss.default, multi_margin_loss.out]
      cases: [arg.p=1.5]
      message: only p == 1 and p == 2
    - ops: [conv_transpose1d.default]
      cases: [shape=empty_first, shape=empty_between]
      message: Output size is too small
    - ops: [_scaled_mm.default, _scaled_mm_v2.default]
      cases: ["layout*=*"]
      except: ["layout*=conj", "layout.scale_?=*", layout.self=offset, layout.mat2=transposed]
      message: must be (row|col)_major
