# Values for the arguments that no row names. A default by type serves only where the schema
# gives no default other than None; an optional type that is not listed here gets None.

- types: [Tensor]
  value: randn(shape)
- types: ["Tensor?"]
  value: choice(None, randn(shape))
- types: ["Tensor[]"]
  value: [randn(shape), randn(shape), randn(shape)]
- types: [Scalar, int, "int[1]", "int[2]", "int[3]"]
  value: 2
- types: ["Scalar[]"]
  value: [2, -3, 4]
- types: ["int?"]
  value: choice(None, 2)
- types: [float]
  value: 0.5
- types: ["float?"]
  value: choice(None, 0.5)
- types: [bool]
  value: false
- types: ["bool[2]", "bool[3]", "bool[4]"]
  value: true
- types: [ScalarType]
  value: float64
- types: [Layout]
  value: strided
- types: ["Layout?"]
  value: choice(None, strided)
- types: [Device, "Device?"]
  value: case_device
- types: [MemoryFormat]
  value: contiguous_format
- types: ["Generator?"]
  value: choice(None, generator())
- types: ["int[]"]
  value: shape

# Dimension 0 exists at every rank. The others are tried in turn.
- names: [dim, dim0, dim1, dimension, axis, start_dim]
  types: [int]
  value: 0
  dimension: true
- names: [dim2, end_dim, axis1]
  types: [int]
  value: -1
  dimension: true
- names: [dim, dims]
  types: ["int[]"]
  value: [0]
  dimension: true

# Factors of 1 would hide a kernel that ignores them. Integers suit every dtype.
- names: [alpha]
  types: [Scalar]
  value: 2
- names: [beta]
  types: [Scalar]
  value: 3
- names: [value]
  types: [Scalar]
  value: 4
- names: [min, min_val]
  types: [Scalar]
  value: -0.5
- names: [max, max_val]
  types: [Scalar]
  value: 0.75
- names: [eps, epsilon]
  types: [float]
  value: 0.01

- names: [mask, condition]
  types: [Tensor]
  value: mask(shape)
- names: [reduction]
  types: [int]
  value: choice(1, 0, 2) # mean, none, sum
- names: [diagonal, offset]
  types: [int]
  value: choice(1, 0, -1, 100)
- names: [rounding_mode]
  types: [str]
  value: choice("floor", "trunc")
- names: [approximate]
  types: [str]
  value: choice("tanh", "none")
- names: [UPLO]
  types: [str]
  value: choice("L", "U")
