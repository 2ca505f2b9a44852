# Faults that show in activations, normalization, losses, embeddings, RNNs and attention.

- id: batch-norm-out-needs-contiguous-input
  cause: The out= forms of batch norm give wrong values for an input that is not contiguous.
  ops:
    - native_batch_norm.out
    - _batch_norm_with_update.out
    - _native_batch_norm_legit.out
    - _native_batch_norm_legit.no_stats_out
  cases:
    - layout=channels_last*
    - layout=expanded
    - layout=stepped
    - layout=transposed
    - layout.input=channels_last*
    - layout.input=expanded
    - layout.input=stepped
    - layout.input=transposed
  kinds: [out_values]

- id: binary-cross-entropy-out-not-resized
  cause: The out= forms do not resize the buffer before they write each element's result to it.
  where:
    - ops: [binary_cross_entropy.out]
      cases: ["*"]
      kinds: [out_resize, out_shape, out_values]
    - ops: [binary_cross_entropy_backward.grad_input]
      cases: ["*"]
      kinds: [out_resize, out_shape]

- id: rrelu-out-not-resized
  cause: In training, the out= form writes through the buffer's pointer without resizing it.
  ops: [rrelu_with_noise.out]
  cases: ["*"]
  kinds: [out_shape]

- id: overlap-check-throws-on-nn-results
  cause: >-
    From its second run, the runtime asks each result for its data pointer, which throws for an
    undefined or sparse tensor.
  where:
    - ops:
        - batch_norm_backward.default
        - native_batch_norm_backward.default
        - native_group_norm_backward.default
        - native_layer_norm_backward.default
        - _batch_norm_impl_index_backward.default
      cases: ["arg.output_mask=*False*"]
      kinds: [error]
    - ops: [embedding_backward.default, _embedding_bag_backward.default]
      cases: [arg.sparse=True]
      kinds: [error]
    - ops: [_thnn_differentiable_gru_cell_backward.default]
      cases: [arg.input_bias=None]
      kinds: [error]
    - ops: [_thnn_differentiable_lstm_cell_backward.default]
      cases: [arg.input_bias=None, "arg.grad_hy=None,arg.grad_cy=None"]
      kinds: [error]
    - ops: [_native_multi_head_attention.default]
      cases: [arg.need_weights=False, "shape=empty_?", shape=empty_between]
      kinds: [error]
