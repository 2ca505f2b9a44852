# Broken inputs of losses, distances, optimizers and quantization ops.
# Eager does not refuse them: it dies, hangs or writes outside a tensor.

- id: ctc-loss-backward-unchecked
  cause: >-
    The backward kernel repeats none of the forward kernel's checks of lengths, targets and `blank`.
  owner: eager
  reproducer: |
    x, targets = ones(2, 1, 3), ones(1, 1).long()
    loss, alpha = aten._ctc_loss(x, targets, [2], [1])
    call = partial(aten._ctc_loss_backward, loss, x, targets, [2], [1], loss, alpha, 2**40)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_ctc_loss_backward.default]
      cases: [
        invalid.blank=too_high, invalid.blank=too_low, invalid.blank=max_int32, invalid.grad=empty,
        "invalid.input_lengths=*", invalid.log_alpha=fewer_rows, invalid.log_probs=fewer_rows,
        invalid.neg_log_likelihood=empty, "invalid.target_lengths=*", "invalid.targets=*",
      ]
      except: [invalid.targets=no_dims, invalid.targets=int16, invalid.targets=float32]
      kinds: [eager_crash, eager_overflow]
    - ops: [_ctc_loss_backward.Tensor]
      cases: [
        invalid.blank=too_high, invalid.blank=too_low, invalid.blank=max_int32, invalid.grad=empty,
        "invalid.input_lengths=*", invalid.log_alpha=fewer_rows, invalid.log_probs=fewer_rows,
        invalid.neg_log_likelihood=empty, "invalid.target_lengths=*", invalid.targets=empty,
      ]
      except: ["invalid.*=float*"]
      kinds: [eager_crash]
    - ops: [_ctc_loss_backward.Tensor]
      cases: [invalid.log_alpha=shorter, invalid.log_probs=fewer_rows, "invalid.targets=*"]
      except: [invalid.targets=no_dims, invalid.targets=int16, invalid.targets=float32]
      kinds: [eager_crash, eager_overflow]
      intermittent: true # the drawn lengths decide how many labels are read

- id: ctc-loss-label-range
  cause: The kernel uses each label as an index into `log_probs` without checking its range.
  owner: eager
  reproducer: |
    labels = torch.tensor([[2**40]])
    assert_checks(lambda: aten._ctc_loss(ones(2, 1, 3), labels, [2], [1]))  # raises: not refused
  ops: [_ctc_loss.Tensor, ctc_loss.Tensor]
  cases: [invalid.targets=too_high, invalid.targets=too_low]
  kinds: [eager_crash]
  intermittent: true # the drawn lengths decide whether that label is read

- id: dynamic-4bit-block-size
  cause: The size of the packed weights is divided by `block_size`, which may be 0.
  owner: eager
  reproducer: |
    args = ones(2, 16).byte(), ones(2, 1), None, 0, 32, 2
    assert_checks(lambda: aten._dyn_quant_pack_4bit_weight(*args))  # raises: not refused
  where:
    - ops: [_dyn_quant_matmul_4bit.default, _dyn_quant_pack_4bit_weight.default]
      cases: [invalid.block_size=zero]
      kinds: [eager_crash]

- id: dynamic-4bit-input-sizes
  cause: The kernel takes its input for a matrix of `in_features` columns, without checking.
  owner: eager
  reproducer: |
    weights = aten._dyn_quant_pack_4bit_weight(ones(2, 32).byte(), ones(2, 1), None, 64, 64, 2)
    args = ones(3), weights, 64, 64, 2
    assert_checks(lambda: aten._dyn_quant_matmul_4bit(*args))  # raises: not refused
  where:
    - ops: [_dyn_quant_matmul_4bit.default]
      cases: [invalid.inp=lower_rank]
      kinds: [eager_crash]
      intermittent: true

- id: fused-adam-sizes
  cause: >-
    The kernel of Adam and AdamW does not check that gradients and states have their parameter's
    size.
  owner: eager
  reproducer: |
    args = [ones(3)], [ones(0)], [ones(3)], [ones(3)], [], [ones(())]
    rates = dict(lr=0.1, beta1=0.9, beta2=0.9, weight_decay=0.0, eps=0.1)
    call = partial(aten._fused_adam_, *args, **rates, amsgrad=False, maximize=False)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [
        _fused_adam_.default, _fused_adam_.tensor_lr, _fused_adamw_.default,
        _fused_adamw_.tensor_lr,
      ]
      cases: [
        "invalid.exp_avg_sqs=*", "invalid.exp_avgs=*", "invalid.grads=*",
        "invalid.max_exp_avg_sqs=*", invalid.self=higher_rank, invalid.self=longer,
      ]
      except: [
        "invalid.*=bool", "invalid.*=int*", "invalid.*=float*", "invalid.*=complex*",
        "invalid.*=*_items",
      ]
      kinds: [eager_crash]

- id: fused-adagrad-sizes
  cause: The kernel does not check that gradients and sums have their parameter's size.
  owner: eager
  reproducer: |
    args = [ones(3)], [ones(0)], [ones(3)], [ones(())]
    rates = dict(lr=0.1, lr_decay=0.0, weight_decay=0.0, eps=0.1)
    assert_checks(lambda: aten._fused_adagrad_(*args, **rates, maximize=False))  # raises: not refused
  where:
    - ops: [_fused_adagrad_.default, _fused_adagrad_.tensor_lr]
      cases: [
        "invalid.grads=*", invalid.self=higher_rank, invalid.self=longer, "invalid.state_sums=*",
      ]
      except: [
        "invalid.*=bool", "invalid.*=int*", "invalid.*=float*", "invalid.*=complex*",
        "invalid.*=*_items",
      ]
      kinds: [eager_crash]

- id: fused-sgd-sizes
  cause: The kernel does not check that gradients and momenta have their parameter's size.
  owner: eager
  reproducer: |
    args = [ones(3)], [ones(0)], [ones(3)]
    rates = dict(weight_decay=0.0, momentum=0.5, lr=0.1, dampening=0.0, nesterov=False)
    call = partial(aten._fused_sgd_, *args, **rates, maximize=False, is_first_step=False)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_fused_sgd_.default, _fused_sgd_.tensor_lr]
      cases: [
        "invalid.grads=*", "invalid.momentum_buffer_list=*", invalid.self=higher_rank,
        invalid.self=longer,
      ]
      except: [
        "invalid.*=bool", "invalid.*=int*", "invalid.*=float*", "invalid.*=complex*",
        "invalid.*=*_items",
      ]
      kinds: [eager_crash]

- id: moving-average-observer-sizes
  cause: >-
    The observer does not check that its running minimum and maximum have an element for each
    channel.
  owner: eager
  reproducer: |
    on = ones(1).long()
    args = ones(2, 3), on, on, ones(0), ones(0), ones(1), ones(1).int(), 0.1, 0, 255, 0
    assert_checks(lambda: aten._fused_moving_avg_obs_fq_helper(*args))  # raises: not refused
  where:
    - ops: [_fused_moving_avg_obs_fq_helper.default, fused_moving_avg_obs_fake_quant.default]
      cases: [
        invalid.running_max=empty, invalid.running_max=shorter, invalid.running_min=empty,
        invalid.running_min=shorter,
      ]
      kinds: [eager_crash]

- id: choose-qparams-negative-bins
  cause: The search never ends if `n_bins` is negative.
  owner: eager
  reproducer: |
    x = torch.arange(8.0)
    assert_survives(lambda: aten.choose_qparams_optimized(x, 8, -1, 0.16, 4), 1)  # raises: hung
  where:
    - ops: [choose_qparams_optimized.default]
      cases: [invalid.n_bins=negative, invalid.n_bins=too_low]
      kinds: [eager_timeout]

- id: multi-margin-backward-gradient
  cause: The kernel reads its gradient without checking that it has an element.
  owner: eager
  reproducer: |
    call = partial(aten.multi_margin_loss_backward, ones(0), ones(1, 2), torch.tensor([0]), 1, 1)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [multi_margin_loss_backward.default, multi_margin_loss_backward.grad_input]
      cases: [invalid.grad_output=empty]
      kinds: [eager_crash]

- id: multilabel-margin-backward-gradient
  cause: The kernel reads its gradient without checking that it has an element.
  owner: eager
  reproducer: |
    call = partial(
        aten.multilabel_margin_loss_backward, ones(0), ones(1, 2), ones(1, 2).long(), 1, ones(1, 2)
    )
    assert_checks(call)  # raises: not refused
  where:
    - ops: [multilabel_margin_loss_backward.default, multilabel_margin_loss_backward.grad_input]
      cases: [invalid.grad_output=empty]
      kinds: [eager_crash]

- id: cdist-backward-sizes
  cause: The kernel checks neither the gradient nor the distances against its inputs.
  owner: eager
  reproducer: |
    call = partial(aten._cdist_backward, ones(0), ones(2, 3), ones(2, 3), 3.0, ones(2, 2))
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_cdist_backward.default]
      cases: [
        "invalid.cdist=*", "invalid.grad*=*", invalid.x1=higher_rank, invalid.x2=higher_rank,
        invalid.x2=shorter,
      ]
      except: ["invalid.*=bool", "invalid.*=int*", "invalid.*=float*", "invalid.*=complex*"]
      kinds: [eager_crash]

- id: pdist-backward-sizes
  cause: The kernel checks neither the gradient nor the distances against its input.
  owner: eager
  reproducer: |
    call = partial(aten._pdist_backward, ones(0), ones(3, 2), 3.0, ones(3))
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_pdist_backward.default]
      cases: ["invalid.grad*=empty", "invalid.grad*=higher_rank", invalid.pdist=empty]
      kinds: [eager_crash]

- id: int4-product-scales-size
  cause: The kernel does not check that it has scales for every group.
  owner: eager
  reproducer: |
    weight = aten._convert_weight_to_int4pack_for_cpu(ones(16, 64).int(), 2)
    call = partial(aten._weight_int4pack_mm_for_cpu, ones(1, 64), weight, 32, ones(1, 16, 2))
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_weight_int4pack_mm_for_cpu.default]
      cases: [invalid.qScaleAndZeros=fewer_rows]
      kinds: [eager_crash]
