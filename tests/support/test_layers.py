"""The C++ folders include each other in one direction, as import-linter makes Python's do."""

import re

import pytest

from srgen.harness.torch_install import find_torch
from srgen.resources import SUPPORT_FOLDER

STATIC = "engine/runtimes/static"
# A folder may include only those before it.
ORDER = [
    "include/srgen", "spec", "engine/values", "engine/device", "engine/inputs", "engine/cases",
    "engine/program", "engine/execute", "engine/checks", "engine/known", "engine/ragged",
    "engine/witnesses", "engine",
    STATIC, f"{STATIC}/triage", f"{STATIC}/drawing", f"{STATIC}/model", f"{STATIC}/graphs",
    "engine/runtimes/executorch/sdk", "engine/runtimes/executorch", "engine/runtimes/exported",
    "runner",
]  # fmt: skip
# The runner compiles without torch's headers, so these are its only ways into the engine.
TORCH_FREE_DOORS = {
    "engine/engine.h",
    "engine/execute/timer.h",
    "engine/graph_tools.h",
    "engine/operators.h",
}


def violations(path, text):
    folder = path.rpartition("/")[0]
    for header in re.findall(r'^#include "(.+)"', text, re.MULTILINE):
        other = header.rpartition("/")[0].replace("srgen", "include/srgen")
        passes_the_doors = folder == "runner" and other.startswith("engine")
        if ORDER.index(other) > ORDER.index(folder) or (
            passes_the_doors and header not in TORCH_FREE_DOORS
        ):
            yield f"{path} includes {header}"


@pytest.fixture(scope="module")
def texts():
    sources = [*SUPPORT_FOLDER.rglob("*.h"), *SUPPORT_FOLDER.rglob("*.cpp")]
    return {str(path.relative_to(SUPPORT_FOLDER)): path.read_text() for path in sources}


def test_only_a_runtimes_folder_names_it(texts):
    words = re.compile(
        r'jit/runtime/static|Static ?(Runtime|Module)|static_runtime|Wiring|out.variant|"fallback"'
        r"|(?i:executorch)"
    )
    named = {path for path, text in texts.items() if words.search(text)}
    assert f"{STATIC}/executor.cpp" in named
    # Those two headers are for the out variants that srgen generates, and no part of the engine.
    own = ("engine/runtimes/", "include/srgen/kernel")
    assert {path for path in named if not path.startswith(own)} == set()


def test_each_folder_includes_only_those_before_it(texts):
    assert {path.rpartition("/")[0] for path in texts} == set(ORDER)
    assert [one for path, text in texts.items() for one in violations(path, text)] == []


@pytest.mark.parametrize(
    ("path", "header"),
    [("engine/cases/a.cpp", "engine/checks/check.h"), ("runner/a.cpp", "engine/values/walk.h")],
)
def test_a_wrong_include_is_noticed(path, header):
    assert list(violations(path, f'#include "{header}"\n'))


def test_each_op_that_is_called_has_its_header_included():
    """What torch's other headers bring along differs by release, and CI builds with one."""
    ops = {path.stem for path in (find_torch().folder / "include/ATen/ops").glob("*.h")}
    common = (SUPPORT_FOLDER / "engine/values/torch.h").read_text()
    calls = {
        (path.name, op): f"<ATen/ops/{op}.h>" in common + text
        for path in (*SUPPORT_FOLDER.rglob("*.h"), *SUPPORT_FOLDER.rglob("*.cpp"))
        for text in [path.read_text()]
        for op in ops.intersection(re.findall(r"\bat::(\w+)\(", text))
    }
    assert calls
    assert [call for call, is_included in calls.items() if not is_included] == []
