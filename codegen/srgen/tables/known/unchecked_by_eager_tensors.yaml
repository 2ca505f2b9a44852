# Broken inputs of ops of indices, shapes and linear algebra.
# Eager does not refuse them: it dies, hangs or writes outside a tensor.

- id: coo-to-csr-row-range
  cause: The kernel writes at each row index without checking it against `size`.
  owner: eager
  reproducer: |
    call = partial(aten._convert_indices_from_coo_to_csr, torch.tensor([0, -(2**40)]), 3)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_convert_indices_from_coo_to_csr.default]
      cases: [invalid.self=too_high, invalid.self=too_low, invalid.size=negative, invalid.size=zero]
      kinds: [eager_crash]
    - ops: [_convert_indices_from_coo_to_csr.out]
      cases: [invalid.self=too_high, invalid.self=too_low]
      kinds: [eager_crash]

- id: csr-to-coo-offset-range
  cause: >-
    The kernel fills up to each row's offset without checking it against the number of columns
    given.
  owner: eager
  reproducer: |
    call = partial(
        aten._convert_indices_from_csr_to_coo, torch.tensor([-(2**40), 0]), torch.tensor([0])
    )
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_convert_indices_from_csr_to_coo.default, _convert_indices_from_csr_to_coo.out]
      cases: ["invalid.crow_indices=*"]
      except: [
        invalid.crow_indices=higher_rank, invalid.crow_indices=no_dims,
        invalid.crow_indices=float32,
      ]
      kinds: [eager_crash]

- id: cummax-helper-sizes
  cause: The helpers of `cummax` and `cummin` neither check their buffers' shapes nor wrap `dim`.
  owner: eager
  reproducer: |
    call = partial(aten._cummax_helper, ones(3), ones(0), ones(0).long(), 0)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_cummax_helper.default, _cummin_helper.default]
      cases: [
        invalid.dim=negative, "invalid.indices=*", invalid.self=longer, invalid.self=lower_rank,
        "invalid.values=*",
      ]
      except: [
        "invalid.*=int*", "invalid.*=float*", "invalid.*=no_dims", invalid.values=lower_rank,
        invalid.values=bool, invalid.values=complex64, invalid.indices=lower_rank,
      ]
      kinds: [eager_crash, eager_overflow]

- id: sobol-engine-sizes
  cause: The engine's ops do not check their tensors against `dimension`.
  owner: eager
  reproducer: |
    call = partial(aten._sobol_engine_ff_, ones(0).long(), 1, ones(2, 30).long(), 2, 0)
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_sobol_engine_draw.default]
      cases: [
        invalid.dimension=too_high, "invalid.quasi=*", invalid.sobolstate=fewer_rows,
        invalid.sobolstate=higher_rank, invalid.num_generated=max_int64,
      ]
      except: [invalid.quasi=no_dims, invalid.quasi=int16, invalid.quasi=float32]
      kinds: [eager_crash, eager_overflow]
    - ops: [_sobol_engine_ff_.default]
      cases: [
        invalid.dimension=too_high, "invalid.dimension=max_*", "invalid.self=*",
        invalid.sobolstate=fewer_rows,
        invalid.sobolstate=higher_rank, invalid.num_generated=max_int64,
      ]
      except: [invalid.self=no_dims, invalid.self=int16, invalid.self=float32]
      kinds: [eager_crash, eager_overflow]
    - ops: [_sobol_engine_initialize_state_.default]
      cases: [
        invalid.dimension=too_high, "invalid.dimension=max_*", invalid.self=fewer_rows,
        invalid.self=shorter,
      ]
      kinds: [eager_crash, eager_overflow]
    - ops: [_sobol_engine_scramble_.default]
      cases: [
        invalid.dimension=too_high, invalid.ltm=fewer_rows, invalid.self=fewer_rows,
        invalid.self=shorter, "invalid.dimension=max_*",
      ]
      kinds: [eager_crash, eager_overflow]

- id: ldl-solve-batch
  cause: The solver broadcasts its factors to the batch of `B`, but not their pivots.
  owner: eager
  reproducer: |
    pivots = torch.tensor([[1, 2], [2**30, 2**30]]).int()[:1]  # the second row is not passed
    call = partial(torch.linalg.ldl_solve, torch.eye(2)[None], pivots, ones(2, 2, 1))
    assert_survives(call)  # raises: crashed
  where:
    - ops: [linalg_ldl_solve.default, linalg_ldl_solve.out]
      cases: [invalid.B=higher_rank]
      kinds: [eager_crash]

- id: lu-unpack-pivots-shape
  cause: The kernel does not check the pivots' shape against the factors'.
  owner: eager
  reproducer: |
    assert_checks(lambda: torch.lu_unpack(torch.eye(3), ones(0).int()))  # raises: not refused
  where:
    - ops: [lu_unpack.default, lu_unpack.out]
      cases: [invalid.LU_data=higher_rank, invalid.LU_data=lower_rank, invalid.LU_pivots=empty]
      kinds: [eager_crash, eager_overflow]

- id: cholesky-solve-helper-sizes
  cause: The helper hands LAPACK two matrices whose sizes it has not compared.
  owner: eager
  reproducer: |
    call = partial(
        aten._cholesky_solve_helper, ones(1, 2, 1), torch.eye(2).repeat(2, 1, 1)[..., :1], False
    )
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_cholesky_solve_helper.default]
      cases: [
        invalid.A=higher_rank, invalid.A=shorter, invalid.self=fewer_rows, invalid.self=lower_rank,
      ]
      kinds: [eager_crash]

- id: linear-combination-unchecked
  cause: The kernel compares neither the sizes nor the dtypes of its input and coefficients.
  owner: eager
  reproducer: |
    call = partial(aten._compute_linear_combination, ones(1, 2), ones(2, 3))
    assert_checks(call)  # raises: not refused
  where:
    - ops: [_compute_linear_combination.default]
      cases: ["invalid.input=*"]
      except: [invalid.input=no_dims, invalid.input=empty]
      kinds: [eager_crash]

- id: foreach-copy-lengths
  cause: The functional form does not check that its lists have one length.
  owner: eager
  reproducer: |
    assert_checks(lambda: aten._foreach_copy([], [ones(1)]))  # raises: not refused
  where:
    - ops: [_foreach_copy.default]
      cases: [invalid.self=fewer_items, invalid.self=no_items, invalid.src=more_items]
      kinds: [crash, eager_crash, eager_timeout] # the reference may throw on what it finds there
      intermittent: true

- id: feature-meta-batch-dims
  cause: The op does not check `self_num_batch_dims` against the rank.
  owner: eager
  explanation: >-
    A negative one writes before an array on the stack, so whether it crashes depends on the caller.
  reproducer: |
    call = aten._new_zeros_with_same_feature_meta
    assert_survives(lambda: call(ones(2), ones(2), self_num_batch_dims=10**7))  # raises: crashed
  ops: [_new_zeros_with_same_feature_meta.default]
  intermittent: true
  where:
    - cases: [invalid.self_num_batch_dims=too_high]
      kinds: [eager_crash]
    - cases: [invalid.self_num_batch_dims=negative]
      kinds: [eager_crash, crash]

- id: remove-batch-dim-range
  cause: The op inserts a size at `out_dim` without checking its range.
  owner: eager
  reproducer: |
    assert_checks(lambda: aten._remove_batch_dim(ones(2), 1, 2, -(2**40)))  # raises: not refused
  where:
    - ops: [_remove_batch_dim.default]
      cases: [invalid.out_dim=too_low, invalid.out_dim=max_int32]
      kinds: [eager_crash]
      intermittent: true

- id: reshape-alias-copy-range
  cause: The op copies from sizes and strides that it has not checked against the storage.
  owner: eager
  reproducer: |
    assert_checks(lambda: aten._reshape_alias_copy(ones(2), [2], [2**40]))  # raises: not refused
  where:
    - ops: [_reshape_alias_copy.default]
      cases: ["invalid.self=*", invalid.size=too_high, invalid.stride=too_high, invalid.stride=max_int32]
      kinds: [eager_crash]

- id: fft-dim-range
  cause: The oneMKL transforms index by `dim` without checking its range.
  owner: eager
  reproducer: |
    x = ones(4, dtype=torch.complex64)
    assert_survives(lambda: aten._fft_c2r(x, [2**40], 0, 6))  # raises: crashed
  where:
    - ops: [
        _fft_c2c.default, _fft_c2c.out, _fft_c2r.default, _fft_c2r.out, _fft_r2c.default,
        _fft_r2c.out,
      ]
      cases: ["invalid.dim=too_*", "invalid.dim=max_*"]
      kinds: [accepted, crash, eager_crash]
      intermittent: true

- id: min-out-accepts-empty
  cause: The out= form of `min` over all elements gives a result for a tensor that has none.
  owner: eager
  explanation: >-
    The kernel that `--kernels` generates for `min` calls it from the second run on.
  reproducer: |
    assert_refuses(lambda: ones(0).min())
    assert_refuses(lambda: aten.min.unary_out(ones(0), out=ones(0)))  # raises: accepted
  ops: [min.default]
  cases: [invalid.self=empty]
  kinds: [accepted]
  intermittent: true # it takes --kernels
