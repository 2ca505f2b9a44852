# Results with the right values, but with strides on which a caller's `view` would fail.

- id: clone-keeps-input-strides
  cause: The kernel gives its result the input's strides, even those that leave gaps.
  owner: runtime
  explanation: >-
    In eager, the clone of a slice with a step is contiguous.
  reproducer: |
    result = run("def f(x): return x.clone()", torch.ones(2, 6)[:, ::2])
    assert result.is_contiguous(), result.stride()  # raises: (6, 2)
  ops: [clone.default]
  trigger: strided_input
  cure: contiguous
  kinds: [strides]

- id: stack-comes-out-channels-last
  cause: The kernel joins the inputs with a new dimension of size 1, which may make them look channels-last.
  owner: runtime
  reproducer: |
    x = ones(3, 7, 5).mT
    result = run("def f(xs: List[Tensor]): return torch.stack(xs, 2)", [x, x])
    assert result.is_contiguous(), result.stride()  # raises: (70, 1, 35, 5)
  ops: [stack.default]
  trigger: strided_input
  cure: contiguous
  kinds: [strides]
  intermittent: true # it takes a pair of terms
