# Fused dropout, and sampling from explicit Philox keys.

- ops: [_fused_dropout]
  only_on: cuda
  args:
    p: 0.75 # the share that is kept

- ops: [_masked_scale]
  only_on: cuda
  args:
    mask: to(mask(shape), uint8)
    scale: 1.5

- ops: [_fill_mem_eff_dropout_mask]
  only_on: cuda
  args:
    self: randn(n, 2, m, k)
    dropout_p: 0.25
    seed: 17
    offset: 4

# A key is a seed and an offset. These gain CPU kernels in 2.14, which `only_on` would hide.
- ops: [_philox_key_split, _philox_key_fold_in]
  if_present: true
  let:
    batch: choice([n], [], [n, m])
  args:
    key: to(randint(0, 2 ** 30, batch, 2, dtype=int64), uint64)
    num_splits: m
    data: k

- ops: [_philox_key_fold_in.Tensor]
  if_present: true
  args:
    data: to(randint(0, 2 ** 30, dtype=int64), uint64)

- ops: [_philox_normal, _philox_uniform]
  if_present: true
  args:
    key: to(randint(0, 2 ** 30, 2, dtype=int64), uint64)
    mean: 1.5
    std: 0.75
    low: -2.0
    high: 3.0
