# Ops that accept a written tensor which overlaps an input or itself, and then give wrong values.

- id: in-place-operand-is-a-slice-of-self
  cause: The check for overlap gives up on tensors that are not dense, so the op reads what it has just written.
  owner: eager
  reproducer: |
    x = torch.arange(1.0, 61).view(3, 4, 5)
    expected = x / x[:, :1]
    assert_close(x.div_(x[:, :1]), expected)  # raises: not close
  ops:
    [
      __ilshift__.Tensor, __irshift__.Tensor, __ixor__.Tensor, _add_relu_.Tensor, add_.Tensor,
      addcdiv_.default, addcmul_.default, arctan2_.default, atan2_.default,
      bitwise_left_shift_.Tensor, bitwise_right_shift_.Tensor, bitwise_xor_.Tensor, div_.Tensor,
      div_.Tensor_mode, divide_.Tensor, divide_.Tensor_mode, floor_divide_.Tensor, fmod_.Tensor,
      ge_.Tensor, greater_.Tensor, greater_equal_.Tensor, gt_.Tensor, hypot_.default,
      igamma_.default, igammac_.default, le_.Tensor, less_.Tensor, less_equal_.Tensor, lt_.Tensor,
      mul_.Tensor, multiply_.Tensor, pow_.Tensor, remainder_.Tensor, sub_.Tensor, subtract_.Tensor,
      true_divide_.Tensor, xlogy_.Tensor,
    ]
  cases: ["overlap.self=column"]
  trigger: overlapping_write
  kinds: [form_values]
  cure: contiguous
  where: [{}, {ops: [lerp_.Scalar, lerp_.Tensor], intermittent: true}] # only NaN and infinity show it

- id: out-may-overlap-an-input
  cause: The out= form does not check whether its buffer partly overlaps an input.
  owner: eager
  reproducer: |
    memory = torch.arange(5.0)
    x, out = memory[:4].view(2, 2), memory[1:].view(2, 2)
    expected = x.tril()
    assert_close(torch.tril(x, out=out), expected)  # raises: not close
  ops:
    [
      _batch_norm_with_update.out, _log_softmax.out, _log_softmax_backward_data.out,
      _native_batch_norm_legit.no_stats_out, _native_batch_norm_legit.out, _softmax.out,
      _softmax_backward_data.out, cummax.out, cummin.out, log_sigmoid.out,
      log_sigmoid_forward.output, log_softmax.int_out, native_batch_norm.out, softmax.int_out,
      threshold.out, threshold_backward.grad_input, tril.out, triu.out,
    ]
  cases: ["overlap.*=shifted"]
  trigger: input_as_buffer
  kinds: [out_values]
  cure: fresh_buffers

- id: in-place-product-on-expanded-self
  cause: The op accepts an expanded `self`, and adds every row's product to the one row in memory.
  owner: eager
  reproducer: |
    x, a, b = torch.zeros(1, 1, 1).expand(2, 1, 1), ones(2, 1, 1), ones(2, 1, 1)
    assert_close(x.baddbmm_(a, b), ones(2, 1, 1))  # raises: not close
  ops: [addmv_.default, baddbmm_.default]
  cases: [overlap.self=itself]
  kinds: [form_values]
  cure: contiguous(self)

- id: masked-scatter-from-self
  cause: The op accepts `self` as its source, and reads elements that it has overwritten.
  owner: eager
  reproducer: |
    x, mask = torch.arange(3.0), torch.tensor([False, True, True])
    expected = x.masked_scatter(mask, x)
    assert_close(x.masked_scatter_(mask, x), expected)  # raises: not close
  ops: [masked_scatter_.default]
  trigger: overlapping_write
  kinds: [form_values]
  cure: contiguous(source)

- id: addbmm-in-place-resizes-self
  cause: In place of refusing a `self` that would have to broadcast, the op resizes it and adds to the wrong values.
  owner: eager
  reproducer: |
    x, a, b = torch.tensor([[1.0], [2.0]]), ones(1, 2, 1), ones(1, 1, 2)
    expected = x.addbmm(a, b)
    assert_close(x.addbmm_(a, b), expected)  # raises: not close
  ops: [addbmm_.default]
  trigger: size(self) != [size(batch1, 1), size(batch2, 2)]
  kinds: [form_values]
  cure: {self: "clone(contiguous(expand(self, [size(batch1, 1), size(batch2, 2)])))"}

- id: fill-of-expanded-self
  cause: These ops warn that an expanded `self` is deprecated, and write to it all the same.
  owner: eager
  by_design: true
  reproducer: |
    x, mask = torch.zeros(1).expand(2), torch.tensor([True, False])
    expected = x.masked_fill(mask, 1)
    assert_close(x.masked_fill_(mask, 1), expected)  # raises: not close
  ops: [index_fill_.int_Scalar, index_fill_.int_Tensor, index_put_.default, masked_fill_]
  cases: [overlap.self=itself]
  kinds: [form_values]
  cure: contiguous(self)

- id: triangle-of-an-expanded-matrix
  cause: The op accepts a matrix whose rows share memory, and clears in each what it should in another.
  owner: eager
  reproducer: |
    x = torch.arange(1.0, 4).expand(2, 3)
    expected = x.triu(1)
    assert_close(x.triu_(1), expected)  # raises: not close
  ops: [tril_.default, triu_.default]
  cases: ["overlap.self=itself,shape=rank*"]
  kinds: [form_values]
  cure: contiguous
  intermittent: true # it takes a pair of terms
