# Faults that take several nodes to show: in the passes, the planner and control flow.

- id: print-has-no-argument-count
  cause: The runtime calls prim::Print without the count of its arguments, which it then reads.
  owner: runtime
  reproducer:
    - |
      source = "def f(x):\n  print(x.dim())\n  return x"
      assert_survives(lambda: run(source, torch.ones(2, 2)))  # raises: crashed
    - |
      run("def f(x):\n  print('text')\n  return x", torch.ones(2))  # raises: expected int
  devices: any
  nodes: Print()
  kinds: [crash, error]
  message: died of signal|[Ee]xpected [Ii]nt # an int makes it free stray memory, with any signal

- id: permute-sum-ignores-keepdim
  cause: >-
    The pass that turns a sum over the last dimension of permute(0, 2, 1) into a sum over the
    second does so under keepdim too, where the dimension of size 1 then stands elsewhere.
  owner: runtime
  reproducer: |
    x = torch.ones(1, 3, 3)
    result = run("def f(x): return x.permute(0, 2, 1).sum([-1], True)", x)
    assert_close(result, x.permute(0, 2, 1).sum([-1], True))  # raises: 'shape' do not match
  devices: any
  nodes: sum(permute(_, [0, 2, 1]), [-1], case="arg.keepdim=True")
  kinds: [shape, values]

- id: whole-list-slice-dropped
  cause: The pass that removes a slice of a whole list does not look for writes to either list.
  owner: runtime
  reproducer: |
    source = """
    def f(xs: List[Tensor], y: Tensor):
        copy = xs[:]
        xs.append(y)
        return len(copy)"""
    assert run(source, [torch.ones(1)], torch.ones(1)) == 1, "it grew"  # raises: it grew
  devices: any
  kinds: [shape, values, input_changed]
  where:
    - nodes: slice(both(typed("List*"), written()), either(None, 0), None, 1)
    - nodes: slice(typed("List*"), either(None, 0), None, 1, gives=written())

- id: repeated-block-output-moved
  cause: >-
    A block's outputs are moved out one by one, so a value that it yields twice is None the second
    time.
  owner: runtime
  reproducer: |
    source = """
    def f(x, y, c: bool):
        a, b = x, y
        if c:
            a = x * y
            b = a
        return a - b"""
    run(source, torch.ones(2), torch.ones(2), True)  # raises: Expected Tensor but got None
  devices: any
  nodes: node(yields=[inner(x), x])
  kinds: [type, error, crash]
  message: None|signal 11

- id: loop-result-may-be-initial-value
  cause: >-
    Alias analysis takes a loop's result for an alias of what the body yields, and never of the
    initial value. With no trips the result is that value, whose memory the planner then reuses.
  owner: torchscript
  reproducer: |
    source = """
    def f(x, y, n: int):
        a = x.relu()
        for i in range(n):
            a = y
        return a"""
    result = run(source, torch.ones(2), torch.zeros(2), 0)
    assert result.untyped_storage().nbytes() > 0, "its memory is gone"  # raises: its memory is gone
  devices: any
  kinds: [values, shape, overwritten, crash]
  where:
    - nodes: >-
        Loop(reads=both(first, sharing(node(kernel="out"))), gives=used(other_than(sharing(first))),
        case="arg.trips=0")
    - nodes: Loop(reads=written(first), gives=used(other_than(sharing(first))), case="arg.trips=0")
    - nodes: >-
        Loop(reads=both(first, typed("*Tensor*")), gives=written(other_than(sharing(first))),
        case="arg.trips=0")
    # A list that holds the result hides the fault from the analysis, until the list is removed.
    - nodes:
        - Loop(yields=inner(), gives=written(both(typed("Tensor"), result)), case="arg.trips=0")
        - node(reads=result, gives=either(typed("List*"), typed("Dict*")))

- id: loop-aliases-follow-one-trip
  cause: >-
    Alias analysis goes through a loop's body once, so it misses that a carried value is, from the
    second trip on, what the body yielded.
  owner: torchscript
  reproducer: |
    source = """
    def f(x, y, n: int):
        a = x.neg()
        for i in range(n):
            a.zero_()
            a = y
        return x"""
    y = torch.ones(2)
    run(source, torch.ones(2), y, 2)
    assert_close(y, torch.zeros(2))  # raises: not close
  devices: any
  kinds: [values, shape, overwritten, crash]
  where:
    - nodes: >-
        Loop(takes=written(both(carried, other_than(sharing(argument())))),
        yields=both(typed("*Tensor*"), other_than(sharing(carried))), case="arg.trips=[!01]*")
    - nodes: >-
        Loop(takes=[both(typed("*Tensor*"), one), typed("*Tensor*")], yields=one,
        gives=written(other_than(sharing(argument()))), case="arg.trips=[!01]*")
    # A container elsewhere hides the fault from the analysis, until the container is removed.
    - nodes:
        - >-
          Loop(reads=both(typed("Tensor"), first), takes=written(both(typed("Tensor"), carried)),
          yields=both(typed("Tensor"), argument()), case="arg.trips=[!01]*")
        - node(reads=both(first, other_than(argument())), gives=either(typed("List*"), typed("Dict*")))
    # A container may share its items with an argument, and yet not be one.
    - nodes: >-
        Loop(takes=written(both(carried, either(typed("List*"), typed("Dict*")))),
        yields=both(either(typed("List*"), typed("Dict*")), other_than(carried)),
        case="arg.trips=[!01]*")

- id: split-and-squeeze-target-missing
  cause: A pass fuses a split and the squeezes of its parts into an op that torch does not have.
  owner: runtime
  reproducer: |
    source = "def f(x):\n  a, b = x.split(1, 0)\n  return a.squeeze(0), b.squeeze(0)"
    run(source, torch.ones(2, 3))  # raises: fused_split_and_squeeze_copy
  nodes:
    - ListUnpack(split(), gives=part)
    - squeeze(part)
  devices: any
  kinds: [error]
  message: fused_split_and_squeeze_copy

- id: tuple-unpacking-ends-graph
  cause: >-
    The pass that joins neighbouring unpackings of tuples asserts that another node follows the
    last of them.
  owner: runtime
  reproducer: |
    source = "def f(pair: Tuple[Tensor, Tensor]):\n  a, b = pair\n  return a"
    run(source, (torch.ones(1), torch.ones(1)))  # raises: block.empty()
  devices: any
  nodes: TupleUnpack(followed_by=Return())
  kinds: [error]
  message: block\.empty

- id: signed-log1p-only-floats
  cause: >-
    The pass that fuses sign(x) * log1p(abs(x)) does so for any dtype, and its kernel takes only
    float32.
  owner: runtime
  reproducer: |
    source = "def f(x): return x.sign() * x.abs().log1p()"
    run(source, torch.ones(2).half())  # raises: "signed_log1p_kernel" not implemented
  kinds: [error]
  message: signed_log1p_kernel|expected scalar type
  where:
    - nodes: mul(sign(x), log1p(abs(x, case="dtype=*")))
    # The fused op leaves its block, so it runs though the block does not.
    - nodes: mul(sign(x), log1p(abs(x)), inside=node())

- id: rewrite-moves-read-past-write
  cause: >-
    The subgraph rewriter puts a fused op right after its inputs are defined, though a node in
    between may write to them.
  owner: torchscript
  reproducer: |
    source = "def f(x):\n  x.mul_(2)\n  return x.sign() * x.abs().log1p()"
    assert_close(run(source, torch.ones(1)), torch.tensor([2.0]).log1p())  # raises: not close
  devices: any
  kinds: [values, shape]
  where:
    - nodes: mul(sign(written(x)), log1p(abs(x)))
    - nodes: sum(permute(written(), [0, 2, 1]), [-1])
    - nodes: permute(softmax(permute(written(), [0, 2, 1])), [0, 2, 1])

- id: schema-hides-alias
  cause: >-
    Ops such as type_as, atleast_2d and dropout hand back their argument, though their schemas
    promise a fresh result.
  owner: eager
  explanation: >-
    The runtime copies such a result, and the passes take a write to it for a private one. Either
    way, a write through one name is not seen through the other.
  reproducer: |
    x = torch.ones(2, 2)
    result = run("def f(x):\n  y = torch.atleast_2d(x)\n  x.zero_()\n  return y", x)
    assert_close(result, x)  # raises: not close
  devices: any
  kinds: [values, shape]
  where:
    - nodes: node(case="alias=undeclared", gives=written())
    - nodes: node(case="alias=undeclared", reads=written())

- id: results-share-memory
  cause: >-
    Ops such as the LSTM cell's backward return one tensor twice, though their schemas promise two
    fresh results. The passes take a write to one for a private one.
  owner: eager
  reproducer: |
    source = """
    def f(s, g):
        a, b, _, _, _ = torch.ops.aten._thnn_differentiable_lstm_cell_backward(
            s, s, g, g, None, None, s, s)
        b.zero_()
        return a"""
    s, g = torch.ones(1, 1), torch.ones(1, 4)
    a, b, *_ = aten._thnn_differentiable_lstm_cell_backward(s, s, g, g, None, None, s, s)
    b.zero_()
    assert_close(run(source, s, g), a)  # raises: not close
  devices: any
  nodes: node(case="alias=twins", gives=written())
  kinds: [values, shape]

- id: nested-metadata-handed-out
  cause: >-
    The ops that give a nested tensor's sizes, strides and offsets hand out the tensor's own, though
    their schemas promise a fresh result. A write to one damages the nested tensor.
  owner: eager
  reproducer: |
    x = torch.nested.nested_tensor([torch.zeros(2), torch.ones(2)])
    aten._nested_tensor_storage_offsets(x).zero_()
    assert_close(x[1], torch.ones(2))  # raises: not close
  devices: any
  nodes: >-
    node(named=["_nested_tensor_size", "_nested_tensor_strides", "_nested_tensor_storage_offsets"],
    gives=written())
  kinds: [values, shape, input_changed, error]
  message: offset|size|stride|differ

- id: view-from-block-outlives-its-memory
  cause: >-
    The planner keeps a tensor that a block reads until the block ends, and overlooks a view of it
    that the block yields. Later nodes then write over the view.
  owner: runtime
  reproducer: |
    source = """
    def f(x, y, c: bool):
        a, b = x.neg(), x
        if c:
            b = a.t()
        d = y.neg()
        return b.neg(), d.size(0)"""
    result, _ = run(source, torch.ones(2), torch.zeros(2), True, times=2)
    assert_close(result, torch.ones(2))  # raises: not close
  nodes: >-
    node(named=["If", "Loop"], gives=used(result), yields=inner(sharing(both(node(kernel="out"),
    other_than(either(returned(), node(inside=node(gives=result))))))))
  kinds: [values, overwritten]

- id: write-to-listed-tensor-dropped
  cause: >-
    Alias analysis does not count a list that only `cat` or a like op reads as holding its tensors, so
    a write to one of them after the list was built is removed as dead code.
  owner: torchscript
  reproducer: |
    source = """
    def f(x):
        y = x.neg()
        ys = [y]
        y.zero_()
        return torch.cat(ys)"""
    assert_close(run(source, torch.ones(2)), torch.zeros(2))  # raises: not close
  devices: any
  nodes: >-
    node(both(both(items, ListConstruct(reads=written(other_than(argument())))),
    other_than(ListConstruct(followed_by=node(reads=items)))),
    named=["cat", "stack", "[dhv]stack", "broadcast_tensors"])
  kinds: [values, shape]

- id: write-to-returned-container-dropped
  cause: >-
    The pass that removes dead code does not look into a tuple or list that is only returned, so it
    drops a write to one of its tensors after the container was built.
  owner: torchscript
  reproducer: |
    source = """
    def f(x):
        y = x.neg()
        pair = (x, y)
        y.zero_()
        return pair"""
    assert_close(run(source, torch.ones(2))[1], torch.zeros(2))  # raises: not close
  devices: any
  nodes: >-
    node(named=["TupleConstruct", "ListConstruct"], reads=written(other_than(sharing(argument()))),
    gives=returned(other_than(node(followed_by=Return()))))
  kinds: [values, shape]

- id: list-extended-by-itself
  cause: >-
    `xs += xs` inserts a list into itself, and so copies items that have just been moved away. The
    new items are None.
  owner: torchscript
  silent: true
  explanation: The interpreter does so too, so it is no reference, and no drawn program has this.
  reproducer: |
    items = run("def f(xs: List[Tensor]):\n  xs += xs\n  return xs", [torch.ones(1)] * 2)
    assert items[-1] is not None, "an item is None"  # raises: an item is None

- id: reused-result-turns-contiguous
  cause: >-
    From the second run on, an out variant empties and refills its result, which makes it contiguous
    where eager's is not. `contiguous` and `reshape` then give an alias in place of a copy.
  owner: runtime
  reproducer: |
    source = """
    def f(x):
        y = torch.linalg.tensorinv(x, 1)
        y.contiguous().zero_()
        return y.clone()"""
    assert_close(run(source, torch.eye(2)), torch.eye(2))
    assert_close(run(source, torch.eye(2), times=2), torch.eye(2))  # raises: not close
  kinds: [values, alias]
  where:
    # An op that reads the result passes its layout on.
    - nodes: >-
        node(either(node(kernel="out"), both(node(reads=node(kernel="out")), sharing(argument()))),
        named=["contiguous", "reshape", "reshape_as", "flatten", "ravel"],
        case=["layout*=transposed", "layout*=channels_last"], gives=written())
    - nodes: node(node(kernel="out"), named="resize*_", case="layout*=transposed")
    # It copies its source only if that is not contiguous.
    - nodes: masked_scatter_(x, _, both(sharing(x), node(kernel="out")), case="layout*=transposed")

- id: write-to-items-of-fresh-list-dropped
  cause: >-
    Alias analysis does not link a list that an op returns to the tensors that are taken from it or
    put into it, so an op that writes to its items is removed if the list is not read again.
  owner: torchscript
  reproducer: |
    source = """
    def f(xs: List[Tensor]):
        ys = torch._foreach_neg(xs)
        y = ys[0]
        torch._foreach_zero_(ys)
        return y"""
    assert_close(run(source, [torch.ones(2)]), torch.zeros(2))  # raises: not close
  devices: any
  nodes: >-
    node(named=["_foreach_*_", "_fused_*_"], reads=both(written(typed("List*")),
    other_than(either(argument(), ListConstruct()))))
  kinds: [values]

- id: container-keeps-replaced-tensor
  cause: >-
    A list or tuple of out variants' results is built only in the first run, but `zeros`, `full`,
    `ones_like` and `full_like` make a new tensor in each, unless both dtype and layout are given.
  owner: runtime
  explanation: Whatever reads the container gets the first run's sizes.
  reproducer: |
    source = "def f(size: List[int]): return torch.dstack([torch.zeros(size)])"
    _, second = run_each(source, ([2],), ([3],))
    assert second.shape == (1, 3, 1), second.shape  # raises: [1, 2, 1]
  kinds: [shape, values]
  nodes:
    - >-
      node(named=["zeros", "full", "ones_like", "full_like"], kernel="out",
      gives=both(made, either(node(dtype=None), node(layout=None))))
    - >-
      node(named=["ListConstruct", "TupleConstruct"], reads=made, gives=both(other_than(returned()),
      other_than(node(reads=other_than(node(kernel="out"))))))

- id: mutation-removal-changes-dtype
  cause: >-
    The pass that makes an in-place op functional does not keep the dtype of the tensor that was
    written, so a comparison gives bools and mixed operands are promoted.
  owner: torchscript
  reproducer: |
    x = torch.ones(2)
    assert_close(run("def f(x): return x.neg().lt_(0)", x), x.neg().lt_(0))  # raises: 'dtype'
  devices: any
  kinds: [dtype, values]
  where:
    - nodes: >-
        node(other_than(argument()), named=["[lg][te]_", "eq_", "ne_", "less*_", "greater*_",
        "not_equal_", "logical_*_"])
    - nodes: node(other_than(argument()), named="*[!_]_", case="dtype=*,dtype.*=*")
    - nodes: node(other_than(argument()), named=["cumsum_", "cumprod_"], case="dtype=*int*")
    - nodes: node(other_than(argument()), named=["cumsum_", "cumprod_"], case="dtype=bool")

- id: detach-dropped-before-reshaping-write
  cause: >-
    The pass that removes detach makes two tensors one, so an op that changes the sizes of either
    in place changes both.
  owner: runtime
  reproducer: |
    result = run("def f(x):\n  y = x.detach()\n  x.t_()\n  return y", torch.ones(2, 3))
    assert result.shape == (2, 3), result.shape  # raises: [3, 2]
  devices: any
  nodes:
    - detach(x)
    - >-
      node(sharing(x), named=["t_", "transpose_", "swap*_", "*squeeze_", "as_strided_", "resize*_",
      "set_"])
  kinds: [shape, values]

- id: set-hands-storage-to-planner
  cause: >-
    Nothing tells the planner that set_ gives a tensor another's storage, so it frees or reuses the
    caller's memory.
  owner: runtime
  reproducer: |
    x = torch.ones(4)
    run("def f(x, y):\n  return torch.ops.aten.set_(y.neg(), x, 0, [2], [1]).sum()", x, torch.ones(2))
    assert x.untyped_storage().nbytes() == 16, "its memory is gone"  # raises: its memory is gone
  kinds: [overwritten, input_changed, values, shape, crash]
  where:
    - nodes: node(sharing(node(kernel="out")), named=["set_", "set_data"])
    - nodes: node(_, sharing(node(kernel="out")), named=["set_", "set_data"])

- id: type-as-returns-managed-memory
  cause: >-
    The native kernel of type_as hands back its argument, and unlike an interpreted node's, its
    result is never checked for overlap with memory that the planner takes back.
  owner: runtime
  reproducer: |
    (result,) = run("def f(x): return x.neg().type_as(x).split(2)", torch.ones(2))
    assert result.untyped_storage().nbytes() > 0, "its memory is gone"  # raises: its memory is gone
  nodes: type_as(sharing(node(kernel="out")), case="alias=undeclared")
  kinds: [crash, values, shape, overwritten]

- id: lazy-clone-of-managed-tensor
  cause: The planner replaces the data of a storage that _lazy_clone has made copy-on-write.
  owner: runtime
  reproducer: |
    source = "def f(x): return torch._lazy_clone(x.neg())"
    run_each(source, *[(torch.ones(size),) for size in (4, 5, 5)])  # raises: ctx != nullptr
  nodes: _lazy_clone(sharing(node(kernel="out")))
  kinds: [error]
  message: ctx != nullptr

- id: variadic-stack-of-single-elements
  cause: >-
    The variadic stack's path for tensors of one element lacks bool, the half dtypes and the
    complex ones, and does not promote.
  owner: runtime
  reproducer:
    - |
      run("def f(x): return torch.stack([x], 1)", torch.ones(1).bool())  # raises: varStackFastOut
    - |
      x, y = torch.ones(1), torch.ones(1).double()
      run("def f(x, y): return torch.stack([x, y])", x, y)  # raises: expected scalar type
  kinds: [error]
  where:
    - nodes: >-
        stack(ListConstruct(), case=["dtype=bool,shape=ones", "dtype=*float16,shape=ones",
        "dtype=complex*,shape=ones"])
      message: varStackFastOut
    - nodes: stack(ListConstruct(), case="dtype=*,dtype.*=*,shape=ones")
      message: expected scalar type|varStackFastOut

- id: overlap-check-passes-scattered-views
  cause: >-
    The first run's check for a result that aliases an input gives up on a tensor with gaps or
    repeats, so such a view of managed memory is handed on and loses its data.
  owner: runtime
  reproducer: |
    result = run("def f(x): return torch._remove_batch_dim(x.neg(), 1, 2, 0)", torch.ones(2))
    assert result.untyped_storage().nbytes() > 0, "its memory is gone"  # raises: its memory is gone
  nodes: node(case="alias=scattered", reads=sharing(node(kernel="out")))
  kinds: [crash, values, overwritten]
