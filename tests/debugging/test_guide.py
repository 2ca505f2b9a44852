"""docs/debugging.md, followed with the real tools on planted faults."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

GUIDE = (Path(__file__).parents[2] / "docs/debugging.md").read_text()
SECTIONS = dict(re.findall(r"^## (.*?)\n(.*?)(?=^## |\Z)", GUIDE, re.DOTALL | re.MULTILINE))
FAULTS = {
    "A wrong value": "too_coarse",
    "A crash or a hang": "null_table",
    "An over-read": "over_read",
    "A script to pass on": None,
}


@pytest.fixture
def follow(tmp_path, build_dir, planted):
    """Runs a section's commands, finds each line that it shows, and gives the last output."""
    shutil.copy(planted, tmp_path / "libmy_ops.so")
    shutil.rmtree(build_dir / "last-failed", ignore_errors=True)  # other tests' failures

    def run(heading):
        fault = FAULTS[heading]
        for block in re.findall(r"```console\n\$ (.*?)```", SECTIONS[heading], re.DOTALL):
            command, *lines = block.splitlines()
            typed = [line for line in lines if line.startswith("(gdb) ")]
            done = subprocess.run(
                [sys.executable, "-m", *shlex.split(command), "--build-dir", build_dir],
                cwd=tmp_path,
                env=os.environ | ({"SRGEN_FAULT": fault} if fault else {}),
                input="".join(f"{line.removeprefix('(gdb) ')}\n" for line in typed),
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
            )
            shown = (line.split("...") for line in lines if line not in typed)
            pattern = r"(?s:.*?)".join(".*".join(map(re.escape, parts)) for parts in shown)
            assert re.search(pattern, done.stdout), f"{command}\n{done.stdout}"
            assert done.returncode == (1 if fault else 0)
        return done.stdout

    return run


def test_every_command_is_followed():
    assert {heading for heading, text in SECTIONS.items() if "$ srgen" in text} == FAULTS.keys()


@pytest.mark.parametrize("heading", [one for one in FAULTS if one != "An over-read"])
def test_a_section(follow, heading):
    follow(heading)


@pytest.mark.sweep
def test_valgrind_names_the_over_read_and_no_sound_kernel(follow):
    output = follow("An over-read")
    assert re.findall(r"^==\d+== (\S.*)", output, re.MULTILINE) == ["Invalid read of size 4"]
