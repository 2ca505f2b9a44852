- id: stored-diagnosis
  cause: An example.
  kinds: [values]
  intermittent: true
  where:
    - ops: [cos.default]
      trigger: lazy_bit(self)
      gives: stored_values
      cure: resolve_bits
      example: layout=neg,shape=rank0
    - ops: [cumsum.default]
      trigger: dim < 0
      cure: {dim: dim + len(size(self))}
      unpredictable: An example.
