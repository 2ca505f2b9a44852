# ExecuTorch's kernels that give a wrong result for valid inputs.

- id: et-add-swaps-its-operands
  cause: "`add` swaps its operands when the first has one element, so `alpha` scales the wrong one."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x, y: torch.add(x, y, alpha=2), ones(1), zeros(3))  # raises: not close
  ops: [add.out]
  trigger: numel(self) == 1
  kinds: [values]
  gives: add(other, self, alpha=alpha)
  cure: {alpha: 1}

- id: et-addmm-reads-an-unused-input
  cause: "`addmm` multiplies `self` by a `beta` of 0, so a NaN there spoils the product."
  owner: executorch
  runtime: executorch
  release: ">=1.5, <1.6"
  reproducer: |
    bias = torch.full([2, 2], nan)
    check(lambda *x: torch.addmm(*x, beta=0), bias, ones(2, 2), ones(2, 2))  # raises: not close
  ops: [addmm.out]
  trigger: beta == 0
  kinds: [values]
  gives: add(addmm(self, mat1, mat2, beta=0, alpha=alpha), mul(self, 0))
  cure: {self: zeros_like(self)}

- id: et-remainder-of-integers-is-fmod
  cause: "`remainder` of integers has the dividend's sign, and not the divisor's."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(torch.remainder, tensor([-7, 7]), tensor([3, -3]))  # raises: not equal
  ops: [remainder.Tensor_out, remainder.Scalar_out]
  cases: ["dtype*=int*", "dtype*=bool"]
  kinds: [values]
  gives: fmod(self, other)
  cure: {self: "clamp(self, 0)", other: "(other % 100) + 1"}

- id: et-dim-order-ignored
  cause: These kernels take a channels-last tensor, and index its memory as if it were contiguous.
  explanation: Most other kernels decline a dim order that they do not handle.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer:
    - |
      check(lambda x: x.log_softmax(1), channels_last(2, 3, 4, 5))  # raises: not close
    - |
      check(lambda x: F.pad(x, [1, 1]), channels_last(2, 3, 4, 5))  # raises: not close
    - |
      check(lambda x: F.layer_norm(x, [5]), channels_last(2, 3, 4, 5))  # raises: not close
  trigger: strided_input
  kinds: [values]
  unpredictable: each kernel mixes the elements up in its own way
  cure: contiguous
  where:
    - ops: [_log_softmax.out, convolution_backward.out, copy.out, gather.out, glu.out, linear.out,
            masked_scatter.out, narrow_copy.out, nonzero.out, replication_pad2d.out,
            replication_pad3d.out, scatter.src_out, scatter.value_out, unsqueeze_copy.out]
    - ops: [constant_pad_nd.out, native_layer_norm.out, pixel_unshuffle.out, slice_scatter.out,
            topk.values]
      release: ">=1.5, <1.6"
    - ops: [cat.out]
      example: layout=channels_last,arg.dim=-2
      release: ">=1.5, <1.6"
    - ops: [flip.out]
      example: "layout=channels_last,arg.dims=2:"
    - ops: [max_pool2d_with_indices_backward.grad_input]
      release: ">=1.6"
    - runtime: pte
      kernel: portable
      ops: [copy.default, masked_scatter.default, native_group_norm_backward.default,
            unsqueeze.default]

- id: et-empty-product-is-not-written
  cause: "`mm`, `bmm` and `linear` do not write their zeros if the inner dimension is empty."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    def f(x, a, b):
        return x.exp().sum() + a @ b


    check(f, ones(64), ones(2, 0), ones(0, 2))  # raises: not close
  kinds: [values]
  unpredictable: it is what the buffer held
  where:
    - ops: [mm.out, bmm.out]
      trigger: size(self)[-1] == 0
      cure: {self: "constant_pad_nd(self, [0, 1])", mat2: "constant_pad_nd(mat2, [0, 0, 0, 1])"}
    - ops: [linear.out]
      example: shape=empty_k,arg.bias=None
      trigger: size(input)[-1] == 0
      cure: {input: "constant_pad_nd(input, [0, 1])", weight: "constant_pad_nd(weight, [0, 1])"}

- id: et-cat-skips-empty-tensors
  cause: "`cat` leaves every empty tensor out of its result's size, and not only those of shape [0]."
  owner: executorch
  runtime: executorch
  release: ">=1.5, <1.6"
  reproducer: |
    result, = call(aten.cat.out, [ones(3, 0), ones(2, 0)], 0, out=ones(5, 0))
    assert result.shape == (5, 0), result.shape  # raises: [0, 0]
  ops: [cat.out]
  trigger: empty_input
  kinds: [shape]
  message: shape is \[(\d+, )*0
  unpredictable: only the shape is wrong
  cure: null  # an empty result has nothing else to be wrong in

- id: et-shift-past-the-width
  cause: The shifts pass a negative or too large count to C++, where eager shifts every bit out.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(torch.bitwise_left_shift, tensor([1]), tensor([65]))  # raises: not equal
  trigger: eq(bitwise_left_shift(ones_like(self), other), 0)
  kinds: [values]
  unpredictable: C++ leaves it undefined
  where:
    - ops: [bitwise_left_shift.Tensor_out, bitwise_right_shift.Tensor_out]
      cure: {other: "clamp(other, 0, 6)"}
    - ops: [bitwise_left_shift.Tensor_Scalar_out]
      cure: {other: 1}
    - ops: [bitwise_right_shift.Tensor_Scalar_out]
      cure: {other: 1}
      intermittent: true

- id: et-rounds-integers-as-floats
  cause: "`ceil`, `floor` and `trunc` convert an integer to a float and back, which changes a large one."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(torch.floor, tensor([2**62 + 1]))  # raises: not equal
  ops: [ceil.out, floor.out, trunc.out]
  cases: ["dtype=int*"]
  trigger: ne(clamp(self, -2 ** 24, 2 ** 24), self)
  kinds: [values]
  unpredictable: a float past the dtype's range converts to anything
  cure: {self: "clamp(self, -2 ** 24, 2 ** 24)"}

- id: et-fmod-of-integers-in-float64
  cause: "`fmod` computes integers in float64, which drops the low bits of a large one."
  explanation: For uint8 it also keeps a negative divisor, which eager wraps.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: x.fmod(2), tensor([2**53 + 1]))  # raises: not equal
  cases: ["dtype*=int64", "dtype=uint8,arg.other=-*"]
  kinds: [values]
  ops: [fmod.Scalar_out, fmod.Tensor_out]
  gives: fmod(mul(self, ones(size(self), dtype=float64)), other)
  cure: {self: "fmod(self, 100)", other: "(other % 100) + 1"}

- id: et-pow-of-integers-in-floats
  cause: "`pow` computes integers as floats, so a large power loses its low bits and does not wrap."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: x**2, tensor([2**27 + 1]))  # raises: not equal
  cases: ["dtype*=*int*"]
  kinds: [values]
  unpredictable: a float past the dtype's range converts to anything
  where:
    - ops: [pow.Tensor_Tensor_out]
      trigger: gt(abs(float_power(self, exponent)), 127)
      cure: {self: "clamp(self, 0, 3)", exponent: "clamp(exponent, 0, 4)"}
    - ops: [pow.Tensor_Scalar_out]
      trigger: gt(abs(float_power(self, exponent)), 127)
      cure: {self: "clamp(self, 0, 2)"}
    - ops: [pow.Scalar_out]
      trigger: gt(abs(float_power(self, exponent)), 127)
      cure: {exponent: "clamp(exponent, 0, 2)"}

- id: et-sum-in-float32
  cause: "`sum` over one dimension adds in float32, whatever the dtype."
  explanation: It loses the low bits of an int64, and half the digits of a float64.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: x.sum(0), tensor([[2**24], [1]]))  # raises: not equal
  ops: [sum.IntList_out]
  kinds: [values]
  trigger: len(dim) == 1
  where:
    - cases: [dtype=float64]
      gives: half_the_digits
      cure: {dim: None}
      intermittent: true
    - cases: ["dtype=float64,values=extreme"]
      unpredictable: the values are past float32's range
      cure: tame
      intermittent: true
    - cases: ["dtype=int*"]
      trigger: ne(clamp(self, -2 ** 16, 2 ** 16), self)
      unpredictable: a float past the dtype's range converts to anything
      cure: {self: "clamp(self, -100, 100)"}

- id: et-floor-division-by-zero
  cause: Floor division of floats by zero gives an infinity with the dividend's sign, even for 0 / 0.
  owner: executorch
  runtime: executorch
  release: ">=1.5, <1.6"
  reproducer: |
    check(torch.floor_divide, tensor([0.0, 1.0]), tensor([0.0, -0.0]))  # raises: not close
  kinds: [values]
  where:
    - ops: [floor_divide.out, div.out_mode]
      trigger: eq(other, 0)
      gives: where(eq(other, 0), copysign(full_like(self, inf), self), floor_divide(self, other))
      cure: {other: "masked_fill(other, eq(other, 0), 1)"}
    - ops: [div.Scalar_mode_out]
      example: values=zeros,arg.other=0
      trigger: other == 0
      gives: copysign(full_like(self, inf), self)
      cure: {other: 1}

- id: et-max-pool-drops-nan
  cause: "`max_pool2d` passes over a NaN unless it is the first of its window."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: F.max_pool2d(x, [1, 2]), tensor([[[[1.0, nan]]]]))  # raises: not close
  ops: [max_pool2d_with_indices.out]
  trigger: isnan(self)
  kinds: [values]
  unpredictable: it depends on where in the window the NaN lies
  cure: {self: "nan_to_num(self, 0.0, inf, -inf)"}

- id: et-max-pool-gradient-is-not-cleared
  cause: The gradient of `max_pool2d` is added to whatever its buffer held.
  owner: executorch
  runtime: executorch
  release: ">=1.5, <1.6"
  reproducer: |
    def f(gradient, x, indices):
        return aten.max_pool2d_with_indices_backward(gradient, x, [2, 2], [2, 2], [0, 0], [1, 1], False, indices)


    inputs = ones(1, 1, 1, 1), ones(1, 1, 2, 2), zeros(1, 1, 1, 1).long()
    program = exported(f, *inputs)
    program(*inputs)
    assert_close(program(*inputs), [f(*inputs)])  # raises: not close
  kinds: [values]
  cure: null  # no input makes it clear the buffer
  where:
    - {ops: [max_pool2d_with_indices_backward.grad_input], gives: "full_like(self, nan)"}
    - runtime: pte
      ops: [max_pool2d_with_indices_backward.default]
      cases: ["*"]
      unpredictable: it adds to what earlier runs left in the planned memory

- id: et-sign-of-nan
  cause: "`sign` of NaN is NaN, where eager's is 0."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(torch.sign, tensor([nan]))  # raises: not close
  ops: [sign.out]
  kinds: [values]
  gives: where(isnan(self), self, sign(self))
  cure: {self: "masked_fill(self, isnan(self), 1)"}

- id: et-variance-with-no-degrees-of-freedom
  cause: If `correction` is as large as the count, the variance is NaN and not infinite, and so is the mean.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer:
    - |
      check(lambda x: x.var(0, correction=2), tensor([1.0, 2.0]))  # raises: not close
    - |
      check(lambda x: torch.var_mean(x, 0), ones(1))  # raises: not close
  trigger: numel(self) <= numel(sum(self, dim)) * (correction if correction != None else 1)
  kinds: [values]
  cure: {correction: 0}
  where:
    - ops: [var.correction_out]
      gives: full_like(sum(self, dim, keepdim), nan)
    - ops: [var_mean.correction_out]
      gives: "[full_like(sum(self, dim, keepdim), nan)] * 2"

- id: et-dropout-does-not-scale
  cause: "`native_dropout` does not divide what it keeps by 1 - p."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    result, _ = exported(lambda x: aten.native_dropout(x, 0.5, True), ones(99))(ones(99))
    assert_close(result.max(), tensor(2.0))  # raises: not close
  ops: [native_dropout.out]
  trigger: train == True
  kinds: [values]
  message: "0: its random numbers are not distributed"
  unpredictable: it is random
  cure: {train: false}

- id: et-complex-division-ignores-its-operands
  cause: "`div` reads both operands as complex and of the result's shape, if either is complex."
  explanation: So it reads past a real or a broadcast operand.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(torch.div, ones(2, 2).cfloat(), tensor([1, 2]).cfloat())  # raises: not close
  ops: [div.out]
  kinds: [values, crash]
  unpredictable: it reads stray memory
  cure: null  # as it may crash
  where:
    - cases: ["dtype.*=complex*"]
    - cases: ["invalid.*=complex64"]
      kinds: [crash, accepted]
    - cases: ["dtype=complex*", "dtype=complex64,broadcast.other=lower_rank"]
      trigger: size(self) != size(other)

- id: et-upsample-truncates-bytes
  cause: Bilinear upsampling of uint8 truncates, where eager rounds.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x = tensor([[[[0, 7]]]], dtype=torch.uint8)
    check(lambda x: F.interpolate(x, [1, 4], mode="bilinear"), x)  # raises: not equal
  cases: [dtype=uint8]
  kinds: [values]
  unpredictable: each step that truncates takes up to one off
  where:
    - {ops: [upsample_bilinear2d.vec_out], message: "largest absolute difference [12] "}
    - {ops: [_upsample_bilinear2d_aa.out], message: "largest absolute difference [1-9] "}
  cure: null  # it is the dtype

- id: et-multiplies-no-padding
  cause: Convolution leaves the padding out, where eager multiplies its zeros by a NaN or an infinity.
  by_design: true
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    weight = tensor([[[[nan, 1.0]]]])
    check(lambda *x: F.conv2d(*x, padding=[0, 1]), ones(1, 1, 1, 2), weight)  # raises: not close
  kinds: [values]
  unpredictable: only the elements at the border differ
  intermittent: true
  where:
    - {ops: [convolution.out], trigger: non_finite(weight), cure: tame(weight)}
    - {ops: [convolution_backward.out], trigger: "non_finite(grad_output, weight)", cure: "tame(grad_output, weight)"}

- id: et-samples-zero-at-nan
  cause: "`grid_sampler_2d` takes a NaN or an infinity in the grid to lie outside, where eager gives NaN."
  by_design: true
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x, grid = ones(1, 1, 2, 2), torch.full([1, 1, 1, 2], nan)
    check(lambda *x: aten.grid_sampler_2d(*x, 0, 0, False), x, grid)  # raises: not close
  ops: [grid_sampler_2d.out]
  trigger: non_finite(grid)
  kinds: [values]
  unpredictable: it depends on the padding mode
  cure: tame(grid)

- id: et-unshuffles-an-empty-tensor
  cause: "`pixel_unshuffle` of an empty tensor has the documented shape, where eager returns a copy."
  by_design: true
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: F.pixel_unshuffle(x, 2), ones(0, 1, 2, 2))  # raises: 'shape' do not match
  ops: [pixel_unshuffle.out]
  trigger: empty_input
  kinds: [shape]
  unpredictable: only the shape differs
  cure: null  # an empty result has nothing else to be wrong in

- id: et-antialiased-upsample-drops-a-lone-scale
  cause: "`_upsample_bilinear2d_aa` ignores `scales_h` and `scales_w` unless it is given both."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x = torch.arange(4.0).view(1, 1, 1, 4)
    check(lambda x: aten._upsample_bilinear2d_aa(x, [1, 10], False, None, 2.7), x)  # raises: not close
  ops: [_upsample_bilinear2d_aa.out]
  kinds: [values]
  gives: _upsample_bilinear2d_aa(self, output_size, align_corners)
  trigger: (scales_w != None if scales_h == None else scales_w == None)
  cure: {scales_h: None, scales_w: None}

- id: et-bucketize-puts-nan-first
  cause: "`bucketize` puts a NaN in the first bucket, where eager puts it in the last."
  owner: executorch
  runtime: executorch
  release: ">=1.6"
  reproducer: |
    result, = call(aten.bucketize.Tensor_out, tensor([nan]), ones(1), out=tensor([0]))
    assert_close(result, torch.bucketize(tensor([nan]), ones(1)))  # raises: not equal
  ops: [bucketize.Tensor_out]
  trigger: isnan(self)
  kinds: [values]
  unpredictable: it depends on `right`, and on any NaN among the boundaries
  cure: tame

- id: et-distances-drop-nan
  cause: With a `p` of 0 or infinity, `cdist` and `pdist` pass over a difference that is NaN.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: aten._pdist_forward(x, 0), tensor([[nan], [1.0]]))  # raises: not close
  ops: [_cdist_forward.out, _pdist_forward.out]
  cases: [arg.p=0.0, arg.p=inf]
  example: values=nan,arg.p=0.0
  trigger: non_finite
  kinds: [values]
  unpredictable: it depends on the other coordinates
  cure: tame

- id: et-broadcast-ignores-dim-order
  cause: The elementwise kernels broadcast a channels-last tensor as if it were contiguous.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(torch.add, channels_last(2, 3, 4, 5), channels_last(2, 3, 1, 5))  # raises: not close
  cases: ["layout*=channels_last,broadcast.*"]
  trigger: strided_input
  kinds: [values]
  unpredictable: it pairs the wrong elements
  cure: contiguous
  where:
    - ops: [add.out]
      example: layout=channels_last,broadcast.other=size_one
    - ops: [atan2.out, "bitwise_*.Tensor_out", clamp.Tensor_out, copy_.default, div.out, div.out_mode,
            eq.Tensor_out, floor_divide.out, fmod.Tensor_out, ge.Tensor_out, gt.Tensor_out,
            le.Tensor_out, logical_and.out, logical_or.out, logical_xor.out, lt.Tensor_out,
            masked_fill.Scalar_out, maximum.out, minimum.out, mul.out, ne.Tensor_out,
            pow.Tensor_Tensor_out, remainder.Tensor_out, sub.out, where.self_out]
      intermittent: true

- id: et-cat-copies-another-dtypes-bytes
  cause: "`cat` copies a tensor's bytes unconverted if its dtype is as wide as the result's."
  owner: executorch
  runtime: executorch
  release: ">=1.5, <1.6"
  reproducer: |
    check(lambda *x: torch.cat(x), tensor([1]).int(), ones(1))  # raises: not close
  ops: [cat.out]
  cases: ["dtype.tensors.*"]
  example: dtype.tensors.0=int32
  kinds: [values]
  message: is -?(nan|0|[0-9.]+e-[0-9]+),
  unpredictable: an integer's bits are read as a float
  cure: promote

- id: et-layer-norm-of-long-half-rows
  cause: Layer norm of 256 or more elements in half precision gets their mean and variance wrong.
  owner: executorch
  runtime: executorch
  release: ">=1.5, <1.6"
  reproducer: |
    x = torch.linspace(-1, 1, 400).bfloat16()
    check(lambda x: F.layer_norm(x, [400]), x)  # raises: not close
  ops: [native_layer_norm.out]
  cases: ["dtype=*float16"]
  example: dtype=bfloat16,arg.normalized_shape=choice2
  trigger: numel(ones(normalized_shape)) >= 256
  kinds: [values]
  unpredictable: the statistics are of a part of the row
  cure: widen

- id: et-root-of-minus-infinity
  cause: "`pow` by 0.5 or -0.5 follows C at minus infinity and minus zero, where eager takes a square root."
  by_design: true
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: x**-0.5, tensor([-torch.inf]))  # raises: not close
  ops: [pow.Tensor_Scalar_out]
  example: values=inf,arg.exponent=-0.5
  trigger: le(self, 0)
  kinds: [values]
  gives: pow(self, full_like(self, exponent))
  cure: {self: abs(self)}

- id: et-log-softmax-of-a-scalar
  cause: "`log_softmax` of a tensor with no dimensions is 0, even for a NaN or an infinity."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: x.log_softmax(0), tensor(nan))  # raises: not close
  ops: [_log_softmax.out]
  trigger: len(size(self)) == 0
  kinds: [values]
  gives: zeros_like(self)
  cure: tame
  intermittent: true

- id: et-complex-cat-stops-at-an-empty-tensor
  cause: "`cat` of complex tensors returns at the first empty one, and leaves the rest unwritten."
  owner: executorch
  runtime: executorch
  release: ">=1.5, <1.6"
  reproducer: |
    x = ones(2).cfloat()
    result, = call(aten.cat.out, [x[:0], x], 0, out=x)
    assert_close(result, x)  # raises: not close
  ops: [cat.out]
  cases: ["dtype=complex*"]
  example: case=empty_part,dtype=complex64
  trigger: empty_input
  kinds: [values]
  message: is \(-?nan
  unpredictable: it is what the buffer held
  cure: null  # it is the dtype

- id: et-addmm-reads-unused-matrices
  cause: "`addmm` multiplies the product by an `alpha` of 0, so a NaN there spoils the result."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    a = torch.full([2, 2], nan)
    check(lambda *x: torch.addmm(*x, alpha=0), ones(2, 2), a, ones(2, 2))  # raises: not close
  ops: [addmm.out]
  trigger: alpha == 0
  kinds: [values]
  gives: add(mul(self, beta), mul(mm(mat1, mat2), 0))
  cure: {mat1: zeros_like(mat1), mat2: zeros_like(mat2)}
  intermittent: true
