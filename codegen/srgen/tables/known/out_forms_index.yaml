# Faults that show in ops that index, join and split, outside the runtime's own kernels.

- id: variadic-join-takes-out-form
  cause: >-
    The passes that unpack a list built for cat or stack also rewrite their out= forms, and the
    variadic op then takes dim for a tensor and out for dim.
  ops: [cat.out, stack.out]
  cases: [graph=lists]
  kinds: [error]

- id: split-copy-out-not-resized
  cause: The out= form copies into its buffers without resizing them.
  ops: [split_copy.Tensor_out]
  cases: ["*"]
  kinds: [out_resize]

- id: write-to-built-list-dropped
  cause: >-
    Dead code elimination removes an op that returns nothing and writes only to the tensors of a
    list built in the graph.
  ops: [split_with_sizes_copy.out]
  cases: [graph=lists]
  kinds: [shape]

- id: gather-backward-sparse-result
  cause: From its second run, the runtime asks a sparse result for its data pointer.
  ops: [gather_backward.default]
  cases: [arg.sparse_grad=True]
  kinds: [error]
