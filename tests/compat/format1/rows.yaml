- names: [axis]
  types: [int]
  value: 1
  dimension: true

- ops: [cumsum]
  let:
    scale: choice(2, 3)
  args:
    self: randn(shape) * scale
    dim: 0
  cases:
    counting:
      self: arange(n, dtype=float32)
  dims: [dim]
  compare: values
  across_devices: metadata
  on_cpu: []
  constant_output: false
  undefined:
    values=inf: an example
  regressions: ["shape@1=2x3,shape@2=4,layout@2=stepped,seed=7"]
  nested:
    reference: components
    dense_op: cumsum
    args:
      self: randn(n, m)
    batch_args:
      dtype: None

- ops: [miopen_only]
  only_on: cuda
  skip: needs MIOpen

- ops: [from_another_release]
  if_present: true
  args:
    self: rand(n)
