# Embeddings, bags of them and one-hot codes. The table has m rows of k values.

- ops: [embedding, embedding_backward, embedding_dense_backward, embedding_renorm]
  args:
    weight: randn(m, k)
    indices: choice(randint(0, m, n, 4), randint(0, m, n), randint(0, m))
    padding_idx: choice(1, -1)
    num_weights: m
    grad: randn(size(indices), k)
    grad_output: randn(size(indices), k)

- ops: [embedding_renorm]
  args:
    self: randn(m, k)
    max_norm: 2.5
    norm_type: choice(2.0, 1.0, 3.0, inf)

- ops:
    - embedding_bag
    - _embedding_bag
    - _embedding_bag_backward
    - _embedding_bag_dense_backward
    - _embedding_bag_forward_only
    - _embedding_bag_per_sample_weights_backward
  let:
    count: 4 * n
    # Ascending from zero. A repeat makes an empty bag.
    starts: sort(randint(0, count + 1, n))[0] * (arange(n) > 0)
  args:
    weight: randn(m, k)
    indices: randint(0, m, count)
    offsets: starts
    mode: choice(0, 1, 2) # sum, mean, max
    per_sample_weights: randn(count) if mode == 0 else None
    padding_idx: choice(1, -1)

- ops: [embedding_bag, _embedding_bag, _embedding_bag_forward_only]
  args:
    offsets: constant_pad_nd(starts, [0, 1], count) if include_last_offset else starts

- ops:
    - _embedding_bag_backward
    - _embedding_bag_dense_backward
    - _embedding_bag_per_sample_weights_backward
  let:
    forward: _embedding_bag(fixed(randn(m, k)), indices, starts, mode=mode, padding_idx=padding_idx)
  args:
    grad: randn(n, k)
    offset2bag: forward[1]
    bag_size: forward[2]
    maximum_indices: forward[3]
    num_weights: m

# The forward op's fast path for sums leaves offset2bag empty, and this op does not rebuild it.
- ops: [_embedding_bag_dense_backward]
  args:
    offset2bag: _embedding_bag(ones([m, 1]), indices, starts, mode=1)[1]

- ops: [_embedding_bag_per_sample_weights_backward]
  args:
    mode: 0
  cases:
    off_cpu: # the CPU's forward op may leave it empty, and CUDA reads it unchecked
      offset2bag: _embedding_bag(ones([m, 1]), indices, starts, mode=1)[1]

- ops: [one_hot]
  args:
    self: randint(0, 4, shape)
    num_classes: 5
