from pathlib import Path
from xml.etree import ElementTree

import pytest


def test_a_missing_compiler_gives_one_line(srgen):
    done = srgen("test", "--ops", "sin", "-q", CXX="no-such-compiler")
    assert done.status == 2
    [line] = done.stderr.splitlines()
    assert "apt-get install g++" in line


def test_missing_googletest_gives_one_line(srgen, write, tmp_path):
    hide = write("hide.cmake", "set(CMAKE_DISABLE_FIND_PACKAGE_GTest ON)")
    environment = {"CMAKE_TOOLCHAIN_FILE": str(hide), "SRGEN_CACHE_DIR": str(tmp_path / "cache")}
    done = srgen("test", "--ops", "sin", "-q", **environment)
    assert done.status == 2
    [line] = done.stderr.splitlines()
    assert "apt-get install libgtest-dev" in line


def test_a_compile_error_shows_the_compilers_message(srgen, tmp_path):
    forced = tmp_path / "stop.h"
    forced.write_text("#ifdef srgen_support_EXPORTS\n#include <no_such_header.h>\n#endif\n")
    done = srgen(
        "test", "--ops", "sin", "-j1", CXXFLAGS=f"-include {forced}", SRGEN_CACHE_DIR=str(tmp_path)
    )
    assert done.status == 2
    assert "no_such_header.h" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--ops", "sinn"], "did you mean 'sin"),
        (["--shard", "0/2"], "--shard takes I/N"),
        (["--device", "cuda:x"], "it takes a device's name"),
        (["--load", "absent.so"], "absent.so"),
        (["--load", str(Path(__file__).parents[2] / "LICENSE")], "cannot load"),
        (["--case", "float64"], "not a case term"),
        (["--torch-dir", "."], "lacks torch's include/"),
        (["--max-bytes", "lots"], "not a size"),
    ],
)
def test_bad_options_exit_2(harness, arguments, words):
    done = harness("test", "--ops", "sin.default", *arguments)
    assert done.status == 2
    assert words in done.stderr


def test_shards_cover_each_op_once(harness):
    parts = [harness("test", "--ops", "sin,cos", "--shard", f"{i}/2") for i in (1, 2)]
    ops = sorted(op["op"] for part in parts for op in part.report["ops"])
    assert ops == ["cos", "cos.out", "cos_", "sin", "sin.out", "sin_"]


def test_junit(harness, tmp_path):
    ops = "tanh.default,cos.out,miopen_rnn.default"
    harness("test", "--ops", ops, "--no-known", "--junit", tmp_path / "new" / "junit.xml")
    suite = ElementTree.parse(tmp_path / "new" / "junit.xml").find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert "--case dtype=int64" in suite.find("testcase[@name='tanh']/failure").text
