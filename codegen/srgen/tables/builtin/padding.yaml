# Padding: constant, reflected, replicated and circular. A negative amount crops.

- ops: [reflection_pad1d*, replication_pad1d*]
  let:
    batch: &batch choice([n], [])
  args:
    self: randn(batch, m, k)
    padding: choice([1, 2], [0, 0], [-1, 2], [k - 1, 0])

- ops: [reflection_pad2d*, replication_pad2d*]
  let: &planes
    batch: *batch
    channels: choice(2, 19) # past the vector width of the channels-last kernels
  args:
    self: randn(batch, channels, m, k)
    padding: choice([1, 2, 0, 1], [0, 0, 0, 0], [-1, 2, 1, -2], [k - 1, 0, 0, m - 1])

- ops: [reflection_pad3d*, replication_pad3d*]
  let: *planes
  args:
    self: randn(batch, channels, 2, m, k)
    padding: choice([1, 2, 0, 1, 1, 0], [0, 0, 0, 0, 0, 0], [-1, 2, 1, -2, 0, 1])

- ops: [reflection_pad?d_backward]
  args:
    grad_output: randn(size(pad(self, padding, "reflect")))

- ops: [replication_pad?d_backward]
  args:
    grad_output: randn(size(pad(self, padding, "replicate")))

- ops: [constant_pad_nd]
  args:
    pad: choice([1, 2], [2, 0, 1, 3], [1, 0, 0, 1, 2, 1], [-1, 2], [-1, -2], [0, 0], [])

# The modes other than constant pad all but the first one or two dimensions.
- ops: [pad, _pad_enum, _pad_circular]
  args:
    pad: choice([1, 2, 0, 1], [2, 1], [-1, 2, 1, -2], [0, 0, 0, 0])
  cases:
    volume:
      self: randn(n, 2, 2, m, k)
      pad: [1, 2, 0, 1, 1, 0]

- ops: [pad]
  args:
    mode: choice("constant", "reflect", "replicate", "circular")
    value: 1.5 if mode == "constant" else None

- ops: [_pad_enum]
  args:
    mode: choice(3, 0, 1, 2) # constant, reflect, replicate, circular
    value: 1.5 if mode == 3 else None
