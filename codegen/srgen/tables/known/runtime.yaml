# Faults of the runtime's core and graph passes, which show in ops that have no kernel of its own.

- id: overlap-check-needs-storage
  cause: >-
    From the second run on, the runtime checks a fallback's results for overlap with its managed
    memory by their data pointers, and an undefined, sparse or oneDNN tensor has none.
  owner: runtime
  explanation: >-
    Asking for it throws, so about 90 ops run only once: sparse constructors, and backward ops with
    a masked-out gradient among them.
  reproducer: |
    run("def f(x): return x.to_sparse()", torch.eye(2), times=2)  # raises: doesn't have storage
  also_on: [2.11.0, 2.14.1]
  devices: any
  kinds: [error]
  message: Cannot access data pointer of Tensor that doesn't have storage
  trigger: storageless_result
  cure: fresh_runtime
  ops: [
    _add_batch_dim.default, _batch_norm_impl_index_backward.default, _coalesce.default,
    _convolution_double_backward.default, _embedding_bag_backward.default,
    _embedding_bag_sparse_backward.default, _gather_sparse_backward.default,
    _mkldnn_reshape.default, _mkldnn_transpose.default, _native_multi_head_attention.default,
    _slow_conv2d_backward.output_mask, _sparse_bsc_tensor_unsafe.default,
    _sparse_bsr_tensor_unsafe.default, _sparse_compressed_tensor_unsafe.default,
    _sparse_compressed_tensor_with_dims.default, _sparse_coo_tensor_unsafe.default,
    _sparse_coo_tensor_with_dims.default, _sparse_coo_tensor_with_dims_and_tensors.default,
    _sparse_csc_tensor_unsafe.default, _sparse_csr_prod.dim_dtype, _sparse_csr_sum.dim_dtype,
    _sparse_csr_tensor_unsafe.default, _sparse_log_softmax.default, _sparse_log_softmax.int,
    _sparse_log_softmax_backward_data.default, _sparse_mask_projection.default, _sparse_mm.default,
    _sparse_mm_reduce_impl_backward.default, _sparse_softmax.default, _sparse_softmax.int,
    _sparse_softmax_backward_data.default, _sparse_sparse_matmul.default, _sparse_sum.dim,
    _sparse_sum.dim_dtype, _sparse_sum_backward.default, _spdiags.default,
    _thnn_differentiable_gru_cell_backward.default, _thnn_differentiable_lstm_cell_backward.default,
    _to_sparse.default, _to_sparse.sparse_dim, _to_sparse_bsc.default, _to_sparse_bsr.default,
    _to_sparse_csc.default, _to_sparse_csr.default, batch_norm_backward.default,
    convolution_backward.default, embedding_backward.default, embedding_sparse_backward.default,
    gather_backward.default, grid_sampler_2d_backward.default, grid_sampler_3d_backward.default,
    hspmm.default, linear_backward.default, matmul_backward.default,
    mkldnn_adaptive_avg_pool2d.default, mkldnn_adaptive_avg_pool2d_backward.default,
    mkldnn_linear.default, mkldnn_linear_backward.default, mkldnn_linear_backward_input.default,
    mkldnn_max_pool2d.default, mkldnn_max_pool3d.default, mkldnn_reorder_conv2d_weight.default,
    mkldnn_reorder_conv3d_weight.default, mkldnn_rnn_layer.default,
    native_batch_norm_backward.default, native_group_norm_backward.default,
    native_layer_norm_backward.default, smm.default, sparse_bsc_tensor.ccol_row_value,
    sparse_bsc_tensor.ccol_row_value_size, sparse_bsr_tensor.crow_col_value,
    sparse_bsr_tensor.crow_col_value_size, sparse_compressed_tensor.comp_plain_value,
    sparse_compressed_tensor.comp_plain_value_size, sparse_coo_tensor.indices,
    sparse_coo_tensor.indices_size, sparse_coo_tensor.size, sparse_csc_tensor.ccol_row_value,
    sparse_csc_tensor.ccol_row_value_size, sparse_csr_tensor.crow_col_value,
    sparse_csr_tensor.crow_col_value_size, sparse_mask.default, sparse_sampled_addmm.default,
    sspaddmm.default, to_dense_backward.default, to_mkldnn.default, to_sparse.default,
    to_sparse.sparse_dim, to_sparse_bsc.default, to_sparse_bsr.default, to_sparse_csc.default,
    to_sparse_csr.default,
  ]

- id: overlap-correction-clones-densely
  cause: >-
    When a result is its own input though the schema says that it is fresh, the runtime copies it
    with the dense clone, not through the dispatcher.
  owner: runtime
  explanation: >-
    `_mkldnn_reshape` to the same shape returns its input, and a oneDNN tensor has no dense clone.
  reproducer: |
    x = torch.ones(2, 3).to_mkldnn()
    run("def f(x): return torch._mkldnn_reshape(x, [2, 3])", x)  # raises: aten::empty_strided
  ops: [_mkldnn_reshape.default]
  cases: [arg.shape=choice2]
  kinds: [error]
  message: Could not run 'aten::empty_strided'

- id: storageless-result-crashes
  cause: >-
    The first run checks a result for overlap with the node's inputs, and follows the null storage
    of a oneDNN or batched one.
  owner: runtime
  explanation: >-
    For a dense input and such a result (`to_mkldnn`, `mkldnn_linear_backward`, `_add_batch_dim`),
    the process dies.
  reproducer: |
    assert_survives(lambda: run("def f(x): return x.to_mkldnn()", torch.ones(2)))  # raises: crashed
  also_on: [2.11.0, 2.14.1]
  devices: any
  ops: [
    _add_batch_dim.default, mkldnn_linear_backward.default, mkldnn_linear_backward_input.default,
    to_mkldnn.default,
  ]
  cases: ["*"]
  kinds: [crash]

- id: write-to-built-list-dropped
  cause: >-
    Dead code elimination removes an op that returns nothing and writes only to the tensors of a
    list built in the graph.
  owner: torchscript
  explanation: >-
    It misses that a write to a list's items is a write to the tensors that the list was built from.
    It removes in-place `_foreach` ops, fused optimizers, and the out= forms of `split_copy`,
    `split_with_sizes_copy` and `unbind_copy`.
  reproducer: |
    x = torch.zeros(2)
    run("def f(x):\n  torch._foreach_add_([x], 1)\n  return 0", x)
    assert_close(x, torch.ones(2))  # raises: not close
  also_on: [2.11.0, 2.14.1]
  devices: any
  cases: [graph=lists]
  gives: no_write
  cure: list_inputs
  kinds: [values, shape]
  where:
    - ops: [
        "_foreach_*_.*", "_fused_adagrad_.*", "_fused_adam_.*", "_fused_adamw_.*", "_fused_sgd_.*",
        split_with_sizes_copy.out,
      ]
    # The graph builds the list only at shapes that give it one length in every run.
    - {ops: [split_copy.Tensor_out], example: "graph=lists,shape=2"}
    - {ops: [unbind_copy.int_out], example: "graph=lists,shape=ones"}

- id: variadic-join-takes-out-form
  cause: >-
    The passes that unpack a list built for cat or stack also rewrite their out= forms, and the
    variadic op then takes dim for a tensor and out for dim.
  owner: runtime
  reproducer: |
    source = "def f(x, out): return torch.cat([x, x], 0, out=out)"
    run(source, torch.ones(2), torch.empty(4))  # raises: Expected
  also_on: [2.11.0, 2.14.1]
  devices: any
  ops: [cat.out, stack.out]
  cases: [graph=lists]
  cure: list_inputs
  kinds: [error]
  message: Expected Tensor but got Int|expected int
