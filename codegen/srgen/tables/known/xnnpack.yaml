# What goes wrong in the nodes that ExecuTorch delegates to XNNPACK.

- id: xnnpack-loses-nan
  cause: XNNPACK's kernels clamp their inputs or results, which turns a NaN into a number.
  owner: xnnpack
  runtime: xnnpack
  release: ">=1.5"
  reproducer: |
    check(xnnpack, torch.exp, tensor([nan]))  # raises: not close
  kernel: delegated
  trigger: non_finite
  kinds: [values]
  message: expected -?nan
  unpredictable: it is the bound that the kernel compares with first
  cure: tame
  ops: [exp.default]
