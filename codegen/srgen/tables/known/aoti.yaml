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
  message: takes 2 positional arguments

- id: aoti-floor-divide
  cause: "`floor_divide` of floats is the floor of the quotient, where eager starts from `fmod`."
  explanation: So an infinite dividend gives an infinity, and not NaN.
  owner: aoti
  runtime: aoti
  reproducer: |
    check(aoti, torch.floor_divide, tensor([inf]), tensor([2.0]))  # raises: not close
  ops: [floor_divide.default]
  kinds: [values]
  gives: floor(div(self, other))
  cure: {self: "clamp(nan_to_num(self), -100, 100)", other: ones_like(other)}
