"""Runs each script of its input in a fork, and answers with how it ended, as JSON lines.

Importing torch takes longer than all the reproducers together. The files that are named as
arguments run once, before any fork, and each script sees what they define.
"""

import json
import os
import signal
import sys
import traceback
import warnings
from pathlib import Path

import torch

STUCK_SECONDS = 300


def ending(script):
    try:
        exec(compile(script, "reproducer", "exec"), shared)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((frame.lineno for frame in frames if frame.filename == "reproducer"), None)
        return {"line": line, "message": f"{type(error).__name__}: {error}"}
    return {"line": None, "message": "it did not raise"}


warnings.simplefilter("ignore")
torch.testing.assert_close(torch.ones(1), torch.ones(1))  # its first call imports more
shared = {"__name__": "__main__"}
for path in sys.argv[1:]:
    exec(Path(path).read_text(), shared)
answers = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)  # a script may print
for request in sys.stdin:
    if (child := os.fork()) == 0:
        signal.alarm(STUCK_SECONDS)
        print(json.dumps(ending(json.loads(request))), file=answers, flush=True)
        os._exit(0)
    if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
        death = {"line": None, "message": f"it died with status {status}; use assert_survives"}
        print(json.dumps(death), file=answers, flush=True)
