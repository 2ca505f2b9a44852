# Inputs that kill the process in eager, where an error or a result is due.

- id: masked-softmax-empty-dim
  cause: The kernel does not return early when the dimension is empty.
  owner: eager
  explanation: >-
    The row of `_masked_softmax_backward` calls it too.
  reproducer: |
    x = torch.empty(3, 0)
    assert_survives(lambda: torch._masked_softmax(x, x.bool(), 1, 2))  # raises: crashed
  kinds: [eager_crash]
  ops: [_masked_softmax.default, _masked_softmax_backward.default]
  cases: ["shape=empty_*"]
  except: [shape=empty_n, shape=empty_m, shape=empty_first, shape=empty_between]

- id: nested-offsets-of-no-components
  cause: The offset of the first component is written even if there is none.
  owner: eager
  reproducer: |
    sizes = torch.empty(0, 3, dtype=torch.int64)
    assert_survives(lambda: torch._nested_compute_contiguous_strides_offsets(sizes))  # raises: crashed
  kinds: [eager_crash]
  devices: any
  ops: [_nested_compute_contiguous_strides_offsets.default]
  cases: [shape=empty_n, shape=empty_first, shape=empty_between]

- id: pdist-backward-no-rows
  cause: The backward kernel does not return early for a matrix with no rows.
  owner: eager
  reproducer: |
    none, backward = torch.empty(0), torch.ops.aten._pdist_backward
    assert_survives(lambda: backward(none, torch.empty(0, 7), 3.0, none))  # raises: crashed
  kinds: [eager_crash]
  ops: [_pdist_backward.default]
  cases: [shape=empty_m]

- id: flash-attention-no-queries
  cause: The CPU kernel divides by its block of queries, which may be empty.
  owner: eager
  explanation: >-
    The row of its backward op calls it too.
  reproducer: |
    attend = torch.ops.aten._scaled_dot_product_flash_attention_for_cpu
    query, key = torch.empty(1, 2, 0, 4), torch.ones(1, 2, 1, 4)
    assert_survives(lambda: attend(query, key, key))  # raises: crashed
  kinds: [eager_crash]
  message: signal 8
  ops:
    - _scaled_dot_product_flash_attention_for_cpu.default
    - _scaled_dot_product_flash_attention_for_cpu_backward.default
  cases: [shape=empty_m, shape=empty_first, shape=empty_between]

- id: sparse-broadcast-to-zero
  cause: Broadcasting a sparse dimension to size 0 divides by that size.
  owner: eager
  reproducer: |
    x = torch.ones(3, 1).to_sparse()
    assert_survives(lambda: torch._sparse_broadcast_to(x, [3, 0]))  # raises: crashed
  kinds: [eager_crash]
  message: signal 8
  ops: [_sparse_broadcast_to.default]
  cases: [shape=empty_m, shape=empty_first, shape=empty_between]

- id: qkv-transform-empty
  cause: The kernel does not return early for an empty input.
  owner: eager
  explanation: >-
    It dies for an empty batch, and for heads of no width.
  reproducer:
    - |
      x = torch.empty(0, 5, 12)
      assert_survives(lambda: torch._transform_bias_rescale_qkv(x, torch.ones(12), 2))  # raises: crashed
    - |
      x = torch.empty(3, 5, 0)
      assert_survives(lambda: torch._transform_bias_rescale_qkv(x, torch.ones(0), 2))  # raises: crashed
  kinds: [eager_crash]
  ops: [_transform_bias_rescale_qkv.default]
  cases: [shape=empty_n, shape=empty_k, shape=empty_first, shape=empty_between]

- id: onednn-lstm-empty
  cause: oneDNN's LSTM is handed sizes of 0, and divides by them.
  owner: eager
  explanation: >-
    `lstm` keeps empty inputs from it, but not a hidden size of 0.
  reproducer: |
    state, weights = torch.empty(1, 3, 0), [torch.empty(0, 7), torch.empty(0, 0)]
    args = torch.ones(4, 3, 7), [state, state], weights, False, 1, 0.0, False, False, False
    assert_survives(lambda: torch.no_grad()(torch.lstm)(*args))  # raises: crashed
  kinds: [eager_crash]
  intermittent: true # it depends on the processor
  devices: any
  where:
    - ops: [lstm.input]
      cases: [shape=empty_m]
    - ops: [mkldnn_rnn_layer.default]
      cases: ["shape=empty_*"]

- id: quantized-lstm-cell-one-state
  cause: The cell reads two states from its list without checking that it has two.
  owner: eager
  reproducer: |
    x, w, b = torch.ones(1, 1), torch.ones(4, 1, dtype=torch.int8), torch.ones(4)
    args = x, [x], w, w, b, b, w, w, w, w, 1.0, 1.0, 0, 0
    assert_survives(lambda: torch.quantized_lstm_cell(*args))  # raises: crashed
  kinds: [eager_crash]
  ops: [quantized_lstm_cell.default, quantized::quantized_lstm_cell_dynamic]
  cases: [length=one, "invalid.hx=*_items"]
  intermittent: true # it depends on what lies past the list
  devices: any

- id: smooth-l1-backward-integer-beta
  cause: For integers, beta is truncated to 0, and the vector loop divides by it.
  owner: eager
  reproducer: |
    x = torch.ones(256, dtype=torch.int64)
    assert_survives(lambda: torch.ops.aten.smooth_l1_loss_backward(x, x, x, 0, 0.5))  # raises: crashed
  kinds: [eager_crash]
  message: signal 8
  ops: [smooth_l1_loss_backward.default, smooth_l1_loss_backward.grad_input]
  cases: ["dtype*=*int*"]
  except: [dtype.grad_output=int64, dtype.target=int64]

- id: adaptive-max-pool3d-backward-strides
  cause: The kernel reads the indices as if they were contiguous.
  owner: eager
  explanation: >-
    It writes wherever the values between them point.
  reproducer: |
    x, aten = torch.rand(1, 1, 2, 2, 2), torch.ops.aten
    y, indices = aten.adaptive_max_pool3d(x, [1, 1, 2])
    stepped = torch.stack([indices, torch.full_like(indices, 2**40)], -1)[..., 0]
    assert_survives(lambda: aten.adaptive_max_pool3d_backward(y, x, stepped))  # raises: crashed
  kinds: [eager_crash]
  silent: true
  ops: [adaptive_max_pool3d_backward.default, adaptive_max_pool3d_backward.grad_input]
  trigger: strided_input(indices)

- id: batch-norm-eval-without-statistics
  cause: Outside training, the kernel reads the running statistics though there are none.
  owner: eager
  explanation: >-
    `batch_norm` checks for them, but the ops below it do not.
  reproducer: |
    args = torch.ones(2, 3), None, None, None, None, False, 0.1, 1e-5
    assert_survives(lambda: torch.native_batch_norm(*args))  # raises: crashed
  kinds: [eager_crash]
  where:
    - ops: [_native_batch_norm_legit.no_stats, _native_batch_norm_legit.no_stats_out]
      trigger: training == False
    - ops: [native_batch_norm.default, native_batch_norm.out]
      trigger: False if training else (running_var == None if running_mean != None else True)
      example: case=untracked,arg.training=False

- id: batch-norm-backward-without-statistics
  cause: The kernel reads the saved statistics in training, and the running ones otherwise, though all are optional.
  owner: eager
  reproducer: |
    x = torch.ones(2, 3)
    args = x, x, None, None, None, None, None, True, 1e-5, [True] * 3
    assert_survives(lambda: torch.ops.aten.native_batch_norm_backward(*args))  # raises: crashed
  kinds: [eager_crash]
  ops:
    - batch_norm_backward.default
    - native_batch_norm_backward.default
    - _batch_norm_impl_index_backward.default
  where:
    - cases: ["arg.save_*=None", "invalid.save_*=missing"]
    - {cases: ["arg.running_*=None,arg.*=False"], intermittent: true} # it takes a pair of terms

- id: nnpack-kernel-larger-than-input
  cause: The op does not check that the kernel fits in the padded input.
  owner: eager
  silent: false
  reproducer: |
    x, weight, bias = torch.ones(2, 2, 2, 2), torch.ones(3, 2, 2, 3), torch.ones(3)


    def convolve():
        torch.set_num_threads(1)
        torch._nnpack_available()  # starts NNPACK
        torch._nnpack_spatial_convolution(x, weight, bias, [0, 0], [1, 2])


    assert_survives(convolve)  # raises: crashed
  ops: [_nnpack_spatial_convolution.default]
  trigger: >-
    (size(weight)[-1] > size(input)[-1] + 2 * padding[-1])
    + (size(weight)[-2] > size(input)[-2] + 2 * padding[0])
  kinds: [eager_crash]
  intermittent: true # it takes a pair of terms

- id: int8-matmul-needs-alignment
  cause: >-
    The bfloat16 kernel of _weight_int8pack_mm reads its input with aligned loads, and does not check
    that it is aligned.
  explanation: With AVX-512 it reads its weight so too.
  owner: eager
  silent: false
  reproducer: |
    x, scales = torch.ones(17).bfloat16()[1:].view(1, 16), torch.ones(4).bfloat16()
    weight = torch.ones(4, 16, dtype=torch.int8)
    assert_survives(lambda: torch._weight_int8pack_mm(x, weight, scales))  # raises: crashed
  kinds: [eager_crash]
  ops: [_weight_int8pack_mm.default]
  cases: ["dtype*=bfloat16"]
  where:
    - {trigger: storage_offset(self) > 0, example: "dtype=bfloat16,layout=offset"}
    - {trigger: storage_offset(mat2) > 0, intermittent: true}  # it depends on the processor

- id: private-stack-of-no-tensors
  cause: _stack reads the first tensor of its list without checking that there is one.
  owner: eager
  silent: false
  reproducer: |
    assert_survives(lambda: torch._stack([], 0, out=torch.empty(0)))  # raises: crashed
  kinds: [eager_crash]
  ops: [_stack.default, _stack.out]
  trigger: len(tensors) == 0
  example: invalid.tensors=no_items

- id: lazy-bit-write-without-result
  cause: >-
    After an op has written to a tensor with the neg or conj bit, the fallback for that bit reads
    and replaces the op's result, though the op may return nothing.
  owner: eager
  silent: false
  explanation: The stale slot is freed twice, which corrupts the heap where no assertion fires.
  reproducer: |
    values, indices = torch.zeros(3)._neg_view(), torch.zeros(3).long()
    torch._cummax_helper(torch.ones(3), values, indices, 0)  # raises: is_same(returned_output)

- id: convolution-backward-needs-bias-sizes
  cause: For an empty batch, the bias's gradient is made from `bias_sizes` though that is optional.
  owner: eager
  reproducer: |
    x, rest = ones(0, 1, 1), ([1], [0], [1], False, [0], 1, [True] * 3)
    assert_survives(lambda: aten.convolution_backward(x, x, ones(1, 1, 1), None, *rest))  # raises: crashed
  ops: [convolution_backward.default, convolution_backward.out]
  cases: ["shape=empty_*,arg.bias_sizes=None"]
  kinds: [eager_crash]
  message: bad_optional_access
  intermittent: true

- id: grid-sampler-backward-writes-at-nan
  cause: With border or reflection padding, the gradient is written at whatever index a NaN coordinate gives.
  explanation: Reflection also turns a huge or infinite coordinate into NaN.
  owner: eager
  reproducer: |
    tensors = ones(1, 1, 1, 8), ones(1, 1, 5, 7), torch.tensor([torch.inf, 0]).repeat(1, 1, 8, 1)
    assert_survives(lambda: aten.grid_sampler_2d_backward(*tensors, 0, 2, False, [True] * 2))  # raises: crashed
  ops: [grid_sampler_2d_backward.default]
  trigger: (padding_mode != 0) * logical_not(abs(grid) < 1e30)
  kinds: [eager_crash, eager_overflow]
  intermittent: true # it takes a pair of terms

- id: cell-backward-counts-on-its-gates
  cause: The op splits the gates into three chunks, and indexes them without counting how many there are.
  owner: eager
  reproducer: |
    args = ones(1, 1), ones(1, 3), ones(1, 1), ones(1, 1), None, None
    assert_survives(lambda: aten._thnn_differentiable_gru_cell_backward(*args))  # raises: crashed
  ops: [_thnn_differentiable_gru_cell_backward.default]
  trigger: (size(input_gates, 1) < 3) + (size(hidden_gates, 1) < 3)
  kinds: [eager_crash]
  intermittent: true # it takes a pair of terms

- id: range-truncates-its-step-to-zero
  cause: For an integer dtype, `range` truncates a fractional step to 0 and divides by it.
  owner: eager
  reproducer: |
    assert_survives(lambda: torch.range(0, 3, 0.3, dtype=torch.int64))  # raises: crashed
  ops: [range.step]
  cases: ["arg.step=0.3,arg.dtype=*int*"]
  kinds: [eager_crash]
  message: signal 8
  intermittent: true # it takes a pair of terms

- id: qint32-with-float-zero-points
  cause: Quantizing to qint32 by channel with float zero points ends the process.
  owner: eager
  reproducer: |
    args = ones(2, 2), ones(2), ones(2), 0, torch.qint32
    assert_survives(lambda: torch.quantize_per_channel(*args))  # raises: crashed
  ops: [quantize_per_channel.default]
  cases: ["case=float_zero_points,arg.dtype=qint32"]
  kinds: [eager_crash]
  intermittent: true # it takes a pair of terms
