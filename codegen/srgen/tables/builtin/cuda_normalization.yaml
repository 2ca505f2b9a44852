# cuDNN's batch norm, the steps of synchronized batch norm, and RMS norm's gradient.

- ops:
    - cudnn_batch_norm
    - cudnn_batch_norm_backward
    - batch_norm_stats
    - batch_norm_elemt
    - batch_norm_gather_stats
    - batch_norm_gather_stats_with_counts
    - batch_norm_backward_reduce
    - batch_norm_backward_elemt
  only_on: cuda
  let:
    channels: size(input, 1)
    statistics: batch_norm_stats(input, 0.01)
    samples: numel(input) // max(channels, 1) # in each channel
  args:
    weight: randn(channels)
    bias: randn(channels)
    running_mean: randn(channels)
    running_var: uniform(0.5, 2, channels)
    mean: statistics[0]
    invstd: statistics[1]
    momentum: 0.25
    exponential_average_factor: 0.25
    training: true
    grad_out: randn(size(input))
    grad_output: randn(size(input))
  undefined: &no_broadcast
    broadcast.*: the kernel does not check its tensors' sizes, and reads past a smaller one

- ops: [cudnn_batch_norm]
  compare: [values, values, values, metadata] # the reserve is cuDNN's scratch space
  cases:
    untracked:
      running_mean: None
      running_var: None

# For half inputs, cuDNN wants float32 parameters.
- ops: [cudnn_batch_norm, cudnn_batch_norm_backward]
  cases:
    half_input:
      input: randn(shape, dtype=float16)

- ops: [cudnn_batch_norm.out]
  skip: no valid call is established for it, and it is reported to crash on NVIDIA GPUs

- ops: [cudnn_batch_norm_backward]
  let:
    forward: cudnn_batch_norm(input, weight, zeros_like(weight), None, None, True, 0.25, epsilon)
  args:
    grad_output: type_as(randn(size(input)), input)
    save_mean: forward[1]
    save_var: forward[2]
    reserveSpace: fixed(forward[3])

# It does not resize its buffer.
- ops: [batch_norm_elemt.out]
  args:
    out: randn(size(input))

# The statistics of two processes, of which the second has twice the batch.
- ops: [batch_norm_gather_stats, batch_norm_gather_stats_with_counts]
  let:
    remote: batch_norm_stats(type_as(randn(2 * size(input, 0), size(input)[1:]), input), 0.01)
  args:
    mean: stack([statistics[0], remote[0]])
    invstd: stack([statistics[1], remote[1]])
    count: samples
    counts: type_as(arange(1, 3) * samples, input)

- ops: [batch_norm_backward_reduce]
  args:
    input_g: true
    weight_g: true
    bias_g: true

- ops: [batch_norm_backward_elemt]
  let:
    sums: batch_norm_backward_reduce(grad_out, input, mean, invstd, weight, True, False, False)
  args:
    sum_dy: sums[0]
    sum_dy_xmu: sums[1]
    count: fixed(full([1], samples, dtype=int32))

- ops: [_fused_rms_norm_backward]
  only_on: cuda
  args:
    grad_out: randn(size(input))
    normalized_shape: choice(size(input)[-1:], size(input)[-2:])
    rstd: _fused_rms_norm(input, normalized_shape, weight, 0.01)[1]
    weight: randn(normalized_shape)
    output_mask: choice([True, True], [True, False], [False, True])
  undefined: *no_broadcast
