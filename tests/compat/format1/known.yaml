- id: stored-example
  cause: An example.
  torch: ">=2.11, <3.0"
  devices: [cpu, meta]
  where:
    - ops: [cos.default]
      cases: ["dtype=*int*", "layout=neg,shape=rank0"]
      kinds: [error, values]
      intermittent: true
