"""What each format of `--ops-from` selects."""

import pytest

from srgen.errors import SrgenError

# Each sample's overloads, and what it lists in vain.
EXPECTED = {
    "plain.txt": (
        "mm add.Tensor sigmoid sigmoid_ sigmoid.out sum.dim_IntList dot isneginf isneginf.out",
        "prim::dtype",
    ),
    "functions.yaml": ("add.out sum mm.out", "clone.out board::blend.out"),
    "back_end.yaml": ("sum relu_ dot __lshift__.Scalar view max_pool2d", "_cat"),
    "op_plugin.yaml": ("sum mm.out zeros q_scale", "npu_blend"),
    "op_names.yaml": ("add.Tensor sigmoid sigmoid.out", "add.int prim::RaiseException"),
    "selected_operators.yaml": ("sum sigmoid sigmoid.out dot dot.out add.Tensor", ""),
}


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_a_sample(select, samples, write, name, encoding, newline):
    ops, gaps = EXPECTED[name]
    content = (samples / name).read_text().replace("\n", newline).encode(encoding)
    assert select(write("no suffix", content)) == (set(ops.split()), gaps.split())


@pytest.mark.parametrize(
    "text",
    [
        "mm.default add.Tensor",
        "aten.mm.default;aten.add.Tensor;",
        "'aten::mm.default',\n\"ops.aten.add.Tensor\",\n",
        "\xa0mm.default\n\n\tadd.Tensor\xa0\n",
        '{"supported": ["mm", "add.Tensor"]}',
        '["aten::mm.default", "aten::add.Tensor"]',
        "---\nsupported: mm\nautograd:\n---\nsupported:\n- add.Tensor\n-\n",
        "official:\n- func: mm\n  op_api: v1\n  op_api: v2\n- func: add.Tensor\n",
        "operators:\n- aten::mm.default\n- aten::add.Tensor\n",
    ],
)
def test_other_ways_to_write_a_list(select, write, text):
    assert select(write("list", text)) == ({"mm", "add.Tensor"}, [])


def test_a_build_of_all_ops(select, schema, write):
    path = write("list", "include_all_operators: true\noperators: {}\n")
    assert select(path) == (schema.overloads.keys(), [])


@pytest.mark.parametrize(
    "text",
    [
        "supported: [mm]\naten:\n- func: dot\n  structured: true\n- func: nope\n",
        "supported: [mm]\nautogard: [dot, nope]\nheaders: [a/b.h]\nbackend: sin\n",
        "operators: [mm.default]\ncustom_classes: [Mine]\nroot_operators: [dot.default, nope]\n",
        "operators: [mm.default]\nsupported: [dot.default, nope]\n",
    ],
)
def test_no_section_of_ops_is_dropped(select, write, text):
    assert select(write("list", text)) == ({"mm", "dot"}, ["nope"])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "lists no op"),
        ("# mm\n", "lists no op"),
        ("supported:\n", "lists no op"),
        ("mm\n<<<<<<< HEAD\ndot\n", "list:2: '<<<<<<<' is not an op's name"),
        ("mm\n- dot\n", "list:2: '-' is not an op's name"),
        ("supported:\n  - mm\n    - dot\n", "list:2: 'mm - dot' is not an op's name"),
        ("supported: [mm]\nsupported: [dot]\n", "list:2: duplicate key 'supported'"),
        ("- op: mm\n  op: dot\n", "list:2: duplicate key 'op'"),
        ("- op: mm\n  func: dot\n", "list:1: expected an op's name"),
        ("- op: mm\n- ops: [dot]\n", "list:2: expected an op's name"),
        ("supported: [mm]\nmore:\n  cpu: [dot]\n", "list:2: unknown section 'more'"),
        ("supported: [mm]\nmore:\n- name: dot\n", "list:2: unknown section 'more'"),
        ("supported: [mm]\nmore: [dot]\nmore: [sin]\n", "list:3: duplicate key 'more'"),
        ("name: mine\n", "a key such as `supported`"),
        ("operators:\n  aten::mm:\n    include_all_overloads: 2\n", "list:3: .* true or false"),
        ("```yaml\n- op: mm\n```\n", "list:1: a Markdown fence"),
        ("mm\n\x1b[31mdot\x1b[0m\n", "list:2: .* colour codes"),
        (b"mm\ncaf\xe9\n", "list:2: not UTF-8"),
    ],
)
def test_a_bad_list_names_its_cause(select, write, content, words):
    with pytest.raises(SrgenError, match=words):
        select(write("list", content))
