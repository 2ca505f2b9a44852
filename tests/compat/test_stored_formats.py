"""Files as users stored them. The samples are never edited: a new format gets a new folder."""

import json
import shutil
from pathlib import Path

FORMAT1 = Path(__file__).parent / "format1"
TABLES = (
    *("--native-yaml", FORMAT1 / "native.yaml"),
    *("--overrides", FORMAT1 / "rows.yaml"),
    *("--known", FORMAT1 / "known.yaml"),
)


def test_tables_open_whole(srgen):
    text = srgen("explain", "*", *TABLES).stdout
    for words in (
        "scale = choice(2, 3)",
        "case=counting",
        "undefined for values=inf: an example",
        "regression case: shape@1=2x3,shape@2=4,layout@2=stepped,seed=7",
        "ragged batches are judged by: components",
        "skipped: needs MIOpen",
        "known divergence stored-example, in dtype=*int* layout=neg,shape=rank0: An example.",
    ):
        assert words in text


def test_known_faults_with_a_trigger_and_a_cure_open_whole(srgen):
    known = FORMAT1.with_name("format2") / "known.yaml"
    text = srgen("explain", "*", *TABLES, "--known", known).stdout
    assert "trigger lazy_bit(self), gives stored_values, cure resolve_bits: An example." in text
    assert "trigger dim < 0, cure {'dim': dim + len(size(self))}: An example." in text


def test_tables_still_run(harness, build_dir):
    done = harness("test", *TABLES, "--build-dir", f"{build_dir} custom")
    assert done.status == 0, done.stdout
    assert done.op("cumsum")["axes"]["case"] == {"passed": 1}


def test_a_manifest_still_says_which_files_to_remove(srgen, tmp_path):
    shutil.copytree(FORMAT1 / "generated", tmp_path / "generated")
    assert srgen("generate", *TABLES, "--ops", "tanh").status == 0
    assert [path.name for path in (tmp_path / "generated/ops").iterdir()] == ["ta.cpp"]


def test_results_open_whole(srgen, tmp_path):
    stored = FORMAT1 / "results.json"
    done = srgen(
        "report", stored, FORMAT1 / "bench.json", "--json", "out.json", "--html", "out.html"
    )
    assert done.status == 0
    merged = json.loads((tmp_path / "out.json").read_text())
    assert merged.items() >= json.loads(stored.read_text()).items()


def test_a_shard_that_was_held_to_a_baseline_opens_whole(srgen, tmp_path):
    stored = FORMAT1.with_name("format2") / "results.json"
    done = srgen("report", stored, "--json", "out.json")
    assert (done.status, "1 failing in a worse way" in done.stdout) == (1, True)
    assert "shard 2/2 is missing" in done.stderr
    merged = json.loads((tmp_path / "out.json").read_text())
    assert merged.items() >= (json.loads(stored.read_text()) | {"shard": [1, 1]}).items()


def test_new_results_keep_every_key(harness):
    def keys(report):
        tanh = next(op for op in report["ops"] if op["op"] == "tanh")
        return {
            (level, key)
            for level, one in enumerate((report, tanh, tanh["known"][0]))
            for key in one
        }

    new = harness("test", "--ops", "tanh.default", "--case", "dtype=int64").report
    assert keys(new) >= keys(json.loads((FORMAT1 / "results.json").read_text()))


def test_a_baseline_opens(harness):
    options = ("--sizes", "small", "--repetitions", 3, "--threshold", 10**6)
    done = harness("bench", "--ops", "cos.default", *options, "--baseline", FORMAT1 / "bench.json")
    assert (done.status, "1 cases compared with the baseline" in done.stdout) == (0, True)
