"""The manual's examples, run as they are printed. findings.md has a test of its own."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from srgen.harness.torch_install import installed_native_yaml
from srgen.plan.planner import make_plan
from srgen.schema.reader import read_schema
from srgen.tables.loader import load_tables

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TUTORIAL = ROOT / "docs/tutorial.md"
STORED = ROOT / "tests/compat/format1"
NATIVE_YAML = "aten/src/ATen/native/native_functions.yaml"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    return [line for line in lines if line.startswith("srgen ")]


def pages_where(has_examples, slow=()):
    chosen = [
        pytest.param(page, id=page.name, marks=[pytest.mark.sweep] * (page.name in slow))
        for page in PAGES
        if has_examples(page)
    ]
    return pytest.mark.parametrize("page", chosen)


@pytest.fixture
def project(write, tmp_path, build_dir, planted, commit):
    """The files that the examples mention. The settings cut a whole run down to a few ops."""
    write(NATIVE_YAML, installed_native_yaml().read_bytes())
    commit()
    write("my_ops.yaml", "- func: demo::scale(Tensor x, float factor=2.0) -> Tensor")
    write("my_rows.yaml", *blocks(ROOT / "docs/custom-ops.md", "yaml"))
    shutil.copy(planted, tmp_path / "libmy_ops.so")
    for name in ("old.json", "new.json"):
        shutil.copy(STORED / "results.json", tmp_path / name)
    (tmp_path / "build").mkdir()
    build_dir.mkdir(parents=True, exist_ok=True)
    (tmp_path / "build/srgen").symlink_to(build_dir)
    write("pyproject.toml", '[tool.srgen]\nops = ["cos.default", "amax.default"]')


@pages_where(
    lambda page: commands(page) and page != TUTORIAL,
    slow=(
        "benchmarks.md",
        "fuzzing.md",
        "kernels.md",
        "gpu.md",
        "ci.md",
        "executorch.md",
        "exported.md",
        "nested.md",
    ),
)
def test_commands(page, project, srgen, build_dir, tmp_path):
    if page.name == "models.md":  # its example saves the files
        subprocess.run([sys.executable, "-c", *blocks(page, "python")], cwd=tmp_path, check=True)
    if page.name == "exported.md":
        (tmp_path / "my_runtime.py").write_text(*blocks(page, "python"))
    for line in commands(page):
        words = shlex.split(line, comments=True)[1:]
        if "my_ops.yaml" in words:
            words += ["--ops", "demo::*", "--build-dir", f"{build_dir} custom"]
        if "--baseline" in words and {"bench", "--bench"} & set(
            words
        ):  # no verdict here may depend on the machine's speed
            words += ["--threshold", "1e6"]
        done = srgen(*words, CUDA_VISIBLE_DEVICES="")
        status = 2 if "cuda" in words else 1 if "exits 1" in line else 0
        assert done.status == status, f"{line}\n{done.stdout}{done.stderr}"
        assert ("cannot use cuda" in done.stderr) == ("cuda" in words)


def test_the_tutorial(tmp_path):
    """Its commands run in one shell, and each output that it shows follows its command."""
    git = {f"GIT_{who}_{key}": "a" for who in ("AUTHOR", "COMMITTER") for key in ("NAME", "EMAIL")}
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    step_and_output = r"(?ms)^```sh\n(.*?)^```\n(?:\n```text\n(.*?)^```)?"
    steps = re.findall(step_and_output, TUTORIAL.read_text())
    script = "echo NEXT STEP\n".join(step for step, _ in steps)
    script = re.sub(r"(.*) # exits 1\n", r"if \1; then exit 9; else test $? = 1; fi\n", script)
    done = subprocess.run(
        ["bash", "-ec", script],
        cwd=tmp_path,
        env=os.environ | git | {"PATH": path, "GIT_CONFIG_GLOBAL": os.devnull},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    for (_, shown), printed in zip(steps, done.stdout.split("NEXT STEP"), strict=True):
        assert all(part.strip() in printed for part in shown.split("...")), printed


def test_the_python_api(project, tmp_path):
    examples = "".join(blocks(ROOT / "docs/python.md", "python"))
    (tmp_path / "examples.py").write_text(examples)
    assert "assert" in examples
    subprocess.run([sys.executable, "examples.py"], cwd=tmp_path, check=True)


def test_tables(write):
    texts = [text for page in PAGES for text in blocks(page, "yaml") if "repo:" not in text]
    files = [write(f"{number}.yaml", text) for number, text in enumerate(texts)]
    known = [file for file in files if "cause:" in file.read_text()]
    tables = load_tables([file for file in files if file not in known], known)
    plan = make_plan(read_schema([installed_native_yaml()]), tables)
    assert not plan.ops["avg_pool2d_backward"].arguments["grad_output"].builtin


def test_the_readme_shows_real_output():
    [shown] = blocks(ROOT / "README.md", "cpp")
    assert shown in (ROOT / "generated/ops/ad.cpp").read_text()


@pages_where(lambda page: True)
def test_links(page):
    for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.is_file(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", one.lower()).replace(" ", "-") for one in headings
            ]
