# Faults of the kernels that serve every device with no kernel of its own, which the CPU has.

- id: generic-kernel-differs-from-cpu
  cause: The kernel for other devices rounds earlier, or takes other buffers, than the CPU's.
  owner: eager
  explanation: >-
    `addr` scales `self` before it promotes it, and `all` and `any` over several dimensions take a
    buffer of any dtype.
  reproducer:
    - |
      x, zero = torch.ones(1, 1).half(), torch.zeros(1)
      generic = torch._C.DispatchKey.CompositeExplicitAutograd
      result = torch.ops.aten.addr.default._op_dk(generic, x, zero, zero, beta=0.7)
      assert_close(result, torch.addr(x, zero, zero, beta=0.7))  # raises: not close
    - |
      x, out, op = torch.ones(2), torch.empty(0), torch.ops.aten.all.dims_out
      assert_refuses(lambda: op(x, [0], out=out))
      generic = torch._C.DispatchKey.CompositeExplicitAutograd
      assert_refuses(lambda: op._op_dk(generic, x, [0], out=out))  # raises: accepted
  devices: others
  where:
    - ops: [addr.default, addr.out]
      cases: [dtype.self=float16]
      kinds: [cpu_values]
      cure: promote
    - ops: [all.dims_out, any.dims_out]
      cases: ["dtype.out=*"]
      kinds: [out_refusal]
      message: accepts a buffer that the CPU refuses

- id: generic-kernel-differs-at-extremes
  cause: The kernel for other devices takes its steps in another order or dtype than the CPU's, which shows on huge values.
  owner: eager
  by_design: true
  intermittent: true # a device may have a kernel of its own
  reproducer:
    - |
      zero, huge, generic = torch.zeros(1), torch.tensor([3e38]), torch._C.DispatchKey.CompositeExplicitAutograd
      result = aten.addr.default._op_dk(generic, zero, huge, zero, alpha=2)
      assert_close(result, torch.addr(zero, huge, zero, alpha=2), equal_nan=True)  # raises: not close
    - |
      grad, x = torch.tensor([65504.0]).half(), torch.tensor([-1.25]).half()
      result = aten.mish_backward.default._op_dk(torch._C.DispatchKey.CompositeImplicitAutograd, grad, x)
      assert_close(result, aten.mish_backward(grad, x), rtol=0.01, atol=0.01)  # raises: not close
    - |
      inputs = [torch.full([1, 1, 1, 1], one) for one in (3e38, 0.0, 1.0)]
      result, _ = aten._scaled_dot_product_attention_math(*inputs, scale=2)
      assert_close(result, aten.scaled_dot_product_attention(*inputs, scale=2))  # raises: not close
  devices: others
  ops: [addr.default, addr.out, addr_.default, mish_backward.default, scaled_dot_product_attention.default]
  trigger: extreme
  kinds: [cpu_values]
  cure: tame

- id: generic-kernel-refuses
  cause: The kernel for other devices refuses inputs that the CPU takes.
  owner: eager
  explanation: >-
    `_batch_norm_no_update` always calls the CPU's kernel. `native_channel_shuffle` needs a view of
    its input, which must not be empty. `_grouped_mm` demands aligned memory, and `linalg__powsum` an
    exponent that its dtype can hold.
  reproducer:
    - |
      x, v = torch.ones(2, 3, device="meta"), torch.ones(3, device="meta")
      op = torch.ops.aten._batch_norm_no_update.default
      generic = torch._C.DispatchKey.CompositeExplicitAutograd
      op._op_dk(generic, x, v, v, v, v, 0.1, 0.1)  # raises: to have CPU Backend
    - |
      x = torch.ones(0, 4, 2, 2)
      torch.native_channel_shuffle(x, 2)
      torch.native_channel_shuffle(x.to("meta"), 2)  # raises: cannot reshape
    - |
      x = torch.ones(513, device="meta").bfloat16()[1:].view(2, 16, 16)
      generic = torch._C.DispatchKey.CompositeExplicitAutograd
      torch.ops.aten._grouped_mm.default._op_dk(generic, x, x)  # raises: aligned to 16 bytes
    - |
      x, op = torch.ones(2).half(), torch.ops.aten.linalg__powsum.default
      op(x, 100000)
      op._op_dk(torch._C.DispatchKey.CompositeExplicitAutograd, x, 100000)  # raises: without overflow
  devices: others
  kinds: [device_error]
  where:
    - ops: [_batch_norm_no_update.default]
      cases: ["*"]
      message: to have CPU Backend
    - ops: [native_channel_shuffle.default]
      cases: ["layout=*", "shape=empty_*"]
      message: view size is not compatible|cannot reshape tensor of 0 elements
    - ops: [_grouped_mm.default]
      cases: ["layout*=offset"]
      message: aligned to 16 bytes
    - ops: [_foreach_powsum.Scalar, linalg__powsum.default]
      cases: ["dtype=float16,arg.ord=100000"]
      message: without overflow

- id: generic-norm-promotes
  cause: The kernels for other devices promote a half input to the dtype of its weights.
  owner: eager
  explanation: >-
    That of `native_group_norm` also needs a view of its input.
  reproducer:
    - |
      x, w, op = torch.ones(2, 3).half(), torch.ones(3), aten.native_layer_norm.default
      generic = torch._C.DispatchKey.CompositeExplicitAutograd
      result = op._op_dk(generic, x, [3], w, w, 0.1)[0]
      assert result.dtype == op(x, [3], w, w, 0.1)[0].dtype, result.dtype  # raises: float32
    - |
      x = torch.ones(2, 4, 3, 3).contiguous(memory_format=torch.channels_last)
      generic = torch._C.DispatchKey.CompositeExplicitAutograd
      op = aten.native_group_norm.default
      op._op_dk(generic, x, None, None, 2, 4, 9, 2, 0.1)  # raises: view size
  devices: [meta, others]
  where:
    - ops: [
        group_norm.default, layer_norm.default, native_group_norm.default,
        native_layer_norm.default,
      ]
      cases: [dtype.input=float16]
      kinds: [cpu_dtype]
    - ops: [native_group_norm.default]
      cases: [layout=channels_last, layout.input=channels_last]
      kinds: [device_error]
      message: view size is not compatible
