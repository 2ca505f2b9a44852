# Eager kernels that read or write a tensor as if it were contiguous. The layout witness finds them.

- id: fused-optimizers-ignore-strides
  cause: The fused CPU optimizers walk each tensor's memory in order, whatever its strides.
  owner: eager
  reproducer: |
    grad, param = torch.arange(6.0).view(2, 3), torch.zeros(3, 2).t()
    options = dict(weight_decay=0, momentum=0, dampening=0, nesterov=False, maximize=False)
    torch._fused_sgd_([param], [grad], [], lr=1.0, is_first_step=True, **options)
    assert_close(param, -grad)  # raises: not close
  ops: [_fused_sgd_, _fused_adam_, _fused_adamw_, _fused_adagrad_]
  trigger: strided_input
  kinds: &wrong [layout_values, precision_values]
  cure: contiguous

- id: flash-attention-needs-unit-stride
  cause: The CPU kernels take the last stride of the query, key and value to be 1.
  owner: eager
  reproducer: |
    attend = aten._scaled_dot_product_flash_attention_for_cpu
    x = torch.arange(8.0).view(1, 1, 2, 4)
    assert_close(attend(x, x, stepped(x))[0], attend(x, x, x)[0])  # raises: not close
  trigger: strided_input(query, key, value, grad_out)
  kinds: *wrong
  cure: contiguous
  where:
    - {ops: [_scaled_dot_product_flash_attention_for_cpu.default], torch: "<2.14"}
    - {ops: [_scaled_dot_product_flash_attention_for_cpu_backward.default]}

- id: ctc-loss-concatenated-targets-stride
  cause: For targets in one row, a sequence's start is not multiplied by the stride.
  owner: eager
  reproducer: |
    scores = torch.arange(24.0).view(4, 2, 3).sin().log_softmax(2)
    loss = lambda targets: torch.ctc_loss(scores, targets, [4, 4], [2, 2])
    targets = torch.tensor([1, 2, 2, 1])
    assert_close(loss(targets.repeat_interleave(2)[::2]), loss(targets))  # raises: not close
  ops: [ctc_loss, _ctc_loss, _ctc_loss_backward]
  cases: [case=concatenated]
  trigger: strided_input(targets)
  intermittent: true # what it reads between the targets may be no label, and then it dies
  where:
    - {kinds: *wrong, cure: contiguous}
    - {kinds: [eager_crash]}

- id: layer-norm-backward-statistics-strides
  cause: The kernel reads the mean and the inverse deviation as if they were contiguous.
  owner: eager
  reproducer: |
    x, rest = torch.arange(6.0).view(2, 3).exp(), (None, None, [True, False, False])
    _, mean, rstd = torch.native_layer_norm(x, [3], None, None, 1e-5)
    backward = lambda mean: aten.native_layer_norm_backward(x.sin(), x, [3], mean, rstd, *rest)
    assert_close(backward(stepped(mean))[0], backward(mean)[0])  # raises: not close
  ops: [native_layer_norm_backward.default]
  trigger: strided_input(mean, rstd)
  kinds: *wrong
  cure: contiguous

- id: native-group-norm-ignores-strides
  torch: "<2.14"
  cause: The native op and its backward op read their tensors as if they were contiguous.
  owner: eager
  explanation: >-
    `group_norm` makes copies first.
  reproducer: |
    x, weight = torch.arange(4.0).view(1, 2, 2), torch.ones(2)
    norm = lambda weight: torch.native_group_norm(x, weight, None, 1, 2, 2, 1, 1e-5)[0]
    assert_close(norm(stepped(weight)), norm(weight))  # raises: not close
  kinds: *wrong
  cure: contiguous
  where:
    - {ops: [native_group_norm.default], trigger: "strided_input(weight, bias)"}
    - {ops: [native_group_norm_backward.default], trigger: strided_input}

- id: quantized-batch-norm-parameter-strides
  cause: The kernel reads the weight, the bias and the statistics as if they were contiguous.
  owner: eager
  reproducer: |
    x, one = torch.quantize_per_tensor(ones(1, 2, 1, 1), 1.0, 0, torch.quint8), ones(2)
    norm = lambda weight: torch.quantized_batch_norm(x, weight, one, one - 1, one, 0, 1.0, 0)
    assert_close(norm(stepped(one)).int_repr(), norm(one).int_repr())  # raises: not equal
  ops: [quantized_batch_norm.default, "quantized::batch_norm*"]
  trigger: strided_input(weight, bias, mean, var)
  kinds: *wrong
  cure: contiguous

- id: dynamic-convolution-range-ignores-strides
  cause: The op finds its input's range from the memory, whatever the strides, and quantizes by that.
  explanation: Only FBGEMM's kernel does. On a processor with VNNI, the default engine may choose oneDNN's.
  owner: eager
  reproducer: |
    torch.backends.quantized.engine = "fbgemm"
    weight = torch.quantize_per_tensor(ones(1, 1, 1, 1), 1.0, 0, torch.qint8)
    packed = torch.ops.quantized.conv2d_prepack(weight, None, [1, 1], [0, 0], [1, 1], 1)
    x, convolve = torch.tensor([[[[0.1, 0.2]]]]), torch.ops.quantized.conv2d_dynamic
    assert_close(convolve(stepped(x), packed), convolve(x, packed))  # raises: not close
  ops: ["quantized::conv*d_dynamic"]
  intermittent: true # it depends on the processor
  trigger: strided_input
  kinds: *wrong
  cure: contiguous

- id: weight-norm-ignores-strides
  cause: The fused kernels read their tensors as if they were contiguous.
  owner: eager
  reproducer: |
    v, g = torch.arange(6.0).double().view(3, 2).t(), ones(2, 1).double()
    norm = torch._weight_norm_interface
    assert_close(norm(v, g)[0], norm(v.contiguous(), g)[0])  # raises: not close
  kinds: *wrong
  cure: contiguous
  where:
    - ops: [_weight_norm_interface.default]
      trigger: strided_input
      example: dtype=float64,layout.v=transposed
    - {ops: [_weight_norm_interface_backward.default], trigger: strided_input(grad_w)}

- id: fractional-pool-backward-index-strides
  cause: The backward kernels read the indices as if they were contiguous.
  owner: eager
  reproducer: |
    x = torch.arange(16.0).view(1, 1, 4, 4)
    y, indices = aten.fractional_max_pool2d(x, [2, 2], [2, 2], torch.zeros(1, 1, 2))
    backward = partial(aten.fractional_max_pool2d_backward, y, x, [2, 2], [2, 2])
    assert_close(backward(indices.mT.contiguous().mT), backward(indices))  # raises: not close
  ops: [fractional_max_pool2d_backward.default, fractional_max_pool3d_backward.default]
  where:
    - {trigger: strided_input(indices), kinds: *wrong, cure: contiguous}
    - {cases: ["layout*"], kinds: [layout_refusal], message: index >= 0}

- id: embedding-bag-index-strides
  cause: The private ops read the indices and the sizes of the bags as if they were contiguous.
  owner: eager
  reproducer: |
    weight, indices = torch.arange(200.0).view(100, 2), torch.tensor([1, 2])
    bag = lambda indices: torch._embedding_bag(weight, indices, torch.tensor([0]))[0]
    assert_close(bag(stepped(indices)), bag(indices))  # raises: not close
  where:
    - ops: [_embedding_bag.default, _embedding_bag_forward_only.default]
      cases: ["layout*"]
      kinds: [layout_refusal]
      message: Expected idx >= 0|Expected i < index_size|offsets\[-1\] can not be greater
    - ops: [_embedding_bag_dense_backward.default]
      trigger: strided_input(bag_size)
      example: arg.mode=1,layout=stepped
      kinds: *wrong
      cure: contiguous

- id: slow-conv2d-backward-input-strides
  cause: The gradient of the weight takes the input and the weight to be laid out alike, and without gaps.
  owner: eager
  explanation: >-
    For a channels-last input beside a contiguous weight, it refuses the gradient that it has made itself.
  reproducer: |
    x, grad, wanted = torch.arange(9.0).view(1, 1, 3, 3), ones(1, 1, 2, 2), [False, True, False]
    backward = lambda x: aten._slow_conv2d_backward(grad, x, grad, [2, 2], [1, 1], [0, 0], wanted)
    assert_close(backward(stepped(x))[1], backward(x)[1])  # raises: not close
  ops: [_slow_conv2d_backward.output_mask, _slow_conv2d_backward.grad_input]
  where:
    - {trigger: "strided_input(self, weight)", kinds: *wrong, cure: contiguous}
    - {cases: ["layout*"], kinds: [layout_refusal], message: grad_weight must be contiguous}

- id: onednn-ignores-strides
  cause: The oneDNN convolution reads its bias, and the LSTM layer its tensors, as if contiguous.
  owner: eager
  reproducer: |
    x, weight, bias = ones(1, 1, 1, 1), ones(2, 1, 1, 1), ones(2)
    convolve = lambda bias: torch.mkldnn_convolution(x, weight, bias, [0, 0], [1, 1], [1, 1], 1)
    assert_close(convolve(stepped(bias)), convolve(bias))  # raises: not close
  kinds: *wrong
  cure: contiguous
  where:
    - {ops: [mkldnn_convolution.default], trigger: strided_input(bias)}
    - {ops: [mkldnn_rnn_layer.default], trigger: strided_input}

- id: dynamic-4bit-matmul-ignores-strides
  cause: The kernel reads its input and its packed weights as if they were contiguous.
  owner: eager
  reproducer: |
    packed = torch._dyn_quant_pack_4bit_weight(ones(1, 16).byte(), ones(1), None, 32, 32, 1)
    product = lambda x: torch._dyn_quant_matmul_4bit(x, packed, 32, 32, 1)
    assert_close(product(stepped(ones(1, 32))), product(ones(1, 32)))  # raises: not close
  ops: [_dyn_quant_matmul_4bit.default]
  trigger: strided_input
  kinds: *wrong
  cure: contiguous

- id: masked-softmax-ignores-strides
  cause: The kernel reads its input, and writes its result, as if they were contiguous.
  owner: eager
  reproducer: |
    x, mask = torch.arange(6.0).view(3, 2).t(), torch.tensor([[True, False, False]] * 2)
    softmax = lambda x: torch._masked_softmax(x, mask, 1, 2)
    assert_close(softmax(x), softmax(x.contiguous()))  # raises: not close
  ops: [_masked_softmax.default]
  trigger: strided_input(self)
  kinds: *wrong
  cure: contiguous

- id: nested-sizes-read-as-contiguous
  cause: The op reads its table of sizes as if it were contiguous.
  owner: eager
  reproducer: |
    sizes = torch.tensor([[2, 3], [4, 5]]).t()
    strides = torch._nested_compute_contiguous_strides_offsets
    assert_close(strides(sizes), strides(sizes.contiguous()))  # raises: not equal
  ops: [_nested_compute_contiguous_strides_offsets.default]
  trigger: strided_input
  kinds: *wrong
  cure: contiguous

- id: rowwise-prune-ignores-strides
  cause: The op copies each row's memory, whatever the weight's strides.
  owner: eager
  reproducer: |
    weight = torch.arange(4.0).view(2, 2).t()
    pruned, _ = torch._rowwise_prune(weight, torch.tensor([True, True]), torch.int32)
    assert_close(pruned, weight)  # raises: not close
  ops: [_rowwise_prune.default]
  trigger: strided_input(weight)
  kinds: *wrong
  cure: contiguous

- id: saturate-to-fp16-misses-strided-weights
  cause: The op clamps a contiguous copy of a strided weight, and returns the weight as it was.
  owner: eager
  reproducer: |
    weight = torch.full((2, 2), 1e6)
    assert torch._saturate_weight_to_fp16(weight.t()).max() == 65504, "too large"  # raises: too large
  ops: [_saturate_weight_to_fp16.default]
  trigger: strided_input
  kinds: *wrong
  cure: contiguous

- id: transposed-convolution-keeps-a-batch
  cause: For a contiguous input with no batch, the op adds one in place and returns it too.
  owner: eager
  reproducer: |
    x, convolve = ones(1, 2, 2), aten.slow_conv_transpose2d
    shapes = [convolve(one, ones(1, 1, 1, 1), [1, 1]).shape for one in (stepped(x), x)]
    assert shapes[0] == shapes[1], shapes  # raises: [1, 1, 2, 2]
  ops: [slow_conv_transpose2d.default]
  trigger: dim(self) == 3
  kinds: [layout_values]
  message: shape is
  cure: {self: "unsqueeze(self, 0)"}

- id: set-drops-lazy-bits
  cause: The tensor takes the source's memory, but keeps its own neg and conj bits.
  owner: eager
  reproducer: |
    x = torch.tensor([1j]).conj()
    assert_close(x.new_empty(0).set_(x), x)  # raises: not close
  ops: [set_.source_Tensor]
  trigger: lazy_bit
  kinds: *wrong
  cure: resolve_bits

- id: batch-norm-backward-weight-stride
  cause: For a matrix or a channels-last input, the kernel reads the weight as if it were contiguous.
  owner: eager
  reproducer: |
    x, one = torch.randn(7, 11), ones(11)
    backward = lambda weight: aten.native_batch_norm_backward(x, x, weight, *[one] * 4, True, 0.1, [True] * 3)
    assert_close(backward(stepped(one))[0], backward(one)[0])  # raises: not close
  ops: [_batch_norm_impl_index_backward.default, batch_norm_backward.default, native_batch_norm_backward.default]
  trigger: strided_input(weight)
  kinds: *wrong
  cure: contiguous(weight)
  intermittent: true # it takes a pair of terms

- id: gather-misreads-an-expanded-int32-index
  cause: The fast path for an expanded index is given a dense int64 copy, and reads only its first row.
  owner: eager
  reproducer: |
    x, index = torch.arange(48.0).view(3, 16), torch.tensor([[1], [2]]).int().expand(2, 16)
    assert_close(x.gather(0, index), x[1:])  # raises: not close
  ops: [gather.default]
  cases: [index=int32]
  trigger: strided_input(index)
  kinds: [layout_values, precision_values]
  cure: contiguous(index)
  intermittent: true # it takes a pair of terms

- id: observer-ignores-its-range-strides
  cause: With a range for each row, the observer reads and writes `running_min` and `running_max` as if contiguous.
  owner: eager
  reproducer: |
    x, on, low = torch.tensor([[-1.0, 1], [-2, 2]]), ones(1).long(), stepped(-ones(2))
    rest = ones(2), ones(2), ones(2).int(), 0.5, 0, 255, 0, True
    aten._fused_moving_avg_obs_fq_helper(x, on, on, low, *rest)
    assert_close(low, torch.tensor([-1, -1.5]))  # raises: not close
  ops: [_fused_moving_avg_obs_fq_helper.default, fused_moving_avg_obs_fake_quant.default]
  cases: [arg.per_row_fake_quant=True]
  trigger: strided_input(running_min, running_max)
  kinds: [layout_values]
  cure: contiguous(running_min, running_max)
  intermittent: true # it takes a pair of terms

- id: fill-diagonal-wraps-past-a-column-major-tensor
  cause: With `wrap`, the op counts the elements to fill as if by rows, and runs past a column-major tensor.
  owner: eager
  explanation: >-
    It throws if the storage ends there, and else overwrites what follows.
  reproducer: |
    whole = ones(4, 7)
    whole[:2].t().fill_diagonal_(0, wrap=True)
    assert whole[2:].all(), "wrote outside"  # raises: wrote outside
  ops: [fill_diagonal_.default]
  cases: ["layout*,arg.wrap=True"]
  kinds: [layout_refusal]
  message: out of bounds for storage
  intermittent: true # it takes a pair of terms
