# Broken inputs of embedding, attention and recurrent ops.
# Eager does not refuse them: it dies, hangs or writes outside a tensor.

- id: embedding-bag-offsets
  cause: The kernel trusts `offsets` to have an element, and the later ones to be in range.
  owner: eager
  reproducer: |
    args = ones(3, 2), torch.tensor([0, 1]), torch.tensor([0, -(2**40)])
    assert_checks(lambda: aten.embedding_bag(*args))  # raises: not refused
  where:
    - ops: [_embedding_bag.default, _embedding_bag_forward_only.default, embedding_bag.padding_idx]
      cases: [invalid.offsets=empty]
      kinds: [eager_crash]
    - ops: [embedding_bag.default]
      cases: [invalid.offsets=too_low]
      kinds: [eager_crash]

- id: embedding-bag-backward-ranges
  cause: >-
    The dense backward kernel checks neither its indices nor its bags against the tensors that they
    index.
  owner: eager
  reproducer: |
    zero, far = torch.tensor([0]), torch.tensor([2**40])
    args = ones(1, 2), far, zero, zero + 1, zero, 3, False, 0, None
    assert_checks(lambda: aten._embedding_bag_dense_backward(*args))  # raises: not refused
  where:
    - ops: [_embedding_bag_backward.default, _embedding_bag_dense_backward.default]
      cases: [
        invalid.grad=fewer_rows, invalid.indices=too_high, invalid.indices=too_low,
        invalid.num_weights=zero, invalid.offset2bag=too_high, invalid.offset2bag=too_low,
      ]
      kinds: [eager_crash]

- id: embedding-bag-weights-backward-ranges
  cause: The kernel checks neither its indices nor its bags against the tensors that they index.
  owner: eager
  reproducer: |
    zero, far = torch.tensor([0]), torch.tensor([2**40])
    args = ones(1, 2), ones(3, 2), far, zero, zero, 0
    assert_checks(lambda: aten._embedding_bag_per_sample_weights_backward(*args))  # raises: not refused
  where:
    - ops: [_embedding_bag_per_sample_weights_backward.default]
      cases: [
        invalid.grad=fewer_rows, invalid.indices=too_high, invalid.indices=too_low,
        "invalid.offset2bag=*", invalid.weight=fewer_rows,
      ]
      except: [invalid.offset2bag=int16, invalid.offset2bag=float32]
      kinds: [eager_crash]

- id: flash-attention-batch-size
  cause: The CPU kernel does not check that keys and values have the queries' batch size.
  owner: eager
  reproducer: |
    query, key = ones(2, 1, 2, 4), ones(1, 1, 2, 4)[:0].clone()
    call = partial(aten._scaled_dot_product_flash_attention_for_cpu, query, key, key)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_scaled_dot_product_flash_attention_for_cpu.default]
      cases: [invalid.key=fewer_rows, invalid.value=fewer_rows]
      kinds: [eager_crash]

- id: flash-attention-backward-sizes
  cause: The CPU kernel does not check its tensors' shapes against each other.
  owner: eager
  reproducer: |
    x = ones(2, 1, 2, 4)
    args = ones(1, 1, 2, 4), x, x, x, x, ones(2, 1, 2), 0.0, False
    call = partial(aten._scaled_dot_product_flash_attention_for_cpu_backward, *args)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_scaled_dot_product_flash_attention_for_cpu_backward.default]
      cases: [
        "invalid.grad_out=*", invalid.key=fewer_rows, invalid.logsumexp=higher_rank,
        "invalid.out=*", invalid.value=fewer_rows,
      ]
      except: [
        "invalid.*=bool", "invalid.*=int*", "invalid.*=float*", "invalid.*=complex*",
        "invalid.*=no_dims", "invalid.*=empty",
      ]
      kinds: [eager_crash]

- id: segment-reduce-backward-unchecked
  cause: The backward kernel checks neither `lengths` nor the shapes of its tensors.
  owner: eager
  reproducer: |
    call = partial(
        aten._segment_reduce_backward, ones(0), ones(1), ones(2), "sum", lengths=torch.tensor([2])
    )
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_segment_reduce_backward.default]
      cases: [
        "invalid.data=*", "invalid.grad=*", "invalid.lengths=*", invalid.output=higher_rank,
        invalid.output=longer,
      ]
      except: [
        "invalid.*=bool", "invalid.*=int*", "invalid.*=float*", "invalid.*=complex*",
        invalid.data=no_dims, invalid.lengths=no_dims, invalid.lengths=missing,
      ]
      kinds: [eager_crash, eager_overflow]

- id: attention-no-heads
  cause: The fused attention ops divide by the number of heads, which may be 0.
  owner: eager
  reproducer: |
    call = partial(aten._transform_bias_rescale_qkv, ones(1, 2, 12), ones(12), 0)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_native_multi_head_attention.default]
      cases: [invalid.num_head=zero]
      kinds: [eager_crash]
    - ops: [_transform_bias_rescale_qkv.default, _transformer_encoder_layer_fwd.default]
      cases: [invalid.num_heads=zero]
      kinds: [eager_crash]

- id: qkv-transform-bias
  cause: The kernel checks neither the size nor the dtype of its bias.
  owner: eager
  reproducer: |
    call = partial(aten._transform_bias_rescale_qkv, ones(1, 2, 12), ones(0), 2)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_native_multi_head_attention.default, _transformer_encoder_layer_fwd.default]
      cases: [invalid.qkv_bias=bool]
      kinds: [eager_crash]
    - ops: [_transform_bias_rescale_qkv.default]
      cases: [invalid.qkv=float64, "invalid.qkv_bias=*"]
      kinds: [eager_crash]

- id: packed-rnn-no-batch-sizes
  cause: The recurrent ops read the first of `batch_sizes` though there is none.
  owner: eager
  reproducer: |
    args = ones(1, 1), ones(0).long(), ones(1, 1, 1), [ones(1, 1)] * 2, False, 1, 0.0, False, False
    assert_checks(lambda: aten.rnn_tanh.data(*args))  # raises: not refused
  where:
    - ops: [gru.data, lstm.data, rnn_relu.data, rnn_tanh.data]
      cases: [invalid.batch_sizes=empty]
      kinds: [eager_crash]

- id: lstm-input-size
  cause: >-
    `lstm` hands its input and states to oneDNN without checking them against the weights.
  owner: eager
  reproducer: |
    state, weights = ones(1, 1, 1), [ones(4, 1), ones(4, 1)]
    args = ones(1, 1, 2), [state, state], weights, False, 1, 0.0, False, False, False
    assert_checks(lambda: torch.no_grad()(torch.lstm)(*args))  # raises: not refused
  where:
    - ops: [lstm.data]
      cases: [invalid.hx=fewer_rows]
      kinds: [eager_crash]
    - ops: [lstm.input]
      cases: [invalid.input=higher_rank, invalid.input=longer]
      kinds: [eager_crash]

- id: pad-packed-negative-batch
  cause: The op does not check that `batch_sizes` are positive.
  owner: eager
  reproducer: |
    sizes = torch.tensor([2, -(10**8)])
    call = partial(aten._pad_packed_sequence, ones(2, 1), sizes, False, 0, 2)
    assert_survives(call)  # raises: crashed
  where:
    - ops: [_pad_packed_sequence.default]
      cases: [invalid.batch_sizes=too_low]
      kinds: [eager_crash]

- id: lstm-cell-backward-gate-count
  cause: The op splits the gates' second dimension in four, and does not check that it got four parts.
  owner: eager
  reproducer: |
    state, gates = ones(3, 5), ones(3, 3)
    args = state, state, gates, gates, None, None, state, state
    assert_checks(lambda: aten._thnn_differentiable_lstm_cell_backward(*args))  # raises: not refused
  where:
    - ops: [_thnn_differentiable_lstm_cell_backward.default]
      cases: [invalid.hidden_gates=higher_rank, invalid.input_gates=higher_rank]
      kinds: [eager_crash]
      intermittent: true
