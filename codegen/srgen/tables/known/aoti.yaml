# What AOTInductor compiles wrongly for the CPU, or fails to compile.

- id: aoti-scalar-with-alpha
  cause: Inductor's decompositions of `add` and `sub` with a Scalar take no `alpha`.
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, lambda x: aten.add.Scalar(x, 2, 2), ones(3))  # raises: 2 positional arguments
  ops: [add.Scalar, sub.Scalar]
  trigger: alpha != 1
  kinds: [compiler_error]
  message: takes [23] positional arguments

- id: aoti-floor-divide
  cause: "`floor_divide` of floats is the floor of the quotient, where eager starts from `fmod`."
  explanation: So an infinite dividend gives an infinity, and not NaN.
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, torch.floor_divide, tensor([inf]), tensor([2.0]))  # raises: not close
  kinds: [values]
  gives: floor(div(self, other))
  cure: {self: "clamp(nan_to_num(self), -100, 100)", other: ones_like(other)}
  where:
    - {ops: [floor_divide.default]}
    - {ops: [div.Tensor_mode], trigger: rounding_mode == "floor"}

- id: aoti-adaptive-pool-keeps-the-examples-size
  cause: Inductor fixes the height and width of `adaptive_avg_pool2d`'s input, though they are dynamic.
  explanation: Nothing checks them when the program runs, so it reads past a smaller input.
  owner: aoti
  runtime: aoti
  reproducer: |
    dims, then = ({2: up_to_nine, 3: up_to_nine},), (torch.rand(1, 2, 5, 7),)
    pool = partial(aten._adaptive_avg_pool2d, output_size=[1, 1])
    check(aoti, pool, ones(1, 2, 7, 9), dims=dims, then=then)  # raises: not close
  ops: [_adaptive_avg_pool2d.default]
  cases: ["arg.output_size=1:1"]
  kinds: [values]
  unpredictable: it reads stray memory
  cure: {output_size: "[size(self)[-2] - 1, size(self)[-1] - 1]"}  # each size gets its own program

- id: aoti-any-of-bytes-is-bool
  cause: "`any` of uint8 gives bool, where eager keeps uint8."
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, torch.any, ones(2).byte())  # raises: dtype
  ops: [any.default, any.dim, any.dims]
  cases: [dtype=uint8]
  kinds: [dtype]
  gives: converted
  cure: {self: "to(self, bool)"}

- id: aoti-batch-statistics-in-the-inputs-dtype
  cause: With a half-precision input and float32 weights, a norm's statistics get the input's dtype.
  owner: aoti
  runtime: aoti
  reproducer: |
    def norm(x, weight):
        return aten._native_batch_norm_legit(x, weight, weight, True, 0.1, 1e-5)
    check(aoti, norm, ones(3, 2).half(), ones(2))  # raises: dtype
  ops:
    - _native_batch_norm_legit.no_stats
    - _native_batch_norm_legit_no_training.default
    - native_group_norm.default
    - native_layer_norm.default
  cases: ["dtype.input=*float16"]
  kinds: [dtype]
  message: "result [12]: dtype"
  gives: converted
  cure: {input: "to(input, float32)"}

- id: aoti-overflows-elsewhere
  cause: At the ends of the range, the generated code overflows at other steps than eager's kernels do.
  explanation: PyTorch allows an intermediate result to overflow.
  owner: aoti
  by_design: true
  runtime: aoti
  reproducer: |
    def norm(x, mean, variance):
        return F.batch_norm(x, mean, variance)
    check(aoti, norm, tensor([[3e38]]), tensor([-3e38]), tensor([100.0]))  # raises: not close
  ops: [_native_batch_norm_legit_no_training.default, native_layer_norm.default]
  trigger: extreme
  kinds: [values]
  unpredictable: it depends on the order of the work
  cure: tame
  intermittent: true

- id: aoti-addmm-refuses-negative-factors-of-bytes
  cause: "`addmm` of uint8 throws for a negative `alpha` or `beta`, which eager wraps around."
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, lambda x: torch.addmm(x, x, x, beta=-2), ones(2, 2).byte())  # raises: overflow
  ops: [addmm.default]
  cases: ["dtype=uint8,arg.alpha=-*", "dtype=uint8,arg.beta=-*"]
  kinds: [error]
  message: cannot be converted to type uint8_t

- id: aoti-adds-bools-past-the-buffer
  cause: "`add` of two bool tensors with an `alpha` stores eight bytes for each element, the last ones past its result."
  explanation: The values are wrong, and with a small tensor the heap is corrupted.
  owner: aoti
  runtime: aoti
  reproducer: |
    add, x = partial(torch.add, alpha=2), ones(2**25, dtype=torch.bool)
    check(aoti, add, x, x.clone())  # raises: not equal
  ops: [add.Tensor]
  cases: [dtype=bool]
  trigger: alpha != 1
  intermittent: true # it depends on what lies past the buffer
  where:
    - {kinds: [crash]}
    - {kinds: [values], unpredictable: each vector writes over the one before, cure: {alpha: 1}}

- id: aoti-convolution-skips-its-padding
  cause: A NaN or infinite weight times the zeros of the padding is NaN in eager, and is left out here.
  explanation: Inductor calls the channels-last kernel, which does so in eager too.
  owner: aoti
  by_design: true
  runtime: aoti
  reproducer: |
    weight = ones(6, 2, 2, 3).index_fill(3, tensor([0]), nan)
    convolve = partial(F.conv2d, stride=[1, 2], padding=[1, 2], dilation=[1, 2], groups=2)
    check(aoti, convolve, ones(3, 4, 5, 7), weight)  # raises: not close
  ops: [convolution.default]
  trigger: non_finite(weight)
  kinds: [values]
  message: expected -?nan
  unpredictable: it depends on which kernel the processor gets
  cure: tame(weight)
  intermittent: true

- id: aoti-convolution-backward-with-dynamic-sizes
  cause: With dynamic sizes and a channels-last weight, `convolution_backward` throws in oneDNN.
  owner: aoti
  runtime: aoti
  reproducer: |
    def backward(*tensors):
        options = [6], [1, 2], [1, 2], [1, 2], False, [0, 0], 2, [True] * 3
        return aten.convolution_backward(*tensors, *options)
    sizes, weight = dict.fromkeys([0, 2, 3], torch.export.Dim.AUTO), channels_last(6, 2, 2, 3)
    given, then = (ones(3, 6, 6, 4), ones(3, 4, 5, 7)), (ones(4, 6, 8, 5), ones(4, 4, 7, 9), weight)
    check(aoti, backward, *given, weight, dims=(sizes, sizes, None), then=then)  # raises: primitive
  ops: [convolution_backward.default]
  trigger: strided_input(weight)
  kinds: [error]
  message: could not create a primitive descriptor
  cure: contiguous(weight)

- id: aoti-any-over-no-dimensions
  cause: "`any` over an empty list of dimensions reduces all of them, where eager reduces none."
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, lambda x: aten.any.dims(x, []), ones(2))  # raises: shape
  ops: [any.dims]
  trigger: len(dim) == 0
  kinds: [shape]
  gives: any(self)
  cure: {dim: "[0]"}

- id: aoti-pool-backward-takes-no-single-size
  cause: Lowering `avg_pool2d_backward` fails an assertion if one kernel size stands for both dimensions.
  owner: aoti
  runtime: aoti
  reproducer: |
    def backward(gradient, x):
        return aten.avg_pool2d_backward(gradient, x, [2], [2, 2], [0, 0], False, True, None)
    check(aoti, backward, ones(1, 1, 1), ones(1, 2, 2))  # raises: AssertionError
  ops: [avg_pool2d_backward.default]
  trigger: len(kernel_size) == 1
  kinds: [compiler_error]
  message: "LoweringException: AssertionError"

- id: aoti-pool-backward-divides-integers-in-float32
  cause: "`avg_pool2d_backward` of int64 divides in float32, and so keeps only 24 bits."
  owner: aoti
  runtime: aoti
  reproducer: |
    def backward(gradient, x):
        return aten.avg_pool2d_backward(gradient, x, [1, 2], [1, 2], [0, 0], False, True, None)
    check(aoti, backward, tensor([[[2**30 + 2]]]), ones(1, 1, 2).long())  # raises: not equal
  ops: [avg_pool2d_backward.default]
  cases: ["dtype=int64,values=extreme"]
  kinds: [values]
  unpredictable: the rounded terms may also overflow
  cure: {grad_output: "clamp(grad_output, -100, 100)"}

- id: aoti-expand-takes-no-implicit
  cause: Inductor's lowering of `expand` lacks the argument `implicit`.
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, lambda x: aten.expand(x, [2], implicit=True) + 1, ones(1))  # raises: 'implicit'
  ops: [expand.default]
  trigger: implicit == True
  kinds: [compiler_error]
  message: unexpected keyword argument 'implicit'

- id: aoti-samples-zero-at-nan
  cause: At a coordinate that is not finite, `grid_sampler_2d` gives the padding's 0, and eager NaN.
  owner: aoti
  runtime: aoti
  reproducer: |
    sample = partial(F.grid_sample, align_corners=False)
    check(aoti, sample, ones(1, 1, 2, 2), torch.full([1, 1, 1, 2], nan))  # raises: not close
  ops: [grid_sampler_2d.default]
  trigger: non_finite(grid)
  kinds: [values]
  message: is -?0, expected -?nan
  unpredictable: it is 0 or NaN, by what the input holds at the corner that stands in for the padding
  cure: tame(grid)

- id: aoti-min-of-bools-gives-the-largests-index
  cause: Along a dynamic dimension, `min` of a bool tensor gives the indices of `max`.
  owner: aoti
  runtime: aoti
  reproducer: |
    x = tensor([[False, True], [True, False], [True, True]])
    check(aoti, lambda x: x.min(0).indices, x, dims=({0: up_to_nine},))  # raises: not equal
  ops: [min.dim]
  cases: [dtype=bool]
  kinds: [values]
  gives: "[amin(self, [dim], keepdim), argmax(to(self, uint8), dim, keepdim)]"
  cure: {self: "to(self, uint8)"}

- id: aoti-dropout-takes-none-for-inference
  cause: With `train=None`, `native_dropout` drops nothing, where eager takes that for training.
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, lambda x: aten.native_dropout(x, 1.0, None), ones(4))  # raises: not close
  ops: [native_dropout.default]
  trigger: train == None
  kinds: [values]
  message: its random numbers are not distributed
  unpredictable: the right result is random
  cure: {train: true}

- id: aoti-mean-of-nothing-is-nan
  cause: Over no elements, a norm's statistics are NaN, where eager gives a mean of 0.
  owner: aoti
  by_design: true
  runtime: aoti
  reproducer: |
    mean = lambda x: torch.native_layer_norm(x, [0], None, None, 1e-5)[1]
    check(aoti, mean, ones(2, 0))  # raises: not close
  ops: [native_group_norm.default, native_layer_norm.default]
  trigger: empty_input(input)
  kinds: [values]
  message: 'result [12]: element \[[^\]]*\] is -?nan'
  unpredictable: the statistics of nothing have no value
  cure: null # an empty result has nothing else to be wrong in

- id: aoti-power-of-a-number-is-float
  cause: An integer to the power of an integer tensor is float32, where eager keeps the tensor's dtype.
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, lambda x: 2**x, tensor([3]))  # raises: dtype
  ops: [pow.Scalar]
  cases: ["dtype=*int*", dtype=bool]
  kinds: [dtype]
  message: dtype is float32
  unpredictable: past 24 bits it also rounds, and it does not wrap
  cure: {exponent: "to(exponent, float32)"}

- id: aoti-compiles-no-product-of-bools
  cause: "`prod` with `dtype=torch.bool` fails an assertion in Inductor."
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, lambda x: x.prod(dtype=torch.bool), ones(40))  # raises: AssertionError
  ops: [prod.default, prod.dim_int]
  cases: [arg.dtype=bool]
  kinds: [compiler_error]
  message: "InductorError: AssertionError"

- id: aoti-remainder-by-infinity-is-nan
  cause: "`remainder` of floats is `a - b * floor(a / b)`, which is NaN for an infinite divisor."
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, torch.remainder, ones(16), torch.full([16], inf))  # raises: not close
  ops: [remainder.Tensor]
  trigger: non_finite(other)
  kinds: [values]
  gives: self - other * floor(div(self, other))
  cure: {self: "clamp(nan_to_num(self), -100, 100)", other: ones_like(other)}

- id: aoti-compiles-no-complex-scalar-tensor
  cause: "`scalar_tensor` with a complex dtype fails an assertion in Inductor."
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, lambda _: torch.scalar_tensor(3.5, dtype=torch.complex64), ones(1))  # raises: AssertionError
  ops: [scalar_tensor.default]
  cases: ["arg.dtype=complex*"]
  kinds: [compiler_error]
  message: "InductorError: AssertionError"

- id: aoti-scatters-sums-in-half
  cause: The generated code rounds a scattered sum to half precision at each step, where eager sums in float32.
  owner: aoti
  runtime: aoti
  reproducer: |
    torch.set_num_threads(1)  # with more, Inductor calls eager's kernel
    x, index = tensor([2048.0]).half(), zeros(64).long()
    check(aoti, lambda x, index, src: x.scatter_add(0, index, src), x, index, ones(64).half())  # raises: not close
  ops: [scatter_add.default, scatter_reduce.two]
  trigger: half_precision
  kinds: [values]
  gives: half_the_digits
  cure: widen

- id: aoti-upsamples-bytes-in-floats
  cause: Bilinear upsampling of uint8 rounds once, where eager rounds after each direction, so it may be off by one.
  owner: aoti
  by_design: true
  runtime: aoti
  reproducer: |
    x = (torch.arange(35) * 7 % 11).byte().view(1, 1, 5, 7)
    check(aoti, partial(F.interpolate, size=[7, 17], mode="bilinear"), x)  # raises: not equal
  ops: [upsample_bilinear2d.vec]
  cases: [dtype=uint8]
  kinds: [values]
  message: "largest absolute difference 1 at"
  unpredictable: it is one more or one less
  cure: {input: "to(input, float32)"}
  intermittent: true # eager's kernel depends on the processor

- id: aoti-pool-drops-ceil-mode
  cause: If `ceil_mode` changes nothing at the example's size, max pooling leaves it out at every size, and loses the last window.
  owner: aoti
  runtime: aoti
  reproducer: |
    pool = lambda x: aten.max_pool2d_with_indices(x, [1, 2], [1, 2], ceil_mode=True)
    dims, then = ({3: torch.export.Dim.DYNAMIC},), (ones(1, 1, 1, 9),)
    check(aoti, pool, ones(1, 1, 1, 8), dims=dims, then=then)  # raises: 'shape' do not match
  ops: [max_pool2d_with_indices.default, max_pool3d_with_indices.default]
  trigger: ceil_mode == True
  kinds: [shape]
  unpredictable: it depends on which run was the example
  cure: {ceil_mode: False}
  intermittent: true # it takes a pair of terms

- id: aoti-pool-picks-the-first-nan
  cause: If a window holds several NaNs, max pooling gives the index of the first, and eager that of the last.
  owner: aoti
  by_design: true
  runtime: aoti
  reproducer:
    - |
      pool = lambda x: aten.max_pool2d_with_indices(x, [1, 2])
      check(aoti, pool, torch.full([1, 1, 2], nan))  # raises: not equal
    - |
      pool = lambda x: aten.max_pool3d_with_indices(x, [1, 1, 2])
      check(aoti, pool, torch.full([1, 1, 1, 2], nan))  # raises: not equal
  ops: [max_pool2d_with_indices.default, max_pool3d_with_indices.default]
  trigger: self != self
  kinds: [values]
  message: "result 1: "
  unpredictable: either is the index of a NaN
  cure: tame

- id: aoti-pool-points-into-the-padding
  cause: If a window holds only the smallest integer, max pooling gives the index of its padding, which may be negative.
  owner: aoti
  runtime: aoti
  explanation: On a single element, its own check of that index may throw.
  reproducer:
    - |
      pool = lambda x: aten.max_pool2d_with_indices(x, [2, 2], [2, 2], [1, 1])
      check(aoti, pool, torch.full([1, 2, 2], -128).char())  # raises: not equal
    - |
      pool = lambda x: aten.max_pool3d_with_indices(x, [1, 2, 2], [1, 2, 2], [0, 1, 1])
      check(aoti, pool, torch.full([1, 1, 2, 2], -128).char())  # raises: not equal
  ops: [max_pool2d_with_indices.default, max_pool3d_with_indices.default]
  cases: ["dtype=*int*"]
  trigger: self == neg(self)
  kinds: [values, error]
  message: "result 1: |index out of bounds"
  unpredictable: the index is outside the input
  cure: {self: "clamp(self, 1, 100)"}
  intermittent: true # it depends on the drawn values

- id: aoti-samples-a-corner-times-zero
  cause: Outside the image, `grid_sampler_2d` takes the first pixel times 0, which is NaN if that is not finite.
  owner: aoti
  runtime: aoti
  reproducer: |
    sample = partial(F.grid_sample, align_corners=False)
    check(aoti, sample, tensor([[[[inf, 1], [1, 1]]]]), torch.full([1, 1, 1, 2], 9.0))  # raises: not close
  ops: [grid_sampler_2d.default]
  trigger: non_finite(input)
  kinds: [values]
  message: is -?nan, expected
  unpredictable: each sample that touches the padding is NaN
  cure: tame(input)
  intermittent: true # it depends on the drawn values
