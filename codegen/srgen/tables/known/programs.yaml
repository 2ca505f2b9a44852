# Faults that the built-in program rows meet.

- id: wait-spreads-a-tuple
  cause: >-
    The kernel of aten::wait takes a tuple for several results, and writes one item to each output.
  explanation: >-
    The node has only one output, so the caller gets the tuple's first item. Further items overwrite
    other values of the runtime's, or the memory behind them.
  owner: runtime
  reproducer: |
    unit = torch.jit.CompilationUnit("""
    def square(x):
        return (x * x,)
    def f(x):
        return torch.jit.wait(torch.jit.fork(square, x))
    """)
    result = torch._C._jit_to_static_module(unit.f.graph)(torch.ones(2))
    assert isinstance(result, tuple), type(result)  # raises: Tensor
  devices: any
  programs: [fork_that_returns_a_tuple]
  cases: ["*"]
  kinds: [type]
  message: type is Tensor, expected Tuple

- id: small-static-subgraph-used-after-free
  cause: >-
    fuseStaticSubgraphs destroys a group that is too small, and then goes on to the next node from
    the destroyed one.
  owner: runtime
  reproducer: |
    graph = torch.jit.CompilationUnit("def f(x): return (x * x).unsqueeze(0)\n").f.graph
    assert_survives(lambda: torch._C._fuse_to_static_module(graph, 4))  # raises: crashed
  devices: any
  programs: [static_subgraph_too_small]
  cases: ["*"]
  kinds: [crash]
  message: signal 11
  intermittent: true

- id: static-subgraph-shared-by-threads
  cause: >-
    A prim::StaticSubgraph node runs on its module's one cached runtime, so threads that call the
    graph at once overwrite each other's values.
  explanation: >-
    It holds for the interpreter, which is otherwise safe to call from several threads, and for a
    graph with one Static Runtime for each thread. The race damages the process and shows only now
    and then, so under `entry=threads` the threads take turns on such a graph.
  owner: runtime
  silent: true
  reproducer: |
    from concurrent.futures import ThreadPoolExecutor

    f = torch.jit.CompilationUnit("def f(x): return ((x * x + x) * x + x) * x\n").f
    torch._C._fuse_to_static_module(f.graph, 1)


    def is_right(value):
        x = torch.full([1 << 20], value)
        return torch.equal(f(x), ((x * x + x) * x + x) * x)


    def from_two_threads():
        with suppress(Exception):  # the race throws errors of several types
            if all(ThreadPoolExecutor(2).map(is_right, [1.0, 2.0] * 500)):
                return
        os._exit(1)  # a wrong value, or an error


    torch.set_num_threads(1)
    assert is_right(1.0) and is_right(2.0)
    assert_survives(from_two_threads, seconds=200)  # raises: crashed

- id: dtype-changes-between-trips
  cause: >-
    An out variant in a loop keeps the output of its first trip, though a value that the loop carries
    may change its dtype from one trip to the next.
  owner: runtime
  reproducer: |
    program = """
    def f(x, trips: int):
        for i in range(trips):
            x = x * x + 1
        return x
    """
    run(program, torch.ones(2, dtype=torch.bool), 2)  # raises: can't be cast
  programs: [loop_with_a_count]
  cases: [dtype=bool]
  kinds: [error]
  message: result type Long can't be cast to the desired output type Bool

- id: embedding-bag-pass-has-no-kernel
  cause: >-
    The exported pass RemoveUnnecessaryOutputs makes static_runtime::embedding_bag, for which the
    wheels have a schema but no kernel. StaticModule does not run that pass there.
  owner: runtime
  by_design: true
  reproducer: |
    program = """graph(%weight : Tensor, %indices : Tensor, %offsets : Tensor):
      %no : bool = prim::Constant[value=0]()
      %sum : int = prim::Constant[value=0]()
      %none : NoneType = prim::Constant()
      %a : Tensor, %b : Tensor, %c : Tensor = static_runtime::embedding_bag(%weight, %indices, %offsets, %no, %sum, %no, %none, %no)
      return (%a)"""
    run(program, torch.ones(2, 2), torch.tensor([0, 1]), torch.tensor([0]))  # raises: Could not run
  programs: [embedding_bag_with_an_unused_output]
  cases: ["*"]
  kinds: [error]
  message: Could not run 'static_runtime::embedding_bag'

- id: forced-copy-leaves-its-flag-unset
  cause: >-
    With a constant dtype and `copy=True`, static_runtime::to_maybe_copy_out takes the kernel of to_copy,
    which does not set the second output that select_tensor reads.
  owner: runtime
  reproducer: |
    program = """graph(%x : Tensor):
      %no : bool = prim::Constant[value=0]()
      %yes : bool = prim::Constant[value=1]()
      %double : int = prim::Constant[value=7]()
      %copy : Tensor, %copied : bool = static_runtime::to_maybe_copy_out(%x, %double, %no, %yes)
      %y : Tensor = static_runtime::select_tensor(%x, %copy, %copied)
      %z : Tensor = aten::mul(%y, %y)
      return (%z)"""
    run(program, torch.ones(2))  # raises: expected bool
  programs: [maybe_copy, maybe_copy_with_no_format]
  cases: ["arg.copy=True,graph=constants"]
  kinds: [error]
  message: expected bool
