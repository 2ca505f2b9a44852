import hashlib
import json
import os
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import settings

from srgen.files import locked
from srgen.harness.toolchain import find_toolchain
from srgen.harness.torch_install import find_torch
from srgen.plan.planner import make_plan
from srgen.resources import SUPPORT_FOLDER
from srgen.schema.reader import read_schema
from srgen.tables.loader import load_tables

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    seen = Counter()
    for item in items:
        sample, test = item.get_closest_marker("sampled"), item.nodeid.partition("[")[0]
        if "whole_suite" in item.fixturenames or (sample and seen[test] % sample.args[0]):
            item.add_marker("sweep")
        seen[test] += 1


@dataclass
class Finished:
    status: int
    stdout: str
    stderr: str
    report: dict | None = None

    def op(self, name):
        return next(op for op in self.report["ops"] if op["op"] == name)

    def failures(self, name):
        return {failure["case"]: failure["kind"] for failure in self.op(name)["failures"]}


@pytest.fixture(scope="session")
def repository():
    return Path(__file__).parent.parent


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dedent(text).lstrip("\n").encode() if isinstance(text, str) else text)
        return path

    return write_file


@pytest.fixture
def commit(tmp_path):
    """Commits all that has been written, to a repository that it makes if need be."""

    def run():
        who = ["-c", "user.name=A", "-c", "user.email=a@example.org", "-c", "commit.gpgsign=false"]
        for words in (["init"], ["add", "--all"], [*who, "commit", "--allow-empty", "-m", "m"]):
            subprocess.run(["git", *words], cwd=tmp_path, check=True, capture_output=True)

    return run


@pytest.fixture
def plan_of(write):
    """Plans a few signatures with the built-in tables and one of the user's."""

    def plan(signatures, table=""):
        entries = "".join(f"- func: {json.dumps(signature)}\n" for signature in signatures)
        tables = load_tables([write("rows.yaml", table)])
        return make_plan(read_schema([write("native.yaml", entries)]), tables)

    return plan


@pytest.fixture
def srgen(tmp_path):
    """Runs the command as a user would, in an empty folder."""

    def run(*arguments, cwd=tmp_path, **environment):
        done = subprocess.run(
            [sys.executable, "-m", "srgen", *map(str, arguments)],
            cwd=cwd,
            env=os.environ | environment,
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in done.stderr, done.stderr
        return Finished(done.returncode, done.stdout, done.stderr)

    return run


@pytest.fixture(scope="session")
def build_dir(repository, worker_id):
    """One for all the tests of a process, so that it compiles the ops once."""
    return repository / "build" / f"pytest-{worker_id}"


@pytest.fixture
def harness(srgen, build_dir, tmp_path):
    """Runs `srgen test` or `srgen bench` on the real runtime, and reads its JSON."""

    def run(command, *arguments, **environment):
        report = tmp_path / "report.json"
        report.unlink(missing_ok=True)
        done = srgen(command, "--build-dir", build_dir, "--json", report, *arguments, **environment)
        done.report = json.loads(report.read_text()) if report.exists() else None
        return done

    return run


@pytest.fixture
def with_time_enough():
    """Runs a check of a hang, given its --timeout. On a busy machine sound work times out too, or
    the hang is not reached, so a check fails only if it does so with each limit."""

    def run(check):
        for seconds in (1, 10):
            with suppress(AssertionError):
                return check(seconds)
        return check(120)

    return run


def compiled(repository, sources, headers=(), more_flags=()):
    torch = find_torch()
    content = b"".join(path.read_bytes() for path in (*sources, *headers))
    key = hashlib.sha256(content + repr(torch).encode()).hexdigest()[:12]
    library = repository / "build" / f"{sources[0].stem}-{key}.so"
    flags = ["-std=c++20", "-g1", "-shared", "-fPIC", f"-isystem{torch.folder}/include"]
    links = [f"-L{torch.folder}/lib", f"-Wl,-rpath,{torch.folder}/lib", "-ltorch_cpu", "-lc10"]
    with locked(library.parent):
        if not library.exists():
            command = [
                *find_toolchain().compiler,
                *flags,
                *more_flags,
                *sources,
                "-o",
                library,
                *links,
            ]
            subprocess.run(command, check=True)
    return library


@pytest.fixture(scope="session")
def planted(repository):
    """A library with custom ops, and with the faulty kernel that $SRGEN_FAULT names."""
    folder = repository / "tests/support"
    return compiled(repository, [folder / "planted.cpp", folder / "custom_ops.cpp"])


@pytest.fixture(scope="session")
def picky(repository):
    """A library with custom ops that need rows."""
    return compiled(repository, [repository / "tests/suggest/picky_ops.cpp"])


@pytest.fixture(scope="session")
def faulty_eager(repository):
    """A library that plants the fault $SRGEN_FAULT in eager's kernels of $SRGEN_FAULT_OPS."""
    return compiled(repository, [repository / "tests/witnesses/faulty_eager.cpp"])


@pytest.fixture(scope="session")
def small_runtime(repository):
    source, headers = repository / "tests/support/small_runtime.cpp", SUPPORT_FOLDER.rglob("*.h")
    includes = [f"-I{SUPPORT_FOLDER}", f"-I{SUPPORT_FOLDER}/include"]
    return compiled(repository, [source], sorted(headers), includes)


@pytest.fixture(scope="session")
def toy(repository):
    """The options that choose the tests' own back end, whose variant $TOY names."""
    folder = repository / "tests/device"
    library = compiled(repository, [folder / "toy.cpp"], sorted(folder.glob("*.h")))
    return "--device", "toy", "--load", library


@pytest.fixture(scope="session")
def whole_suite(build_dir, tmp_path_factory, testrun_uid):
    """The results of every op's test. They take minutes, so all processes share one run."""
    results = tmp_path_factory.getbasetemp().parent / testrun_uid / "results.json"
    with locked(results.parent):
        if not results.exists():
            options = ["--build-dir", build_dir, "--json", results]
            subprocess.run([sys.executable, "-m", "srgen", "test", *options], cwd=results.parent)
    return results
