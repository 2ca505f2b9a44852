"""What counts as worse than a baseline, and how a merge ends, on stored results."""

import json
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from srgen.driver.shards import deal
from srgen.report.junit import results_junit
from srgen.report.markdown import results_markdown
from srgen.report.rerun import Rerun
from srgen.report.stored.compare import held_to
from srgen.report.stored.reader import read_results

BROKE, FIXED, WORSE, LOST = "broke", "fixed", "failing in a worse way", "no longer tested"
NOT_BEFORE, NOT_NOW = "failing but not run before", "failed before but not run now"
UNCOMPARED = "passed before but not compared now"
SKIPPED, CRASHED, INVALID = (
    {"status": one, "passed": 0} for one in ("skipped", "crashed", "invalid")
)


@pytest.fixture
def held(samples):
    """Each side has a passing op, and `abs` unless it is None."""

    def hold(before, after, **keys):
        def suite(name, op, **more):
            ops = [samples.op("cos"), *([] if op is None else [samples.op("abs", **op)])]
            return read_results(samples.run(name, *ops, **more))[0]

        return held_to(suite("old.json", before), suite("new.json", after, **keys))

    return hold


@pytest.mark.parametrize(
    ("before", "after", "changes", "is_fine"),
    [
        ({"passed_cases": "a"}, {"failed": ["a"]}, [BROKE], False),
        ({"passed_cases": "a"}, {"known": ["a"]}, [BROKE], False),
        ({}, CRASHED, [BROKE], False),
        ({"failed": ["a"]}, CRASHED, [BROKE, NOT_NOW], False),
        ({"failed": ["a"]}, {"failed": ["a"]}, [], True),
        ({"failed": ["a"]}, {"known": ["a"]}, [], True),
        (INVALID, INVALID, [], True),
        ({"failed": ["a"]}, {"failed": ["a"], "kind": "crash"}, [WORSE], False),
        ({"known": ["a"]}, {"known": ["a"], "kind": "eager_crash"}, [WORSE], False),
        ({"failed": ["a"], "kind": "strides"}, {"failed": ["a"]}, [WORSE], False),
        ({"failed": ["a"], "kind": "crash"}, {"failed": ["a"]}, [], True),
        ({"known": ["a"]}, {"failed": ["a"]}, [WORSE], False),
        (INVALID, CRASHED, [WORSE], False),
        ({"known": ["a"]}, {"passed_cases": "base a"}, [FIXED], True),
        ({}, {"failed": ["a"], "kind": "unexpected_pass"}, [], True),
        (INVALID, {}, [FIXED], True),
        ({"failed": ["a"]}, {"passed_cases": "a,b ab"}, [NOT_NOW], True),
        ({"failed": ["a"]}, {}, [NOT_NOW], True),  # results that do not name their passes
        ({"failed": ["a,b"]}, {"failed": ["a,c"]}, [NOT_BEFORE, NOT_NOW], False),
        (None, {"failed": ["a"]}, [NOT_BEFORE], False),
        (SKIPPED, INVALID, [NOT_BEFORE], False),
        (None, {"known": ["a"]}, ["newly tested"], True),
        ({"passed_cases": "a b"}, {"passed_cases": "a c"}, [UNCOMPARED], False),
        ({"passed_cases": "a b a,b"}, {"passed_cases": "a b"}, [UNCOMPARED], False),
        ({"passed_cases": "a b a,b"}, {"passed_cases": "a b c a,c"}, [], True),  # another draw
        ({}, SKIPPED, [LOST], False),
        ({}, None, [LOST], False),
        (INVALID, SKIPPED, [LOST], True),
        ({}, {"kernel": "fallback"}, ["changed kernel"], True),
    ],
)
def test_what_counts_as_worse(held, before, after, changes, is_fine):
    results = held(before, after)
    assert ([one.change for one in results.changes], results.is_fine) == (changes, is_fine)


def test_what_was_not_asked_for_is_not_lost(held):
    assert held({}, None, selection=["--ops", "cos"]).changes == ()
    assert held({}, None, selection=None).changes == ()
    before = {"passed_cases": "a b", "failed": ["c"]}
    assert held(before, {"passed_cases": "a"}, only_case="a").changes == ()
    assert held(before, SKIPPED, only_case="d").is_fine
    assert not held(before, SKIPPED, only_case="a").is_fine


@pytest.mark.parametrize(
    ("before", "after", "tag"),
    [
        ({"failed": ["a"]}, {"failed": ["a"]}, "skipped"),
        ({}, SKIPPED, "failure"),
        ({}, None, "failure"),
    ],
)
def test_junit_agrees_with_the_gate(held, before, after, tag):
    root = ElementTree.fromstring(results_junit(held(before, after), Rerun(())))
    assert [one.tag for one in root.find(".//testcase[@name='abs']")] == [tag]


def test_a_comparison_fails_and_its_json_has_the_changes(samples, srgen, tmp_path):
    old = samples.run("old.json", samples.op("abs", failed=["a"]))
    new = samples.run("new.json", samples.op("abs", failed=["a"], kind="crash"))
    done = srgen("report", old, new, "--compare", "--json", "out.json")
    assert (done.status, f"WORSE abs: {WORSE}: a\n" in done.stdout) == (1, True)
    [change] = json.loads((tmp_path / "out.json").read_text())["changes"]
    assert change.items() >= {"op": "abs", "is_worse": True, "cases": ["a"]}.items()

    other = samples.run("other.json", samples.op("cos"), selection=["--ops", "cos"])
    assert "no tested op in common" in srgen("report", other, "--baseline", old).stderr


@pytest.mark.parametrize(
    ("op", "keys", "status", "words"),
    [
        ({}, {}, 0, ""),
        (SKIPPED, {}, 0, ""),  # alone it would fail, as it compared nothing
        ({"failed": ["a"]}, {}, 1, "FAILING cos"),
        ({"unmet": "--require-kernel"}, {}, 1, "demands were unmet"),
        ({}, {"partial": True}, 1, "interrupted"),
        ({}, {"complaint": "valgrind ended with status 1."}, 1, "valgrind"),
        ({}, {"shard": [1, 2], "deals": {"one": [[1, 2]]}}, 1, "shard 2/2 is missing"),
        ({}, {"deals": {"other": [[2, 2]]}}, 1, "dealt from other ops or times"),
    ],
)
def test_a_merge_ends_as_a_single_run_would(samples, srgen, op, keys, status, words):
    first = samples.run("1.json", samples.op("abs"), shard=[1, 2], deals={"one": [[1, 2]]})
    keys = {"shard": [2, 2], "deals": {"one": [[2, 2]]}} | keys
    done = srgen(
        "report",
        first,
        samples.run("2.json", samples.op("cos", **op), **keys),
        "--json",
        "all.json",
    )
    assert (done.status, words in done.stdout + done.stderr) == (status, True)


@pytest.mark.parametrize(
    "keys", [{"seed": 1}, {"device": "meta"}, {"layout": "nested"}, {"runtime": "toy"}]
)
def test_a_baseline_of_another_set_up_is_refused(samples, srgen, keys):
    done = srgen("test", "--baseline", samples.run("old.json", samples.op("abs"), **keys))
    [(key, value)] = keys.items()
    assert (done.status, f"--{key} {value}" in done.stderr) == (2, True)


def test_shards_are_balanced_by_recorded_times():
    seconds = {"a": 6, "b": 1, "c": 3, "d": 1, "e": 2, "f": 1}
    assert list(deal(list(seconds), 2, {}).values()) == [1, 2, 1, 2, 1, 2]
    shard_of = deal(list(seconds), 2, seconds)
    assert sum(seconds[name] for name in seconds if shard_of[name] == 1) == 7
    assert sorted(deal(["a", "new", "b"], 5, {"a": 0, "b": 0}).values()) == [1, 2, 3]


def test_names_and_messages_stay_text_in_the_summary(samples):
    text = "```\n# x | <img src=x> [a](http://b) *c* &amp; \x1b"
    op = samples.op(text, status="invalid", reason=text, rerun=text)
    suites = read_results(samples.run("results.json", op, device=text, torch=text))
    page = MarkdownIt("commonmark").enable("table").render(results_markdown(suites, False, [text]))
    tags = {one.tag for one in ElementTree.fromstring(f"<p>{page}</p>").iter()}
    assert tags == {
        "p",
        "h2",
        "h3",
        "blockquote",
        "pre",
        "code",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    assert (page.count("<td"), page.count("<pre>")) == (6, 1)
