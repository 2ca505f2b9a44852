# ExecuTorch's kernels that lose more digits than eager's own error allows.

- id: et-accumulates-in-half-precision
  cause: These kernels round each partial result to float16 or bfloat16, where eager keeps float32.
  explanation: A long sum stops growing altogether, so 4,096 ones in float16 add up to 2,048.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer:
    - |
      check(lambda x: x.cumsum(0), ones(4096).half())  # raises: not close
    - |
      check(lambda x: x.var(0), ones(4096).half())  # raises: not close
    - |
      check(F.conv1d, ones(1, 4096, 1).half(), ones(1, 4096, 1).half())  # raises: not close
  trigger: half_precision
  kinds: [values]
  gives: half_the_digits
  cure: widen
  where:
    - ops: [convolution_backward.out]
    - ops: [addmm.out, convolution.out]
      release: ">=1.5, <1.6"
    - ops: [cumsum.out]
      release: ">=1.5, <1.6"
      intermittent: true
    - ops: ["_native_batch_norm_legit*.*out", avg_pool2d.out, glu.out, prod.int_out, prod.out,
            scatter_add.out, var.correction_out, var.out, var_mean.correction_out]
      intermittent: true
    - ops: [cumsum.out, prod.int_out, prod.out]
      cases: ["arg.dtype=*float16"]
      trigger: null
      cure: {dtype: None, out: "new_empty(self, [0])"}
      intermittent: true
    - ops: [addmm.out, avg_pool2d.out, convolution.out, convolution_backward.out, cumsum.out,
            scatter_add.out]
      cases: ["dtype=*float16,values=extreme"]
      gives: null
      unpredictable: a partial sum overflows, or swallows the small terms
      intermittent: true
    - {runtime: pte, kernel: portable, ops: [avg_pool1d.default], intermittent: true}
    - runtime: pte  # only functional overloads get these cases
      kernel: portable
      ops: [_native_batch_norm_legit.no_stats, addmm.default, convolution.default,
            convolution_backward.default, cumsum.default, var.correction, var.dim]
      cases: ["dtype=*float16,shape=l*"]
      gives: null
      unpredictable: a long sum swallows its terms
      intermittent: true

- id: et-norms-of-float64-in-float32
  cause: The norms and `adaptive_avg_pool2d` average a float64 tensor in float32.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: F.layer_norm(x, [3]), tensor([1e4, 1e4 + 1, 1e4 + 3]).double())  # raises: not close
  kinds: [values]
  gives: half_the_digits
  cure: null  # it is the dtype
  intermittent: true
  where:  # only float64 holds 1 + 1e-12, and this is also met where half precision is cured
    - ops: [_native_batch_norm_legit.no_stats_out, native_group_norm.out, native_layer_norm.out]
      trigger: ne(add(new_ones(input, []), 1e-12), 1)
    - ops: [_adaptive_avg_pool2d.out]
      trigger: ne(add(new_ones(self, []), 1e-12), 1)

- id: et-upsample-weights-in-float32
  cause: Bilinear upsampling of float64 computes its weights in float32.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x = tensor([[[[1e3, -1e3] * 4]]]).double()
    check(lambda x: F.interpolate(x, [1, 17], mode="bilinear"), x)  # raises: not close
  ops: [upsample_bilinear2d.vec_out, _upsample_bilinear2d_aa.out]
  cases: [dtype=float64]
  kinds: [values]
  gives: half_the_digits
  cure: null  # it is the dtype

- id: et-overflows-elsewhere
  cause: At the ends of the range, these kernels overflow at other steps than eager's do.
  explanation: PyTorch allows an intermediate result to overflow.
  by_design: true
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    x = tensor([[[3e38, 3e38]]])
    check(lambda x: F.batch_norm(x, tensor([3e38]), tensor([0.01])), x)  # raises: not close
  ops: ["_native_batch_norm_legit*.*out", _upsample_bilinear2d_aa.out, convolution_backward.out,
        grid_sampler_2d.out, native_group_norm.out, native_layer_norm.out]
  trigger: extreme
  kinds: [values]
  unpredictable: it depends on the order of the work
  cure: tame
  intermittent: true

- id: et-compares-mixed-dtypes-in-float32
  cause: The comparisons convert two tensors of different dtypes to float32, even if one is float64.
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(torch.eq, ones(1), ones(1).double() + 1e-9)  # raises: not equal
  cases: ["dtype.*=float64"]
  kinds: [values]
  cure: widen
  intermittent: true
  where:
    - {ops: [eq.Tensor_out], gives: "eq(to(self, float32), to(other, float32))"}
    - {ops: [ne.Tensor_out], gives: "ne(to(self, float32), to(other, float32))"}
    - {ops: [ge.Tensor_out], gives: "ge(to(self, float32), to(other, float32))"}
    - {ops: [gt.Tensor_out], gives: "gt(to(self, float32), to(other, float32))"}
    - {ops: [le.Tensor_out], gives: "le(to(self, float32), to(other, float32))"}
    - {ops: [lt.Tensor_out], gives: "lt(to(self, float32), to(other, float32))"}

- id: et-remainder-in-float32
  cause: "`remainder` of float64 keeps its result in a float32."
  owner: executorch
  runtime: executorch
  release: ">=1.5"
  reproducer: |
    check(lambda x: x.remainder(1e60), tensor([1e50], dtype=torch.double))  # raises: not close
  ops: [remainder.Tensor_out, remainder.Scalar_out]
  kinds: [values]
  intermittent: true
  where:
    - cases: ["dtype*=float64"]
      gives: half_the_digits
      cure: null  # it is the dtype
    - cases: ["dtype*=float64,values=extreme"]
      unpredictable: the values are past float32's range
      cure: tame
