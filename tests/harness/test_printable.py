"""Others' text never steers the terminal."""

import os
import pty
import subprocess
import sys
from contextlib import suppress
from xml.etree import ElementTree

SPELLED = "<\\x1b[2J \\x9b \\x08 \\u202e \ufffd é>"


def on_a_terminal(arguments, folder, **environment):
    ours, theirs = pty.openpty()
    plain = {name: value for name, value in os.environ.items() if "COLOR" not in name}
    shown = b""
    with subprocess.Popen(
        [sys.executable, "-m", "srgen", *arguments],
        cwd=folder,
        env=plain | {"TERM": "xterm", "PYTHONUTF8": "1"} | environment,
        stdout=theirs,
        stderr=theirs,
    ):
        os.close(theirs)
        with suppress(OSError):  # how a terminal ends
            while more := os.read(ours, 2**16):
                shown += more
    os.close(ours)
    return shown.decode()


def test_a_kernels_message_and_a_path_are_spelled_out(unruly, build_dir, write, tmp_path):
    table = write(os.fsdecode(b"\x1b[2J\xff.yaml"), "# mine")
    options = ["--ops=sin.default", "--case=base", "-v", "--junit=r.xml", "--build-dir", build_dir]
    arguments = ["test", *options, *unruly, "--known", table]
    shown = on_a_terminal(
        arguments, tmp_path, SRGEN_FAULT="instrumented_over_read", UNRULY="escapes"
    )
    assert "\x1b[1;31mFAILED sin" in shown  # srgen's own colours stay
    assert [raw for raw in ("\x1b[2J", "\x9b", "\u202e") if raw in shown] == []
    for text in (shown, ElementTree.parse(tmp_path / "r.xml").find(".//failure").text):
        assert SPELLED in text
        assert "\\x1b[2J\\udcff.yaml" in text


def test_so_is_a_name_in_an_error_but_not_a_path_for_a_build_system(srgen, write):
    assert "\\x1b[2J.json: No such file" in srgen("report", "\x1b[2J.json", "--html=r").stderr
    schema = write("\x1b.yaml", "- func: mine::f(Tensor self) -> Tensor")
    assert str(schema) in srgen("generate", "--list-inputs", "--native-yaml", schema).stdout
