"""A library with a faulty kernel stands for another build of torch."""

import zipfile
from pathlib import Path

import pytest

OPS = ["flip", "amax", "var.correction"]
SAMPLE = Path(__file__).parent.parent / "compat/recording1/recording.zip"


@pytest.fixture
def recording(with_fault, tmp_path):
    path = tmp_path / "before.zip"
    assert with_fault(None, OPS, "--record", path).status == 0
    return path


def test_only_a_recording_catches_a_kernel_that_is_wrong_everywhere(with_fault, recording):
    same = with_fault(None, OPS, "--replay", recording)
    assert same.status == 0
    assert all(same.op(op)["witnesses"]["recording"] > 30 for op in OPS)

    assert with_fault("always", OPS, "--case", "base").status == 0
    done = with_fault("always", OPS, "--replay", recording)
    assert {done.failures(op)["base"] for op in OPS} == {"recorded_values"}
    assert f"--replay {recording}" in done.op("flip")["failures"][0]["rerun"]

    done = with_fault("refuses_offsets", ["flip"], "--replay", recording, "--no-witnesses")
    assert done.failures("flip")["layout=offset"] == "recorded_refusal"


def test_the_recorded_inputs_are_used_and_what_one_side_lacks_is_named(with_fault, recording):
    done = with_fault(None, ["flip", "roll"], "--replay", recording, "--seed", 5)
    assert (done.status, done.report["replay"]["not_recorded"]) == (0, ["roll"])
    drawn_by_this_seed = [one for one in done.op("flip")["not_recorded"] if "long" not in one]
    assert [case.count(",") for case in drawn_by_this_seed] == [1] * 4
    assert "Ops that the recording lacks (1): roll" in done.stdout


def test_the_first_format_replays(harness, write):
    schema = write("native.yaml", "- func: flip(Tensor self, int[] dims) -> Tensor")
    done = harness("test", "--native-yaml", schema, "--replay", SAMPLE)
    assert (done.status, done.report["replay"]["only_recorded"]) == (0, ["aminmax.out"])
    assert done.op("flip")["witnesses"]["recording"] > 30


def with_a_byte_changed(content):
    middle = content.index(b"ops/flip.cbor") + 2000
    return content[:middle] + bytes([content[middle] ^ 1]) + content[middle + 1 :]


@pytest.mark.parametrize("damage", [lambda data: data[:-40], with_a_byte_changed, lambda _: b"{}"])
def test_a_damaged_recording_is_refused(harness, write, damage):
    path = write("damaged.zip", damage(SAMPLE.read_bytes()))
    done = harness("test", "--ops", "flip.default", "--replay", path)
    assert (done.status, f"{path} is damaged" in done.stderr) == (2, True)


def test_a_recording_that_does_not_fit_is_refused(harness, tmp_path):
    with zipfile.ZipFile(later := tmp_path / "later.zip", "w") as archive:
        archive.writestr("recording.json", '{"format": 2}')
    assert "upgrade srgen" in harness("test", "--ops", "flip", "--replay", later).stderr
    assert "none of the selected" in harness("test", "--ops", "sin", "--replay", SAMPLE).stderr


def test_an_earlier_recording_outlives_a_run_that_records_nothing(harness, write):
    path = write("before.zip", b"earlier")
    done = harness("test", "--ops", "rand_like.default", "--case", "base", "--record", path)
    assert (done.status, path.read_bytes()) == (2, b"earlier")
