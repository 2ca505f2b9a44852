# Faults on nested and jagged tensors.

- id: native-views-bypass-nested
  cause: The native view kernels call the dense implementation, not the dispatcher.
  owner: runtime
  explanation: >-
    So `transpose`, `view`, `reshape`, `unsqueeze`, `narrow`, `split` and other views throw on both
    the nested and the jagged layout.
  reproducer: |
    x = torch.nested.nested_tensor([torch.ones(2, 3), torch.ones(4, 3)])
    x.transpose(1, 2)
    run("def f(x): return x.transpose(1, 2)", x)  # raises: doesn't support sizes
  also_on: [2.11.0, 2.14.1]
  devices: any
  kinds: [error]
  where:
    - ops: [alias.default, narrow.default, reshape.default, split_with_sizes.default, squeeze.dim,
            transpose.int, unsqueeze.default, view.default]
      cases: ["nested=*"]
      message: NestedTensorImpl doesn't support (sizes|strides)|is invalid for input of size
    - ops: [narrow.default, permute.default, reshape.default, slice.Tensor, split.Tensor,
            split_with_sizes.default, transpose.int, unsqueeze.default, view.default]
      cases: ["jagged=*"]
      message: "calling torch.ops.aten.size|Error: aten.(as_strided|alias)|is invalid for input of size"

- id: overlap-check-throws-on-nested
  cause: When an op returns its nested input's memory, the overlap check asks it for its strides.
  owner: runtime
  explanation: >-
    Dropout hands back its input's memory outside training.
  reproducer: |
    x = torch.nested.nested_tensor([torch.ones(2), torch.ones(4)])
    torch.alpha_dropout(x, 0.5, False)
    run("def f(x): return torch.alpha_dropout(x, 0.5, False)", x)  # raises: doesn't support strides
  also_on: [2.11.0, 2.14.1]
  devices: any
  ops: [alpha_dropout.default, data.default, feature_alpha_dropout.default, feature_dropout.default]
  cases: ["nested=*"]
  kinds: [error]
  message: NestedTensorImpl doesn't support strides

- id: nested-all-reduces-everything
  cause: Without keepdim, eager gives one element for each component, whatever its rank.
  owner: eager
  reproducer: |
    x = torch.nested.nested_tensor([torch.ones(2, 3).bool(), torch.ones(4, 3).bool()])
    assert_close(x.all(1)[0], x[0].all(0))  # raises: 'shape' do not match
  also_on: [2.11.0, 2.14.1]
  devices: any
  ops: [all.dim]
  cases: ["nested=*,rank=[34],arg.keepdim=False"]
  kinds: [component_shape]

- id: nested-where-uses-first-row
  cause: Eager takes the first row of a dense self for every component.
  owner: eager
  explanation: >-
    It does so though `self` has a row for each component.
  reproducer: |
    mask = torch.nested.nested_tensor([torch.ones(2).bool(), torch.ones(3).bool()])
    rows = torch.tensor([[1.0], [2.0]])
    assert_close(torch.where(mask, rows, mask.float())[1], rows[1].expand(3))  # raises: not close
  also_on: [2.11.0, 2.14.1]
  devices: any
  ops: [where.self]
  cases: ["nested=*,broadcast.self=over_ragged"]
  kinds: [component_values]
  unpredictable: Only a dense `self` is taken, and any other has other right results.

- id: nested-select-last-dim-offset
  cause: Selecting along a negative dimension gives components at a wrong offset.
  owner: eager
  explanation: >-
    The dimension is not wrapped, so the offset is garbage and the result as a rule lies outside its
    memory. The kernel also writes one size and one stride too many.
  reproducer: |
    x = torch.nested.nested_tensor([torch.rand(4, 5, 7), torch.rand(2, 5, 7)])
    offsets = x.select(-1, 1)._nested_tensor_storage_offsets().tolist()
    assert offsets == [1, 141], "wrong offsets"  # raises: wrong offsets
  devices: any
  where:
    - ops: [select.int]
      cases: ["nested=*,rank=4,dim.dim=last"]
      kinds: [component_values]
      unpredictable: The components lie in stray memory, and as a rule cannot be read.
      intermittent: true
    - ops: [_nested_select_backward.default]
      cases: [invalid.dim=negative]
      kinds: [eager_overflow]

- id: jagged-reduction-reads-holes
  cause: A reduction over everything runs on the whole buffer, with the rows between components.
  owner: eager
  explanation: >-
    `sum`, `mean`, `max`, `min`, `any`, `argmax` and `argmin` do so.
  reproducer: |
    offsets, lengths = torch.tensor([0, 3, 6]), torch.tensor([1, 2])
    x = torch.nested.nested_tensor_from_jagged(torch.ones(6), offsets, lengths)
    assert_close(x.sum(), x[0].sum() + x[1].sum())  # raises: not close
  also_on: [2.11.0, 2.14.1]
  devices: any
  kinds: [component_values]
  cure: {self: contiguous(self)}
  where:
    - ops: [mean.default, sum.default]
      cases: [jagged=holes]
    - ops: [sum.dim_IntList]
      cases: ["jagged=holes,arg.dim=None"]
    - ops: [any.default, max.default, min.default]
      cases: [jagged=holes]
      intermittent: true
    - ops: [argmax.default, argmin.default]
      cases: ["jagged=holes,arg.dim=None"]
      intermittent: true

- id: jagged-softmax-backward-dim
  cause: Eager applies dim to the packed values, which have no batch dimension, unshifted.
  owner: eager
  explanation: >-
    A non-negative `dim` of `_softmax_backward_data` so works along the next one.
  reproducer: |
    x = torch.nested.nested_tensor([torch.rand(2, 3, 4), torch.rand(5, 3, 4)], layout=torch.jagged)
    backward = torch.ops.aten._softmax_backward_data
    assert_close(backward(x, x, 2, x.dtype)[0], backward(x[0], x[0], 1, x.dtype))  # raises: not close
  also_on: [2.11.0, 2.14.1]
  devices: any
  ops: [_softmax_backward_data.default]
  kinds: [component_values]
  where:
    - {cases: ["jagged=*,rank=4,dim.dim=inner"], cure: {dim: dim - dim(output)}}
    - cases: ["jagged=*,dim.dim=ragged"]
      unpredictable: A negative `dim` is wrong too, as it sums over the whole batch.

- id: jagged-stack-misplaces-ragged-dim
  cause: >-
    A stack before the ragged dimension moves that dimension on, and eager keeps its old position.
    The result cannot be taken apart.
  owner: eager
  reproducer: |
    x = torch.nested.nested_tensor([torch.ones(2, 3), torch.ones(4, 3)], layout=torch.jagged)
    x = x.transpose(1, 2)
    result = torch.stack([x, x], 1)
    assert result.shape[-1] == x.shape[-1], result.shape  # raises: 6]
  devices: any
  ops: [stack.default]
  cases: ["jagged=transposed,dim.dim=inner"]
  kinds: [component_values]
  message: cannot be read
  unpredictable: There is no result to look at.
