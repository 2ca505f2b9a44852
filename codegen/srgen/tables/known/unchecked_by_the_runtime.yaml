# What the runtime does with inputs that eager refuses.

- id: output-kept-after-throw
  cause: A run that throws after the first leaves the graph's outputs that it had made in place.
  owner: runtime
  explanation: >-
    They live until the next run, with any input that they are a view of, and the runtime's own
    leak check fails. One op shows it if its kernel makes the output before it checks the inputs.
  reproducer: |
    module = runtime("""graph(%x : Tensor, %y : Tensor):
      %view : Tensor = aten::t(%x)
      %product : Tensor = aten::mul(%x, %y)
      return (%view, %product)""")
    module(torch.ones(2), torch.ones(2))
    x = torch.ones(2)
    users = lambda: torch._C._storage_Use_Count(x.untyped_storage()._cdata)
    before = users()
    assert_refuses(lambda: module(x, torch.ones(3)))
    assert users() == before, "the runtime holds on to x"  # raises: holds on to x
  kinds: [leak]
  message: run 3 of 4. Output 0, .* was not cleaned up
  cases: ["invalid.*=*"]
  where:
    - ops: [
        div.Tensor, pow.Tensor_Tensor, quantized::embedding_bag_4bit_rowwise_offsets,
        quantized::embedding_bag_byte_rowwise_offsets, quantized::embedding_bag_byte_unpack,
        quantized::linear_dynamic_fp16, quantized::linear_relu_dynamic_fp16,
      ]
    # These refuse a wrong dtype before they make their output.
    - ops: [
        bmm.default, clamp.Tensor, div.Scalar_mode, div.Tensor_mode, max.default, max.dim, mean.dim,
        norm.ScalarOpt_dim, norm.ScalarOpt_dim_dtype, where.self,
      ]
      except: ["invalid.*=bool", "invalid.*=int*", "invalid.*=float*", "invalid.*=complex*"]
    - ops: [stack.default]
      cases: ["invalid.*=*,graph=lists"]

- id: argmin-accepts-empty-dim
  cause: From the second run on, the kernel gives an index into a dimension that has no elements.
  owner: runtime
  reproducer: |
    module = runtime("def f(x): return x.argmin(0).clone()")
    module(torch.ones(2))
    assert_refuses(lambda: module(torch.ones(0)))  # raises: accepted
  kinds: [accepted]
  ops: [argmin.default]
  cases: [invalid.self=empty]

- id: linear-accepts-vector-weight
  cause: From the second run on, the kernel takes a bias beside a weight of one dimension.
  owner: runtime
  explanation: >-
    It calls the out= form, which adds the bias to a product that the functional form refuses.
  reproducer: |
    module = runtime("def f(x, w, b): return torch.ops.aten.linear(x, w, b).clone()")
    x, w, b = torch.ones(2, 2, 3), torch.ones(3), torch.ones(2)
    assert_refuses(lambda: torch.nn.functional.linear(x, w, b))
    module(x, torch.ones(2, 3), b)
    assert_refuses(lambda: module(x, w, b))  # raises: accepted
  kinds: [accepted]
  ops: [linear.default]
  cases: [invalid.weight=lower_rank]

- id: size-of-no-dimensions
  cause: The kernel wraps its dim as if a tensor without dimensions had one, and reads that size.
  owner: runtime
  reproducer: |
    x = torch.tensor(1.0)
    assert_refuses(lambda: x.size(0))
    assert_refuses(lambda: run("def f(x): return x.size(0)", x))  # raises: accepted
  devices: any
  kinds: [accepted]
  ops: [size.int]
  cases: [invalid.self=no_dims]

- id: narrow-accepts-float-start
  cause: The kernel converts a tensor `start` to an integer without checking its dtype.
  owner: runtime
  reproducer: |
    x, start = torch.ones(3), torch.tensor(1.5)
    assert_refuses(lambda: x.narrow(0, start, 1))
    assert_refuses(lambda: run("def f(x, s): return x.narrow(0, s, 1)", x, start))  # raises: accepted
  devices: any
  kinds: [accepted]
  ops: [narrow.Tensor]
  cases: [invalid.start=float32]
