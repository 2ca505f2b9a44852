# Where a witness rightly gets another answer than the op. devices.yaml has the ties and signs.

- ops: [result_type, is_signed, view_copy.dtype]
  rightly_differs:
    precision: its result is about the dtype itself

- ops: [from_file]
  rightly_differs:
    precision: its result is about the dtype itself
    recording: its row reads the test program, which each build makes anew

- ops:
    - _wrapped_quantized_linear_prepacked
    - fbgemm_linear_fp16_weight
    - fbgemm_linear_fp16_weight_fp32_activation
    - fbgemm_linear_int8_weight
    - fbgemm_linear_int8_weight_fp32_activation
    - quantized_gru_cell
    - quantized_lstm_cell
    - quantized_rnn_relu_cell
    - quantized_rnn_tanh_cell
  rightly_differs:
    recording: its packed weights are a C++ object, which only the process that made it can use

- ops: [nan_to_num, nextafter]
  rightly_differs:
    precision: its result depends on which numbers the dtype has

- ops: [linalg_matrix_rank]
  rightly_differs:
    precision: its default tolerance is the dtype's own epsilon

- ops: [_cdist_backward, _pdist_backward]
  rightly_differs:
    precision: it looks for the differences that equal a given distance, which is rounded

- ops: ["*upsample_nearest*"]
  rightly_differs:
    precision: it rounds a coordinate in its input's dtype, so a near tie picks another element

- ops: [affine_grid_generator]
  rightly_differs:
    precision: it builds its grid from -1 to 1 in its input's dtype

- ops:
    - _debug_has_internal_overlap
    - _nested_view_from_buffer
    - _nested_view_from_buffer_copy
    - resize_
    - resize_as_
    - set_.source_Tensor_storage_offset
  rightly_differs:
    layout: it goes by its input's memory, not by its elements
    precision: it goes by its input's memory, not by its elements

- ops:
    - _test_autograd_multiple_dispatch_view
    - _test_autograd_multiple_dispatch_view_copy
    - view_as_complex
    - view_as_complex_copy
    - view_as_real
    - view_copy.dtype
  rightly_differs:
    layout: it takes a view, which only some layouts allow

- ops:
    - _scaled_dot_product_flash_attention_for_cpu_backward
    - _thnn_differentiable_gru_cell_backward
    - _thnn_differentiable_lstm_cell_backward
  rightly_differs:
    precision: where its forward op saturates, its gradient is a difference of two rounded numbers

- ops: [_euclidean_dist, cdist, _cdist_forward]
  rightly_differs:
    precision: it may expand the square into matrix products, which cancel, as its manual says

- ops: [slogdet, linalg_slogdet, _linalg_slogdet, logdet]
  rightly_differs:
    layout: rounding decides whether a singular matrix's determinant is zero
    precision: rounding decides whether a singular matrix's determinant is zero

- ops: ["quantized::add*"]
  rightly_differs:
    threads: its vector loop and its scalar loop may round to neighbouring steps

- ops: [quantized::embedding_bag_unpack]
  rightly_differs:
    threads: its result's scales live only as long as the packed weights, which a witness lets go of
