# What goes wrong when a program is lowered for ExecuTorch, and what only such a program's cases show.

- id: et-plans-no-scalar-result
  cause: Memory planning fails an assertion if none of a program's results is a tensor.
  owner: executorch
  runtime: pte
  release: ">=1.5"
  reproducer: |
    check(lambda x: x.item(), ones(1))  # raises: graph_output_allocated
  ops: [_local_scalar_dense.default, sym_numel.default, sym_size.int, sym_storage_offset.default,
        sym_stride.int]
  cases: ["*"]
  kinds: [compiler_error]
  message: graph_output_allocated not set

- id: et-emits-no-size-of-an-empty-cat
  cause: A `cat` of empty tensors becomes a `full`, whose dynamic sizes cannot be emitted.
  owner: executorch
  runtime: pte
  release: ">=1.5"
  reproducer: |
    dims = (({0: up_to_four},),)
    exported(lambda x: torch.cat([x, x]), ones(3, 0), dynamic_shapes=dims)  # raises: int list
  ops: [cat.default]
  trigger: empty_input
  kinds: [compiler_error]
  message: Unsupported type encountered in int list

- id: et-addmm-rounds-its-scalars
  cause: "`addmm` converts `alpha` and `beta` to float16, so a large one is infinite."
  owner: executorch
  runtime: pte
  release: ">=1.5"
  reproducer: |
    x = torch.full([1, 1], 0.01).half()
    check(lambda x: torch.addmm(x, x, x, beta=1e5), x)  # raises: not close
  kernel: portable
  ops: [addmm.default]
  cases: ["dtype=float16,arg.alpha=100000", "dtype=float16,arg.beta=100000"]
  kinds: [values]
  unpredictable: each element is infinite or NaN
  cure: widen

- id: et-divides-integers-by-a-scalar-in-float64
  cause: Division of int64 by a Scalar, with a rounding mode, goes through float64.
  owner: executorch
  runtime: pte
  release: ">=1.5"
  reproducer: |
    check(lambda x: aten.div.Scalar_mode(x, 1, rounding_mode="trunc"), tensor([2**53 + 1]))  # raises: not equal
  kernel: portable
  ops: [div.Scalar_mode]
  cases: ["dtype=int64,values=extreme"]
  kinds: [values]
  gives: type_as(div(to(self, float64), other, rounding_mode=rounding_mode), self)
  cure: {self: "clamp(self, -2 ** 24, 2 ** 24)"}

- id: et-sums-float64-in-float32
  cause: A `sum` of float64 over the last dimension accumulates in float32.
  explanation: It shows where terms cancel, as in the decompositions of the norms' backward ops.
  owner: executorch
  runtime: pte
  release: ">=1.5"
  reproducer: |
    check(lambda x: x.sum(1), tensor([[1e8 + 1, -1e8]], dtype=torch.double))  # raises: not close
  ops: [native_group_norm_backward.default, native_layer_norm_backward.default]
  cases: [dtype=float64]
  kinds: [values]
  gives: half_the_digits
  cure: null  # it is the dtype
  intermittent: true

- id: et-nonzero-is-transposed
  cause: Export plans `nonzero`'s result by columns, as eager lays it out, and the kernel writes it by rows.
  owner: executorch
  runtime: pte
  release: ">=1.5"
  reproducer: |
    check(torch.nonzero, tensor([[0, 1, 1], [1, 0, 1]]))  # raises: not equal
  ops: [nonzero.default]
  kinds: [values]
  gives: t(reshape(nonzero(self), [len(size(self)), size(nonzero(self))[0]]))
  cure: {self: "constant_pad_nd(flatten(self), [0, 2], 1)"}  # an empty one is declined

- id: et-lowers-no-mask-after-a-slice
  cause: Lowering throws on `x[:, mask]`, as it sorts strides that depend on the data.
  owner: executorch
  runtime: pte
  release: ">=1.5"
  reproducer: |
    check(lambda x, mask: x[:, mask], ones(3, 5), ones(5).bool())  # raises: data-dependent
  ops: [index.Tensor]
  cases: [case=mask_after_none]
  kinds: [compiler_error]
  message: GuardOnDataDependentSymNode
