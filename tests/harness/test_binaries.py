"""The binaries' own verdicts and output, as a person or CTest gets them."""

from xml.etree import ElementTree

import pytest

HOOKED = {"SRGEN_FAULT": "instrumented_over_read"}


@pytest.mark.parametrize(
    ("flag", "status"),
    [
        ("--gtest_filter=nothing", 1),
        ("--gtest_filter=-cos.*:si?.*", 1),
        ("--gtest_repeat=0", 1),
        ("--gtest_filter=nothing:sin.*-cos.*", 0),
    ],
)
def test_an_empty_shard_passes_only_if_another_runs_a_test(run_binary, flag, status):
    done = run_binary("test", flag, GTEST_TOTAL_SHARDS="8", GTEST_SHARD_INDEX="7")
    assert (done.returncode, b"No case was compared" in done.stdout) == (status, status == 1)


def test_benchmarks_that_time_nothing_or_fail_a_check_fail(run_binary, planted):
    quick = ("--benchmark_min_time=0.0001", f"--load={planted}")
    assert run_binary("bench", *quick).returncode == 0
    assert run_binary("bench", *quick, "--benchmark_filter=nothing").returncode == 1
    done = run_binary("bench", *quick, SRGEN_FAULT="always")
    assert (done.returncode, b"sin --case=base fails" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("how", "is_a_hang"),
    [("crowded", False), ("slow_in_each_run", False), ("spins", True), ("starts_threads", True)],
)
def test_only_a_call_that_uses_up_its_own_time_is_a_hang(
    run_binary, unruly, with_time_enough, how, is_a_hang
):
    def check(seconds):
        limit = str(seconds / 2)
        flags = (*unruly, "--gtest_filter=sin.*", f"--timeout={limit}")
        done = run_binary("test", *flags, **HOOKED, UNRULY=how, UNRULY_LIMIT=limit)
        assert (done.returncode, b"the runtime gave no answer" in done.stdout) == (is_a_hang,) * 2

    with_time_enough(check)


def test_a_kernels_message_is_spelled_out(run_binary, unruly, tmp_path):
    xml = tmp_path / "r.xml"
    done = run_binary("test", *unruly, f"--gtest_output=xml:{xml}", **HOOKED, UNRULY="escapes")
    spelled = "<\\x1b[2J \\x9b \\x08 \\u202e \ufffd é>"
    assert spelled in done.stdout.decode()
    assert spelled in ElementTree.parse(xml).find(".//failure").text
    assert b"flag --\\x1b[2J" in run_binary("test", "--\x1b[2J").stdout
