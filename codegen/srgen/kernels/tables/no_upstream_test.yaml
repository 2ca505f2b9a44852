# Kernels that `srgen upstream` writes without a test. `srgen test --load` can still test them.

- ops: [_indices, _sparse_broadcast_to, _values, ccol_indices, coalesce, col_indices, crow_indices,
        indices, row_indices, values]
  reason: its input is sparse, and testStaticRuntime cannot compare that

- ops: [_make_dual]
  reason: outside inference mode it needs a forward AD level, which testStaticRuntime does not enter
