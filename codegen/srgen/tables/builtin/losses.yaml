# Losses, and the distances that they are built on.

- ops:
    - binary_cross_entropy_backward
    - huber_loss_backward
    - mse_loss_backward
    - smooth_l1_loss_backward
    - soft_margin_loss_backward
  args:
    grad_output: randn(shape if reduction == 0 else [])

- ops: [huber_loss, huber_loss_backward]
  args:
    delta: 0.75

- ops: [smooth_l1_loss, smooth_l1_loss_backward]
  args:
    beta: choice(0.75, 0.0)

- ops: [binary_cross_entropy, binary_cross_entropy_backward]
  args:
    self: uniform(0, 1, shape)
    target: uniform(0, 1, shape)
    weight: choice(rand(shape), rand(shape[-1:]))
  cases:
    certain:
      self: round(uniform(0, 1, shape))

# This form computes each element's loss in its buffer, so it refuses one of a reduced shape.
- ops: [binary_cross_entropy.out]
  args:
    reduction: choice(0, 1, 2)

- ops: [binary_cross_entropy_with_logits]
  args:
    target: rand(shape)
    weight: rand(shape)
    pos_weight: rand(shape[-1:])

- ops: [kl_div]
  args:
    self: log_softmax(randn(shape), -1)
    target: log_softmax(randn(shape), -1) if log_target else softmax(randn(shape), -1)

- ops: [poisson_nll_loss]
  args:
    input: randn(shape) if log_input else rand(shape)
    target: rand(shape) * 4
    log_input: true
    full: true

# The formula holds for any target, and free data is also broadcast and expanded.
- ops: [soft_margin_loss, soft_margin_loss_backward]
  cases:
    labels:
      target: sign(randn(shape))

- ops: [hinge_embedding_loss, margin_ranking_loss]
  args:
    target: sign(randn(shape))
    margin: 0.25

- ops: [cosine_embedding_loss]
  args:
    input1: randn(n, m)
    input2: randn(n, m)
    target: sign(randn(n))
    margin: -0.25
  cases:
    unbatched:
      input1: randn(m)
      input2: randn(m)
      target: sign(randn())

- ops: [pairwise_distance, triplet_margin_loss]
  args:
    p: choice(3.0, 0.0, 1.0, 2.0, inf)
    margin: 0.75

- ops:
    - cross_entropy_loss
    - nll_loss
    - nll_loss_backward
    - nll_loss_forward
    - nll_loss_nd
    - nll_loss2d
    - nll_loss2d_backward
    - nll_loss2d_forward
    - multi_margin_loss
    - multi_margin_loss_backward
  let:
    samples: size(self)[:1] + size(self)[2:] if dim(self) > 1 else []
    classes: size(self, 1 if dim(self) > 1 else 0)
  args:
    self: choice(randn(n, m), randn(m))
    target: randint(0, classes, samples)
    weight: rand(classes)
    ignore_index: 1
    grad_output: randn(samples if reduction == 0 else [])

- ops: [cross_entropy_loss, nll_loss_nd]
  args:
    self: randn(shape)

- ops: [cross_entropy_loss]
  args:
    label_smoothing: 0.25
  cases:
    probabilities:
      target: softmax(randn(size(self)), 1 if dim(self) > 1 else 0)
      ignore_index: -100

- ops: [nll_loss2d, nll_loss2d_backward, nll_loss2d_forward]
  args:
    self: randn(n, m, 2, k)

- ops: [nll_loss_backward]
  args:
    total_weight: nll_loss_forward(self, target, weight, reduction, ignore_index)[1]

- ops: [nll_loss2d_backward]
  args:
    total_weight: nll_loss2d_forward(self, target, weight, reduction, ignore_index)[1]

- ops: [multi_margin_loss, multi_margin_loss_backward]
  args:
    p: choice(2, 1)
    margin: 0.75

- ops: [multilabel_margin_loss, multilabel_margin_loss_backward, multilabel_margin_loss_forward]
  args:
    self: choice(randn(n, m), randn(m))
    target: randint(-1, m, size(self)) # -1 ends a sample's labels
    grad_output: randn(size(self)[:-1] if reduction == 0 else [])

- ops: [multilabel_margin_loss_backward]
  args:
    is_target: multilabel_margin_loss_forward(self, target, reduction)[1]

# Three labels need up to five steps, as a blank must part each repeat.
- ops: [ctc_loss, _ctc_loss, _ctc_loss_backward]
  let:
    steps: k + 6
    forward: _ctc_loss(log_probs, targets, input_lengths, target_lengths, blank, zero_infinity)
  args:
    log_probs: log_softmax(randn(steps, n, m), 2)
    targets: (randint(1, m, n, 3) + blank) % m
    input_lengths: ([steps, steps - 2, steps - 1] * n)[:n]
    target_lengths: ([3, 1, 2, 0] * n)[:n]
    blank: choice(1, 0)
    grad: randn(n)
    neg_log_likelihood: forward[0]
    log_alpha: forward[1]

- ops: [ctc_loss.IntList, _ctc_loss.default, _ctc_loss_backward.default]
  cases:
    concatenated:
      targets: (randint(1, m, 2 * n) + blank) % m
      target_lengths: "[2] * n"
    too_few_steps:
      input_lengths: "[2] * n"
      zero_infinity: true

- ops: [ctc_loss.Tensor, _ctc_loss.Tensor, _ctc_loss_backward.Tensor]
  args:
    input_lengths: randint(steps - 2, steps + 1, n)
    target_lengths: randint(0, 4, n)
  cases:
    concatenated:
      targets: (randint(1, m, item(sum(target_lengths))) + blank) % m
    too_few_steps:
      input_lengths: full([n], 2)
      zero_infinity: true

# log_alpha is left unset past each sample's lengths.
- ops: [_ctc_loss]
  compare: [values, metadata]
