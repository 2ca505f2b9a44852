"""`--ops-from` on the command line, and the files that are given as `--native-yaml`."""

import json
import zipfile
from xml.etree import ElementTree

import pytest

from srgen.driver.op_lists import ops_from
from srgen.driver.planning import misfit_warning, plan_for
from srgen.driver.sources import Sources
from srgen.errors import InputError, SrgenError
from srgen.oplists.reader import read_op_list


@pytest.fixture
def generated(srgen, tmp_path):
    def generate(*arguments):
        done = srgen("generate", *arguments)
        assert done.status == 0, done.stderr
        manifest = json.loads((tmp_path / "generated/manifest.json").read_text())
        return {*manifest["tests"], *manifest["skipped"]}, done.stderr

    return generate


def test_the_list_is_an_input_of_generate(generated, srgen, write, tmp_path):
    write("ops.txt", "mm.default clone.out prim::dtype")
    options = ("--ops-from", "ops.txt", "--ops", "dot.out", "--depfile", "deps.d")
    warnings = (
        "srgen: warning: ops.txt: left out listed ops that the schema lacks (1): prim::dtype\n"
    )
    generated(*options)  # which may have to build first, and says so
    assert generated(*options) == generated(*options) == ({"mm", "dot.out", "clone.out"}, warnings)
    assert "ops.txt" in (tmp_path / "deps.d").read_text()
    assert "ops.txt" in srgen("generate", "--list-inputs", *options).stdout.splitlines()
    write("ops.txt", "sin.default")
    assert generated(*options) == ({"sin", "dot.out"}, "")


def test_either_option_replaces_both_settings(generated, write):
    write("native.yaml", "".join(f"- func: my::{name}(Tensor x) -> Tensor\n" for name in "abc"))
    write("b.txt", "my::b"), write("c.txt", "my::c")
    settings = "[tool.srgen]\nnative-yaml = 'native.yaml'\nops = 'my::a'\nops-from = 'b.txt'\n"
    write("pyproject.toml", settings)
    assert generated()[0] == {"my::a", "my::b"}
    assert generated("--ops", "my::c")[0] == generated("--ops-from", "c.txt")[0] == {"my::c"}


@pytest.mark.parametrize("command", ["test", "bench", "fuzz"])
def test_strict_stops_each_command_at_a_missing_op(srgen, write, command):
    native = write("native.yaml", "- func: my::a(Tensor x) -> Tensor")
    listed = write("ops.txt", "my::a my::b")
    done = srgen(command, "--native-yaml", native, "--ops-from", listed, "--strict")
    assert done.status == 2
    assert done.stderr.startswith("srgen: --strict lets nothing be left out")
    assert done.stderr.endswith("(1): my::b\n")


def test_an_unmatched_name_is_a_skip_in_every_output(harness, write, tmp_path, build_dir):
    (build_dir / "last-failed/failures.json").unlink(missing_ok=True)  # other tests fail here too
    options = ("--ops-from", write("ops.txt", "sin.default sine"), "--fail-on-skip")
    done = harness("test", *options, "--case=base", "--junit=r.xml")
    assert (done.status, done.op("sine")["status"]) == (1, "skipped")
    assert "UNMET sine: --fail-on-skip" in done.stdout
    assert ElementTree.parse(tmp_path / "r.xml").find(".//*[failure]").get("name") == "sine"
    assert harness("test", "--last-failed").op("sine")["unmet"]
    done = harness("fuzz", *options, "--examples=1")
    assert (done.status, done.op("sine")["status"]) == (1, "skipped")
    done = harness("bench", *options, "--case=base", "--min-time=0.0001")
    assert (done.status, list(done.report["context"]["srgen_unmet"])) == (1, ["sine base"])


def test_a_whole_signature_declares_its_op(generated, write):
    write("ops.yaml", "- op: cos.out\n- func: board::twice(Tensor x) -> Tensor\n")
    assert generated("--ops-from", "ops.yaml") == ({"cos.out", "board::twice"}, "")


def test_a_list_that_leaves_nothing_is_an_error(schema, write):
    with pytest.raises(SrgenError, match=r"selects no op:\n.*prim::dtype"):
        ops_from(schema, [read_op_list(write("ops.txt", "prim::dtype"))], False, pytest.fail)


def plan_from(path, strict=False):
    return plan_for(Sources([path], (), (), strict))


def test_a_list_given_as_the_schema_is_pointed_to_ops_from(samples, tmp_path):
    with zipfile.ZipFile(tmp_path / "model.pt", "w") as archive:
        archive.writestr("m/code/m.py", "torch.sin(x)")
    for path in {*samples.iterdir(), tmp_path / "model.pt"} - {samples / "custom_ops.yaml"}:
        with pytest.raises(InputError, match=r"not a schema: pass it as --ops-from$"):
            plan_from(path)


def test_a_broken_schema_is_not(write):
    with pytest.raises(InputError, match=r"unclosed bracket '\('$"):
        plan_from(write("native.yaml", "- func: f(Tensor x -> Tensor"))


@pytest.mark.parametrize("strict", [False, True])
def test_custom_ops_are_not_held_to_the_builtin_rows(samples, strict):
    plan = plan_from(samples / "custom_ops.yaml", strict)
    assert list(plan.ops) == ["addmv.scratch", "blend", "board::blend.out"]
    assert misfit_warning(plan) == ""


def test_one_of_pytorchs_overloads_among_them_is(samples, write):
    text = (samples / "custom_ops.yaml").read_text() + "- func: sin(Tensor self) -> Tensor\n"
    assert "built-in rows do not fit" in misfit_warning(plan_from(write("native.yaml", text)))


def test_a_users_row_is_still_held_to_custom_ops(samples, write):
    rows = write("rows.yaml", "- {ops: blend, args: {c: 1}}")
    with pytest.raises(InputError, match="unknown argument 'c'"):
        plan_for(Sources([samples / "custom_ops.yaml"], [rows], (), False))
