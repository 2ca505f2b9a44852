"""torchgen's Static Runtime generator, started outside Meta."""

import sys
from pathlib import Path

from srgen.harness.toolchain import find_toolchain
from srgen.harness.torch_install import find_torch, installed_native_yaml

_WITH_LIBFB_STUBBED = """
import sys, types
log = types.ModuleType("libfb.py.log")
log.set_simple_logging = lambda **_: None
sys.modules.update({"libfb": log, "libfb.py": log, "libfb.py.log": log})
from torchgen.static_runtime.gen_static_runtime_ops import main
main()
"""
# PyTorch's own header is not in the wheel. A declaration is all that compiling needs.
_TEST_UTILS = """
namespace caffe2 {}
namespace torch::jit::test {
void testStaticRuntime(const std::string&, const std::vector<c10::IValue>&,
                       const std::vector<c10::IValue>& = {}, bool = 0, bool = 0, bool = 1);
}
"""


def native_yaml() -> Path:
    path = installed_native_yaml()
    assert path is not None, "torch is not installed"
    return path


def generate_command(folder: Path) -> list[str]:
    outputs = ["-p", str(folder / "ops.cpp"), "-t", str(folder / "tests.cc")]
    return [
        sys.executable,
        "-c",
        _WITH_LIBFB_STUBBED,
        "-s",
        str(native_yaml().parents[1]),
        *outputs,
    ]


def compile_command(folder: Path) -> list[str]:
    (folder / "test_utils.h").write_text(_TEST_UTILS)
    include = find_torch().folder / "include"
    flags = ["-std=c++20", "-O0", f"-I{include}", f"-I{include}/torch/csrc/api/include"]
    return [
        *find_toolchain().compiler,
        *flags,
        "-c",
        str(folder / "tests.cc"),
        "-o",
        str(folder / "tests.o"),
    ]
