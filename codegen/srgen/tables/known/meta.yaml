# Where eager on the meta device differs from eager on the CPU.

- id: meta-differs-from-cpu
  cause: The meta and CPU kernels work out the result's shape or dtype by different rules.
  owner: eager
  explanation: >-
    On meta, `isin` of a scalar has shape `[0]`, `addbmm_` does not grow `self`, and `mish_backward`
    promotes mixed dtypes. On the CPU, `pixel_unshuffle` leaves an empty input's shape alone, and
    `_add_relu_` returns a promoted copy in place of `self`. In 2.11, `cumprod_backward` of integers
    also differs: the CPU returns floats unless the input has a zero.
  reproducer: |
    x = torch.ones(0, 2, 4, 4)
    on_cpu, on_meta = torch.pixel_unshuffle(x, 2), torch.pixel_unshuffle(x.to("meta"), 2)
    assert on_cpu.shape == on_meta.shape, on_cpu.shape  # raises: [0, 2, 4, 4]
  also_on: [2.11.0, 2.14.1]
  devices: [meta]
  where:
    - ops: [_add_relu_.Tensor]
      cases: [dtype.other=float64]
      kinds: [cpu_dtype]
    - ops: [mish_backward.default]
      cases: [dtype.grad_output=float64, dtype.self=float16]
      kinds: [cpu_dtype]
      devices: [meta, others]
    - ops: [mish_backward.default]
      cases: ["dtype.*,broadcast.*=scalar"]
      kinds: [cpu_dtype]
      devices: [meta, others]
      intermittent: true # it takes a pair of terms
    - ops: [cumprod_backward.default]
      cases: ["dtype=*int*"]
      kinds: [cpu_dtype]
      torch: "<2.13" # later releases reject the op on meta
    - ops: [addbmm_.default]
      cases: ["case=*_self"]
      kinds: [cpu_shape]
    - ops: [isin.Scalar_Tensor, isin.Scalar_Tensor_out]
      cases: ["*"]
      kinds: [cpu_shape]
    - ops: [pixel_unshuffle.default]
      cases: ["shape=empty_*"]
      kinds: [cpu_shape]
      devices: [meta, others]

- id: meta-sparse-has-no-elements
  cause: A sparse tensor that is moved to the meta device keeps none of its specified elements.
  owner: eager
  by_design: true
  explanation: >-
    Its indices and values are empty. This is a limit of the device.
  reproducer: |
    assert torch.eye(2).to_sparse().to("meta")._nnz() == 2, "none are left"  # raises: none are left
  also_on: [2.11.0, 2.14.1]
  devices: [meta]
  cases: ["*"]
  where:
    - ops: [
        _indices.default, _values.default, col_indices.default, col_indices_copy.default,
        indices.default, row_indices.default, row_indices_copy.default, values.default,
        values_copy.default,
      ]
      except: [shape=empty_n, shape=empty_m, shape=empty_k]
      kinds: [cpu_shape]
    - ops: [_nnz.default]
      except: [shape=empty_n, shape=empty_m, shape=empty_k]
      kinds: [cpu_values]
      message: is 0, expected
      unpredictable: Every sparse tensor has the fault, so there is no cure.
    - ops: [is_coalesced.default]
      kinds: [cpu_values]
      unpredictable: There is only one wrong answer.

- id: stack-out-concatenates
  cause: Off the CPU, the out= form concatenates its tensors without adding a dimension.
  owner: eager
  explanation: >-
    That is the generic kernel of `_stack.out`.
  reproducer: |
    x, out = torch.ones(2, device="meta"), torch.empty(0, device="meta")
    assert torch._stack([x, x], out=out).shape == (2, 2), out.shape  # raises: [4]
  also_on: [2.11.0, 2.14.1]
  devices: [meta, others]
  ops: [_stack.out]
  where:
    - cases: ["*"]
      kinds: [out_shape]
    - cases: [arg.dim=choice1, arg.dim=choice2, case=columns, shape=rank0]
      kinds: [device_error]
      message: Dimension out of range|cannot be concatenated

- id: meta-index-put-unchecked
  cause: On the meta device, `index_put` returns before any of its checks.
  owner: eager
  reproducer: |
    x, index = torch.ones(2, device="meta"), torch.zeros(3, device="meta").long()
    assert_refuses(lambda: torch.ones(2).index_put([torch.zeros(3).long()], torch.ones(2)))
    assert_refuses(lambda: x.index_put([index], x))  # raises: accepted
  devices: [meta]
  ops: [index_put.default]
  cases: ["invalid.*=*"]
  kinds: [cpu_refusal]
  message: accepts what the CPU refuses

- id: meta-index-add-needs-a-slice
  cause: To check dtypes, the C++ meta kernel selects the first slice of tensors that may have none.
  owner: eager
  reproducer: |
    torch._meta_registrations._meta_lib_dont_use_me_use_register_meta._destroy()  # back to C++
    x, index, source = torch.ones(3, 2), torch.ones(0).long(), torch.ones(0, 2)
    x.index_add(0, index, source)
    x.to("meta").index_add(0, index.to("meta"), source.to("meta"))  # raises: out of range
  devices: [meta]
  kinds: [device_error]
  message: select\(\). index 0 out of range
  where:
    - ops: [
        index_add.default, index_add.out, index_add_.default, index_reduce.default,
        index_reduce.out, index_reduce_.default,
      ]
      cases: [arg.index=choice2, "shape=empty_*"]
      except: [shape=empty_m, shape=empty_k]
    - ops: [index_select_backward.default]
      cases: ["shape=empty_*"]
      except: [shape=empty_m, shape=empty_k]

- id: convolution-backward-gives-unasked-gradient
  cause: Asked only for the bias's gradient, the CPU's oneDNN kernel returns the weight's too.
  owner: eager
  explanation: The meta kernel returns None for it, as the CPU's other kernels do.
  silent: false
  reproducer: |
    x, weight, grad = torch.ones(2, 2, 5, 5), torch.ones(3, 2, 2, 2), torch.ones(2, 3, 4, 4)
    options = [3], [1, 1], [0, 0], [1, 1], False, [0, 0], 1, [False, False, True]
    _, of_weight, _ = aten.convolution_backward(grad, x, weight, *options)
    assert of_weight is None, "it was not asked for"  # raises: not asked for
  devices: [meta, others]
  intermittent: true # the CPU picks its kernel by the sizes and the processor
  ops: [convolution_backward.default]
  cases: ["arg.output_mask=False:False:True"]
  kinds: [cpu_type]
  message: "result 1: type is undefined tensor"

- id: addmv-of-an-empty-matrix-keeps-the-shape-of-self
  cause: For a matrix with no elements, the CPU kernel returns `beta * self` without broadcasting it.
  owner: eager
  reproducer: |
    result = torch.addmv(ones(1), ones(3, 0), ones(0))
    assert result.shape == (3,), result.shape  # raises: [1]
  ops: [addmv.default]
  devices: [cpu, meta]
  trigger: empty_input(mat)
  kinds: [meta_mismatch, cpu_shape]
  message: shape is
  cure: {self: "expand(self, [size(mat, 0)])"}
  intermittent: true # it takes a pair of terms
