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
