"""The host that stands in for the test binary where a kernel exists only in Python."""

import os

HOOKS = """
import os, sys

def note(word):
    with open(os.environ["FORK_LOG"], "a") as log:
        print(word, os.getpid(), file=log)

if "srgen.runtimes" in sys.orig_argv:
    os.register_at_fork(
        before=lambda: note("before"),
        after_in_parent=lambda: note("parent"),
        after_in_child=lambda: note("child"),
    )
"""


def test_a_worker_is_forked_with_pythons_hooks(harness, write):
    site, log = write("site/sitecustomize.py", HOOKS).parent, write("forks.log", "")
    path = os.pathsep.join(filter(None, (str(site), os.environ.get("PYTHONPATH"))))
    options = ("--ops", "sin.default", "--case", "base", "--device", "meta")
    assert harness("test", *options, PYTHONPATH=path, FORK_LOG=str(log)).status == 0
    process_of = dict(line.split() for line in log.read_text().splitlines())
    assert process_of["before"] == process_of["parent"] != process_of["child"]
