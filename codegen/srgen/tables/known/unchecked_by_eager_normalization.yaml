# Broken inputs of normalization and softmax ops.
# Eager does not refuse them: it dies, hangs or writes outside a tensor.

- id: batch-norm-statistics-length
  cause: The kernels do not check that the running statistics have one element for each channel.
  owner: eager
  reproducer: |
    args = ones(2, 3), None, None, ones(3), ones(0), 0.1, 1e-5
    assert_checks(lambda: aten._native_batch_norm_legit_no_training(*args))  # raises: not refused
  where:
    - ops: [_batch_norm_no_update.default, _native_batch_norm_legit_no_training.default,
            _native_batch_norm_legit_no_training.out]
      cases: [invalid.running_mean=empty, invalid.running_var=empty]
      kinds: [eager_crash]
    - ops: [
        _batch_norm_with_update.default, _batch_norm_with_update.out,
        _native_batch_norm_legit.default, _native_batch_norm_legit.out,
        batch_norm_update_stats.default, native_batch_norm.default, native_batch_norm.out,
      ]
      cases: [
        invalid.input=lower_rank, invalid.running_mean=empty, invalid.running_mean=shorter,
        invalid.running_var=empty, invalid.running_var=shorter,
      ]
      kinds: [eager_crash, eager_overflow]

- id: batch-norm-backward-sizes
  cause: The kernel checks neither the gradient nor the weight and statistics against the input.
  owner: eager
  reproducer: |
    args = ones(2, 3), ones(2, 3), None, None, None, ones(0), ones(0), True, 1e-5, [True] * 3
    assert_checks(lambda: aten.native_batch_norm_backward(*args))  # raises: not refused
  where:
    - ops: [_batch_norm_impl_index_backward.default]
      cases: [
        "invalid.grad_output=*", "invalid.input=*", invalid.save_mean=empty,
        invalid.save_var_transform=empty, invalid.weight=empty,
      ]
      except: [
        "invalid.*=bool", "invalid.*=int*", "invalid.*=float*", "invalid.*=complex*",
        invalid.input=no_dims,
      ]
      kinds: [eager_crash]
    - ops: [batch_norm_backward.default]
      cases: [
        "invalid.grad_out=*", invalid.input=higher_rank, invalid.input=longer,
        invalid.save_mean=empty, invalid.save_var=empty, invalid.weight=empty,
      ]
      except: [
        invalid.grad_out=bool, invalid.grad_out=int64, invalid.grad_out=float64,
        invalid.grad_out=complex64,
      ]
      kinds: [eager_crash]
    - ops: [native_batch_norm_backward.default]
      cases: [
        "invalid.grad_out=*", invalid.input=higher_rank, invalid.input=longer,
        invalid.save_invstd=empty, invalid.save_mean=empty, invalid.weight=empty,
      ]
      except: [
        invalid.grad_out=bool, invalid.grad_out=int64, invalid.grad_out=float64,
        invalid.grad_out=complex64,
      ]
      kinds: [eager_crash]

- id: layer-norm-backward-sizes
  cause: The kernel checks neither the gradient nor the statistics against the input.
  owner: eager
  reproducer: |
    args = ones(2, 3), ones(2, 3), [3], ones(0), ones(0), None, None, [True, False, False]
    assert_checks(lambda: aten.native_layer_norm_backward(*args))  # raises: not refused
  where:
    - ops: [native_layer_norm_backward.default]
      cases: [
        "invalid.grad_out=*", invalid.input=higher_rank, invalid.mean=empty, invalid.mean=shorter,
        invalid.rstd=empty, invalid.rstd=shorter,
      ]
      except: [
        invalid.grad_out=bool, invalid.grad_out=int64, invalid.grad_out=float64,
        invalid.grad_out=complex64,
      ]
      kinds: [eager_crash]

- id: weight-norm-sizes
  cause: The kernel does not check that `g` has one element for each slice of `v`.
  owner: eager
  reproducer: |
    assert_checks(lambda: aten._weight_norm_interface(ones(2, 3), ones(0), 0))  # raises: not refused
  where:
    - ops: [_weight_norm.default, _weight_norm_interface.default]
      cases: ["invalid.g=*", invalid.v=empty, invalid.v=lower_rank]
      except: [invalid.g=bool, invalid.g=int64, invalid.g=float64, invalid.g=complex64]
      kinds: [eager_crash, eager_overflow]

- id: weight-norm-backward-sizes
  cause: The kernel does not check its four tensors against each other.
  owner: eager
  reproducer: |
    call = partial(aten._weight_norm_interface_backward, ones(0), ones(2, 3), ones(2, 1), ones(2, 1), 0)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_weight_norm_interface_backward.default]
      cases: [
        "invalid.grad_w=*", "invalid.saved_g=*", invalid.saved_norms=empty,
        invalid.saved_norms=shorter, "invalid.saved_v=*",
      ]
      except: [
        "invalid.*=bool", "invalid.*=int*", "invalid.*=float*", "invalid.*=complex*",
        invalid.saved_v=no_dims,
      ]
      kinds: [eager_crash, eager_overflow]

- id: log-softmax-backward-sizes
  cause: The kernel does not check that `output` has the gradient's shape.
  owner: eager
  reproducer: |
    call = partial(aten._log_softmax_backward_data, ones(2, 3), ones(2, 2), 1, torch.float32)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_log_softmax_backward_data.default, _log_softmax_backward_data.out]
      cases: [invalid.grad_output=higher_rank, invalid.grad_output=longer, "invalid.output=*"]
      except: [
        invalid.output=bool, invalid.output=int64, invalid.output=float64, invalid.output=complex64,
      ]
      kinds: [eager_crash]

- id: masked-softmax-backward-sizes
  cause: The kernel does not check that `output` has the gradient's shape.
  owner: eager
  reproducer: |
    call = partial(aten._masked_softmax_backward, ones(2, 3), ones(0), ones(2, 3) < 0, 1)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_masked_softmax_backward.default]
      cases: ["invalid.output=*"]
      except: [
        invalid.output=bool, invalid.output=int64, invalid.output=float64, invalid.output=complex64,
      ]
      kinds: [eager_crash]
