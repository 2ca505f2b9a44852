"""The commands of the users' GitHub workflow, on real kernels."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import yaml


def test_the_gate_fails_accepts_a_baseline_and_names_the_fix(
    repository, build_dir, planted, write, tmp_path
):
    jobs = yaml.safe_load((repository / "examples/github-workflow.yml").read_text())["jobs"]
    scripts = {step.get("name"): step.get("run") for job in jobs.values() for step in job["steps"]}
    settings = {
        "ops": ["sin.default", "cos.default"],
        "load": str(planted),
        "build-dir": str(build_dir),
    }
    lines = (f"{key} = {json.dumps(value)}" for key, value in settings.items())
    write("pyproject.toml", "\n".join(["[tool.srgen]", *lines]))

    def run(step, **environment):
        environment["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
        command = ["bash", "-e", "-c", scripts[step]]
        return subprocess.run(command, cwd=tmp_path, env=os.environ | environment).returncode

    def workflow(**fault):
        """The gate's status, and the summary."""
        for part in "12":
            assert run("Test one shard", PART=part, PARTS="2", **fault) == 0
        status, summary = run("Merge and judge"), write("summary.md", "")
        assert run("Summarise", GITHUB_STEP_SUMMARY=str(summary)) == 0
        return status, summary.read_text()

    status, summary = workflow(SRGEN_FAULT="float64")
    assert (status, "## srgen failed" in summary, "\nsin: " in summary) == (1, True, True)
    shutil.copy(tmp_path / "report/results.json", tmp_path / "srgen-baseline.json")
    assert run("Merge and judge") == 0

    status, summary = workflow()
    assert (status, "sin: fixed: dtype=float64" in summary) == (0, True)
    shards = [json.loads(path.read_text()) for path in (tmp_path / "shards").iterdir()]
    assert sorted(len(shard["changes"]) for shard in shards) == [0, 1]

    (tmp_path / "shards/2.json").unlink()
    assert run("Merge and judge") == 1
