"""What a command may write over, and what it leaves behind."""

import json
import os
import resource
import subprocess
import sys

import pytest

from srgen.files import locked

SCHEMA = "- func: mine::f(Tensor self) -> Tensor\n"
FILES = {
    "native/native_functions.yaml": SCHEMA,
    "old.yaml": SCHEMA,
    "rows/a.yaml": "# mine\n",
    "lib.so": "mine",
    "pyproject.toml": "[tool.srgen]\nknown = 'known.yaml'\n",
    "known.yaml": "# mine\n",
}


@pytest.mark.parametrize(
    "command",
    [
        "test --overrides rows/a.yaml --json rows/a.yaml",
        "test --changed-since old.yaml --junit hard-link",
        "fuzz --overrides rows --json rows/../rows/a.yaml",
        "bench --load lib.so --json lib.so",
        "generate --depfile known.yaml",
        "diff old.yaml native/native_functions.yaml --json pyproject.toml",
        "upstream -s . -t native/native_functions.yaml",
    ],
)
def test_an_output_that_is_an_input_is_refused(srgen, write, tmp_path, command):
    for name, text in FILES.items():
        write(name, text)
    (tmp_path / "hard-link").hardlink_to(tmp_path / "old.yaml")
    before = set(tmp_path.rglob("*"))
    done = srgen(*command.split())
    assert (done.status, f"{command.split()[-1]} is an input" in done.stderr) == (2, True)
    assert {name: (tmp_path / name).read_text() for name in FILES} == FILES
    assert set(tmp_path.rglob("*")) == before


def test_two_outputs_need_two_files(srgen):
    done = srgen("test", "--json", "out", "--junit", "./out")
    assert (done.status, "both name out" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("mistake", "settings"),
    [("--shard=0/2", ""), ("--seed=-1", ""), ("--no-such-flag", ""), ("-q", "seed = 'x'")],
)
def test_exit_2_leaves_no_earlier_results_to_be_read(srgen, write, repository, mistake, settings):
    green = (repository / "tests/compat/format1/results.json").read_bytes()
    results, junit = write("r.json", green), write("r.xml", "<testsuites/>")
    write("pyproject.toml", f"[tool.srgen]\n{settings}")
    done = srgen("test", mistake, "--json", results, f"--junit={junit}")
    assert (done.status, results.exists(), junit.exists()) == (2, False, False)
    assert results.with_suffix(".json.stale").read_bytes() == green
    assert "r.json.stale" in done.stderr


@pytest.fixture
def diff(write, tmp_path):
    """A quick command with a --json."""

    def run(output, **how):
        schema = write("native.yaml", SCHEMA)
        command = [sys.executable, "-B", "-m", "srgen", "diff", schema, schema, "--json", output]
        how = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | how
        return subprocess.run(command, cwd=tmp_path, text=True, **how)

    return run


@pytest.mark.parametrize(("earlier", "kept_as"), [('{"a": 1}', "r.json.stale"), ("mine", "r.json")])
def test_a_failed_write_loses_nothing_and_leaves_no_part(diff, write, tmp_path, earlier, kept_as):
    write("r.json", earlier)
    done = diff("r.json", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)))
    assert (done.returncode, "r.json: File too large" in done.stderr) == (2, True)
    files = {path.name: path.read_text() for path in tmp_path.iterdir()}
    assert files == {"native.yaml": SCHEMA, kept_as: earlier}


def test_a_users_own_stale_file_is_left_alone(diff, srgen, write, tmp_path):
    results, mine = write("r.json", "{}"), write("r.json.stale", "{mine}")
    assert diff(results).returncode == 0
    assert {path.name for path in tmp_path.glob("r.*")} == {results.name, mine.name}
    new, page = results.read_text(), write("r.html", "<html>")
    assert srgen("report", "absent.json", "--json", results, "--html", page).status == 2
    kept = {path.name: path.read_text() for path in tmp_path.glob("r.*")}
    assert kept == {"r.json.stale": "{mine}", "r.json.stale.2": new, "r.html.stale": "<html>"}


def test_a_link_stays_a_link_and_a_log_keeps_its_lines(diff, write, tmp_path):
    (tmp_path / "link").symlink_to(target := write("folder/r.json", "{}"))
    assert (diff("link").returncode, (tmp_path / "link").is_symlink()) == (0, True)
    with (log := write("log", "{earlier}\n")).open("a") as output:
        diff("/dev/stdout", stdout=output)
    assert log.read_text().startswith("{earlier}\n")
    assert log.read_text().endswith(target.read_text())


def test_a_reader_that_has_gone_costs_no_results(build_dir, write):
    results = write("r.json", "{}")
    reader, writer = os.pipe()
    os.close(reader)
    options = ["--ops", "cos.default", "--verbose", "--build-dir", build_dir, "--json", results]
    command = [sys.executable, "-m", "srgen", "test", *options, "--junit", "/dev/stdout"]
    status = subprocess.run(command, stdout=writer, stderr=writer).returncode
    os.close(writer)
    [cos] = json.loads(results.read_text())["ops"]
    assert (status, cos["op"], cos["cases"]["passed"] > 0) == (0, "cos", True)
    assert list(results.parent.iterdir()) == [results]


def test_a_wait_for_another_run_is_announced(write, tmp_path):
    options = ["--native-yaml", write("native.yaml", SCHEMA), "--out", tmp_path / "out"]
    command = ["timeout", "120", sys.executable, "-m", "srgen", "generate", *options]
    with locked(tmp_path / "out"):
        process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
        said = process.stderr.readline()
    process.communicate()
    assert f"waiting for another run that is using {tmp_path / 'out'}" in said
    assert process.returncode == 0


def test_a_folder_with_no_table_is_named(srgen, write, tmp_path):
    explain = ("explain", "*", "--native-yaml", write("native.yaml", SCHEMA))
    write("rows/.gitkeep", "")
    done = srgen(*explain, "--known", "rows")
    assert (done.status, "warning: rows holds no table" in done.stderr) == (0, True)
    write("rows/deeper/a.yaml", "")
    done = srgen(*explain, "--overrides", "rows")
    assert (done.status, "rows holds no table: only its own" in done.stderr) == (2, True)


def test_a_folder_that_cmake_cannot_use_is_named(srgen, write, tmp_path):
    done = srgen("test", "--native-yaml", write("native.yaml", SCHEMA), "--build-dir", "a;b")
    assert (done.status, "which holds ';'" in done.stderr) == (2, True)
    assert not (tmp_path / "a;b").exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [("old.json", "[" * 10**5), ("pyproject.toml", "a = " + "[" * 10**5)],
    ids=["baseline", "settings"],
)
def test_a_very_deep_file_is_named(srgen, write, name, text):
    write(name, text)
    done = srgen("bench", "--baseline", "old.json")
    assert (done.status, f"{name}: " in done.stderr) == (2, True)
