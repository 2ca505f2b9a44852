# Faults that the `quantized::` ops show. They count only when such an op is selected.

- id: quantized-kernels-ignore-negation
  cause: >-
    The out variants of the quantized ops that take floats read their input past the dispatcher, and
    so miss its lazy negative bit.
  owner: runtime
  reproducer:
    - |
      x = torch.tensor([[1.0, 2.0]])._neg_view()
      f = """def f(x, w):
          return torch.ops.quantized.linear_dynamic_fp16(x, torch.ops.quantized.linear_prepack_fp16(w))"""
      assert_close(run(f, x, torch.eye(2)), x)  # raises: not close
    - |
      x = torch.tensor([[1.0, 2.0, 4.0]])._neg_view()
      packed = run("def f(x): return torch.ops.quantized.embedding_bag_byte_prepack(x)", x)
      assert_close(packed, torch.ops.quantized.embedding_bag_byte_prepack(x))  # raises: not equal
  ops: [
    quantized::embedding_bag_byte_prepack, quantized::linear_dynamic_fp16,
    quantized::linear_relu_dynamic_fp16,
  ]
  trigger: lazy_bit
  gives: stored_values
  cure: resolve_bits
  kinds: [values]

- id: overlap-copy-refuses-quantized
  cause: >-
    When an op returns its input though its schema does not say so, the runtime copies the result
    with the dense clone, which throws for a quantized tensor.
  owner: runtime
  reproducer: |
    x = torch.quantize_per_tensor(torch.ones(2), 0.1, 0, torch.quint8)
    f = "def f(x): return torch.ops.quantized.relu6(x, True)"
    torch.jit.CompilationUnit(f + "\n").f(x)
    run(f, x)  # raises: not supported on quantized tensors
  devices: any
  kinds: [error]
  message: not supported on quantized tensors
  where:
    - ops: [quantized::relu6]
      cases: [arg.inplace=True]
    - ops: [quantized::dropout]
      cases: ["*"]

- id: quantized-bag-negative-offset
  cause: The quantized embedding bags read their indices from a negative offset.
  owner: eager
  reproducer: |
    torch.set_num_threads(1)
    quantized = torch.ops.quantized
    weight = quantized.embedding_bag_byte_prepack(torch.ones(4, 8))
    arguments = weight, torch.tensor([0, 1, 2]), torch.tensor([0, -(2**30)])
    assert_survives(lambda: quantized.embedding_bag_byte_rowwise_offsets(*arguments))  # raises: crashed
  ops: [quantized::embedding_bag_4bit_rowwise_offsets, quantized::embedding_bag_byte_rowwise_offsets]
  cases: [invalid.offsets=too_low]
  kinds: [eager_crash, crash]
  intermittent: true # it depends on what lies before the indices
