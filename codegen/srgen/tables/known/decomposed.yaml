# What export itself does to an op. The runtimes that start from its decompositions inherit these.

- id: select-scatter-promotes
  cause: The decomposition of `select_scatter` is a `where`, which promotes `self` to `src`'s dtype.
  owner: export
  runtime: decomposed
  reproducer: |
    check(decomposed, lambda x, y: x.select_scatter(y, 0, 0), ones(2, 2), ones(2).double())  # raises: dtype
  ops: [select_scatter.default]
  cases: ["dtype.*"]
  kinds: [dtype]
  gives: select_scatter(add(self, zeros_like(unsqueeze(src, dim))), src, dim, index)
  cure: {src: "type_as(src, self)"}

- id: unasked-weight-gradient
  cause: Eager's `convolution_backward` may give a weight gradient that `output_mask` leaves out.
  explanation: An exported program gives None there.
  owner: export
  by_design: true
  runtime: decomposed
  reproducer: |
    def backward(*tensors):
        options = [3], [1, 1], [0, 0], [1, 1], False, [0, 0], 1, [False, False, True]
        return aten.convolution_backward(*tensors, *options)
    check(decomposed, backward, ones(2, 3, 4, 4), ones(2, 2, 5, 5), ones(3, 2, 2, 2))  # raises: None
  ops: [convolution_backward.default]
  trigger: output_mask[1] == False
  kinds: [type]
  intermittent: true # the CPU picks its kernel by the sizes and the processor
  message: "result 1: type is undefined tensor"
  unpredictable: the result is absent
  cure: {output_mask: "[output_mask[0], True, output_mask[2]]"}

- id: empty-dropout-mask-is-exported-as-bool
  cause: For an empty input, eager's `native_dropout` gives a mask of the input's dtype, and not of bool.
  explanation: A compiled program gives the bool that export traced.
  owner: export
  by_design: true
  reproducer: |
    check(xnnpack, lambda x: aten.native_dropout(x, 0.5, True), ones(0))  # raises: dtype
  ops: [native_dropout.default]
  trigger: empty_input
  kinds: [dtype]
  message: "result 1: dtype is bool"
  gives: converted
  cure: null  # an empty result has nothing else to be wrong in
  where: [{runtime: pte}, {runtime: aoti}]
