"""Reading, merging and comparing result files."""

import json
import subprocess
import sys

import pytest

from srgen.errors import SrgenError
from srgen.harness.torch_install import installed_native_yaml
from srgen.report.families import families_of
from srgen.report.junit import results_junit
from srgen.report.rerun import Rerun
from srgen.report.stored.compare import compare
from srgen.report.stored.merge import merge, missing_shards
from srgen.report.stored.reader import read_results
from srgen.report.stored.writer import results_json
from srgen.report.terminal import print_totals
from srgen.schema.reader import read_schema


def build_of(*paths):
    return merge([part for path in paths for part in read_results(path)])


def test_shards_merge_into_the_whole_run(whole_suite, srgen, write, tmp_path):
    whole = json.loads(whole_suite.read_text())
    shards = [
        write(f"{i}.json", json.dumps(whole | {"shard": [i, 3], "ops": whole["ops"][i - 1 :: 3]}))
        for i in (3, 1, 2)
    ]
    done = srgen("report", *shards, "--json", "merged.json")
    assert (done.status, done.stderr) == (0, "")
    merged = json.loads((tmp_path / "merged.json").read_text())
    assert merged == whole | {"merged_shards": [[1, 3], [2, 3], [3, 3]]}


def test_results_say_enough_to_draw_the_page(whole_suite):
    (run,) = read_results(whole_suite)
    families = {op.op: op.family for op in run.ops}
    assert sum(run.families.values()) == len(run.ops)
    assert [families[op] for op in ("mm", "sin.out", "sum", "_foreach_abs")] == [
        "matrix_products", "pointwise", "reductions", "foreach",
    ]  # fmt: skip
    subjects = [*run.ops, *run.programs]
    assert run.causes.keys() == {
        one.divergence for subject in subjects for one in subject.with_outcome("known")
    }


def test_a_missing_shard_is_still_missing_after_a_merge(samples, srgen, tmp_path):
    first = samples.run("1.json", samples.op("abs"), shard=[1, 3])
    done = srgen("report", first, first, "--json", "merged.json")
    assert done.status == 1
    assert "warning: shards 2/3, 3/3 are missing" in done.stderr
    third = samples.run("3.json", samples.op("cos"), shard=[3, 3])
    other_seed = samples.run("2.json", samples.op("sin"), shard=[2, 3], seed=1)
    assert list(missing_shards(build_of(tmp_path / "merged.json", third, other_seed))) == [
        "shard 2/3 is missing (torch 2.13.0, cpu, strided, seed 0)",
        "shards 1/3, 3/3 are missing (torch 2.13.0, cpu, strided, seed 1)",
    ]


def test_shards_of_drawn_programs_add_up_once(samples, write):
    def drawn(part, failed):
        rejections = [{"reason": "no", "count": part}]
        entry = samples.op("", failed, program="drawn", steered={"a": 1}, rejections=rejections)
        return samples.run(f"{part}.json", programs=[entry], shard=[part, 3])

    shards = [drawn(1, []), drawn(2, ["draw=1"]), drawn(3, ["draw=2"])]
    merged = write("merged.json", results_json(build_of(*shards[:2]).suites))
    (one,) = build_of(shards[0], merged, shards[2], shards[2]).suites[0].programs
    assert (one.status, one.counts["passed"], one.steered) == ("failed", 15, {"a": 3})
    assert [failure.case for failure in one.cases] == ["draw=1", "draw=2"]
    assert [(group.reason, group.count) for group in one.rejections] == [("no", 6)]


def test_an_op_that_ran_twice_keeps_its_worse_result(samples):
    good = samples.run("good.json", samples.op("abs", passed=50))
    bad = samples.run("bad.json", samples.op("abs", failed=["base"]))
    for paths in ((good, bad), (bad, good)):
        assert [op.status for op in build_of(*paths).suites[0].ops] == ["failed"]


def test_devices_layouts_and_seeds_stay_apart(samples, write):
    setups = [{}, {"device": "meta"}, {"layout": "nested"}, {"seed": 7}]
    paths = [samples.run(f"{i}.json", samples.op("abs"), **one) for i, one in enumerate(setups)]
    runs = build_of(*paths).suites
    assert len({run.label for run in runs}) == 4
    assert read_results(write("merged.json", results_json(runs))) == runs


def test_a_row_about_a_witness_gives_no_op_its_family():
    families = families_of(read_schema([installed_native_yaml()]))
    assert [families[op] for op in ("upsample_nearest2d", "slogdet")] == ["upsampling", "linalg"]


def test_a_case_that_was_timed_twice_keeps_both_samples(samples):
    paths = [samples.benchmarks(f"{ns}.json", {("abs", "base"): ns}) for ns in (10, 30)]
    (timing,) = build_of(*paths).benchmarks[0].timings.values()
    assert timing.samples["static_runtime"].times == (10, 30)


@pytest.mark.parametrize("key", ["srgen_model_digest", "srgen_inputs_digest"])
def test_the_times_of_two_models_of_one_name_stay_apart(samples, key):
    paths = [
        samples.benchmarks(f"{ns}.json", {("program:m.pt", "base"): ns}, **{key: digest})
        for ns, digest in ((10, "a"), (500, "b"), (30, "a"))
    ]
    timings = build_of(*paths).benchmarks[0].timings
    assert {key.op: one.samples["static_runtime"].times for key, one in timings.items()} == {
        "program:m.pt": (10, 30),
        "program:m.pt (2)": (500,),
    }


def test_different_builds_need_compare(samples, srgen, tmp_path):
    old = samples.run("old.json", samples.op("abs"), torch="2.12.0")
    new = samples.run("new.json", samples.op("abs", failed=["base"]))
    done = srgen("report", old, new, "--html", "page.html")
    assert done.status == 2
    assert f"2.12.0 ({old}), 2.13.0 ({new}); --compare" in done.stderr
    assert not (tmp_path / "page.html").exists()
    assert srgen("report", new, "--compare", "--html", "page.html").status == 2


def test_a_rebuild_with_the_same_version_can_be_compared(samples, srgen):
    old = samples.run("old.json", samples.op("abs", failed=["base"], passed=0))
    new = samples.run("new.json", samples.op("abs", passed_cases="base"))
    assert "0 broke, 1 fixed" in srgen("report", old, new, "--compare", "--html", "a.html").stdout


def test_runtimes_stay_apart_and_word_their_own_summaries(samples, write, capsys):
    static = samples.run("static.json", samples.op("abs"))
    other = samples.run("other.json", samples.op("abs", kernel="delegated"), **samples.TOY_RUNTIME)
    suites = build_of(static, other).suites
    assert [one.runtime.title for one in suites] == ["Static Runtime", "Toy Runtime"]
    assert read_results(write("merged.json", results_json(suites))) == suites
    print_totals(suites[1], verbose=False, quiet=False)
    heading, *_, last = capsys.readouterr().out.splitlines()
    assert heading.split() == ["overloads", "delegated", "portable", "no", "graph", "all"]
    assert "(torch 2.13.0, toy, cpu, seed 0)" in last
    assert "torch 2.13.0, toy, cpu" in results_junit(suites[1], Rerun(()))


def test_the_keys_of_a_later_release_outlive_a_merge(samples):
    path = samples.run("later.json", samples.op("abs", colour="red"), weather="fine")
    merged = json.loads(results_json(build_of(path).suites))
    assert (merged["weather"], merged["ops"][0]["colour"]) == ("fine", "red")


def test_runs_on_different_devices_are_not_compared(samples):
    cpu = samples.run("cpu.json", samples.op("abs"))
    meta = samples.run("meta.json", samples.op("abs", failed=["base"]), device="meta")
    comparison = compare(build_of(cpu), build_of(cpu, meta))
    assert [one.changes for one in comparison.after.suites] == [(), ()]
    assert [one.is_fine for one in comparison.after.suites] == [True, False]
    assert "ran on meta" in comparison.warnings[0]
    with pytest.raises(SrgenError, match="nothing to compare"):
        compare(build_of(cpu), build_of(meta))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_other_encodings_read_the_same(samples, write, encoding):
    plain = samples.run("plain.json", samples.op("abs"))
    other = write("other.json", plain.read_text().encode(encoding))
    assert read_results(other) == read_results(plain)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:-9], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: "[" * 10**5, "is not JSON"),
        (lambda text: "[]", "not a file that"),
        (lambda text: text.replace('"ops"', '"tests"'), "not a file that"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2.*upgrade"),
        (lambda text: text.replace('"passed": 5', '"passed": -5'), "ops.0.cases.passed"),
        (lambda text: text.replace('"status": "passed"', '"status": 3'), "ops.0.status"),
        (lambda text: text.replace('"seed"', '"shard": [3, 2], "seed"'), "no shard 3/2"),
    ],
)
def test_bad_results_are_named_with_the_cause(samples, write, spoil, cause):
    bad = write("bad.json", spoil(samples.run("good.json", samples.op("abs")).read_text()))
    with pytest.raises(SrgenError, match=rf"bad\.json: .*{cause}"):
        read_results(bad)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("srgen_torch", "other", "context.srgen_torch"),
        ('"real_time": 10', '"real_time": 0', "real_time"),
        ("static_runtime", "other", "lacks the times"),
        ("eager", "other", "lacks the times"),
    ],
)
def test_bad_benchmarks_are_named_with_the_cause(samples, write, old, new, cause):
    good = samples.benchmarks("good.json", {("abs", "base"): 10})
    with pytest.raises(SrgenError, match=rf"bad\.json: .*{cause}"):
        read_results(write("bad.json", good.read_text().replace(old, new)))


def test_an_input_is_never_overwritten(samples, srgen, tmp_path):
    results = samples.run("results.json", samples.op("abs"))
    content = results.read_bytes()
    (tmp_path / "link").symlink_to(results)
    done = srgen("report", results, "--html", "link")
    assert (done.status, results.read_bytes()) == (2, content)
    assert "link is an input" in done.stderr


def test_the_other_commands_load_neither_matplotlib_nor_pydantic():
    modules = "srgen.cli, srgen.driver.setup, srgen.report.stored.writer, srgen.report.timings"
    code = (
        f"import sys, {modules}; sys.exit(bool({{'matplotlib', 'pydantic'}} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
