# Faults on nested and jagged tensors.

- id: native-views-bypass-nested
  cause: The native view kernels call the dense implementation, not the dispatcher.
  kinds: [error]
  where:
    - ops: [alias.default, narrow.default, reshape.default, split_with_sizes.default, squeeze.dim,
            transpose.int, unsqueeze.default, view.default]
      cases: ["nested=*"]
    - ops: [narrow.default, permute.default, reshape.default, slice.Tensor, split.Tensor,
            split_with_sizes.default, transpose.int, unsqueeze.default, view.default]
      cases: ["jagged=*"]

- id: overlap-check-throws-on-nested
  cause: When an op returns its nested input's memory, the overlap check asks it for its strides.
  ops: [alpha_dropout.default, data.default, feature_alpha_dropout.default, feature_dropout.default]
  cases: ["nested=*"]
  kinds: [error]

- id: nested-all-reduces-everything
  cause: Without keepdim, eager gives one element for each component, whatever its rank.
  ops: [all.dim]
  cases: ["nested=*,rank=[34],arg.keepdim=False"]
  kinds: [component_shape]

- id: nested-where-uses-first-row
  cause: Eager takes the first row of a dense self for every component.
  ops: [where.self]
  cases: ["nested=*,broadcast.self=over_ragged"]
  kinds: [component_values]

- id: jagged-reduction-reads-holes
  cause: A reduction over everything runs on the whole buffer, with the rows between components.
  kinds: [component_values]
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
  ops: [_softmax_backward_data.default]
  cases: ["jagged=*,dim.dim=ragged", "jagged=*,rank=4,dim.dim=inner"]
  kinds: [component_values]
