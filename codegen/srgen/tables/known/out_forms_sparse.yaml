# Faults that show in ops with sparse results.

- id: sparse-result-second-run
  cause: >-
    From the second run on, the runtime checks a fallback's new results for overlap by their data
    pointers, and a sparse tensor has none.
  where:
    - ops:
        - _coalesce.default
        - _embedding_bag_sparse_backward.default
        - _gather_sparse_backward.default
        - _sparse_bsc_tensor_unsafe.default
        - _sparse_bsr_tensor_unsafe.default
        - _sparse_compressed_tensor_unsafe.default
        - _sparse_compressed_tensor_with_dims.default
        - _sparse_coo_tensor_unsafe.default
        - _sparse_coo_tensor_with_dims.default
        - _sparse_coo_tensor_with_dims_and_tensors.default
        - _sparse_csc_tensor_unsafe.default
        - _sparse_csr_prod.dim_dtype
        - _sparse_csr_sum.dim_dtype
        - _sparse_csr_tensor_unsafe.default
        - _sparse_log_softmax.default
        - _sparse_log_softmax.int
        - _sparse_log_softmax_backward_data.default
        - _sparse_mask_projection.default
        - _sparse_mm_reduce_impl_backward.default
        - _sparse_softmax.default
        - _sparse_softmax.int
        - _sparse_softmax_backward_data.default
        - _sparse_sparse_matmul.default
        - _sparse_sum.dim
        - _sparse_sum.dim_dtype
        - _sparse_sum_backward.default
        - _spdiags.default
        - _to_sparse.default
        - _to_sparse.sparse_dim
        - _to_sparse_bsc.default
        - _to_sparse_bsr.default
        - _to_sparse_csc.default
        - _to_sparse_csr.default
        - embedding_sparse_backward.default
        - hspmm.default
        - smm.default
        - sparse_bsc_tensor.ccol_row_value
        - sparse_bsc_tensor.ccol_row_value_size
        - sparse_bsr_tensor.crow_col_value
        - sparse_bsr_tensor.crow_col_value_size
        - sparse_compressed_tensor.comp_plain_value
        - sparse_compressed_tensor.comp_plain_value_size
        - sparse_coo_tensor.indices
        - sparse_coo_tensor.indices_size
        - sparse_coo_tensor.size
        - sparse_csc_tensor.ccol_row_value
        - sparse_csc_tensor.ccol_row_value_size
        - sparse_csr_tensor.crow_col_value
        - sparse_csr_tensor.crow_col_value_size
        - sparse_mask.default
        - sparse_sampled_addmm.default
        - sspaddmm.default
        - to_sparse.default
        - to_sparse.sparse_dim
        - to_sparse_bsc.default
        - to_sparse_bsr.default
        - to_sparse_csc.default
        - to_sparse_csr.default
      cases: ["*"]
      kinds: [error]
    - ops: [_sparse_mm.default]
      cases: [case=both_sparse]
      kinds: [error]
    - ops: [to_dense_backward.default]
      cases: [case=coo, case=csr]
      kinds: [error]
