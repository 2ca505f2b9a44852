"""Each known cause, confirmed on the installed torch without srgen."""

import ast
import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

from srgen.tables.causes import read_causes
from srgen.tables.folders import BUILTIN_DIVERGENCES

ALL_CAUSES = read_causes([BUILTIN_DIVERGENCES])
EXPORTED = [one for one in ALL_CAUSES if one.owner in ("xnnpack", "aoti", "export")]
CAUSES = [one for one in ALL_CAUSES if one not in EXPORTED]


def last_errors(repository, *set_up_once):
    """What the last statement of some code raises, after the page's set-up."""
    preamble = (repository / "scripts/findings/preamble.py").read_text()
    command = [sys.executable, Path(__file__).with_name("fork_server.py"), *set_up_once]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, cwd=repository, **pipes) as server:

        def run(code):
            script = preamble + code
            print(json.dumps(script), file=server.stdin, flush=True)
            ending = json.loads(server.stdout.readline())
            if (ending["line"] or 0) < ast.parse(script).body[-1].lineno:
                pytest.fail(f"its last statement raised nothing: {ending['message']}\n{code}")
            return ending["message"]

        yield run


@pytest.fixture(scope="module")
def last_error(repository):
    yield from last_errors(repository)


@pytest.fixture(scope="module")
def last_error_on_executorch(repository):
    yield from last_errors(repository, "scripts/findings/executorch_preamble.py")


@pytest.fixture(scope="module")
def last_error_when_exported(repository):
    yield from last_errors(repository, "scripts/findings/exported_preamble.py")


@pytest.mark.sweep
@pytest.mark.parametrize("cause", EXPORTED, ids=lambda one: one.id)
def test_a_cause_of_a_compiler_fails_as_its_reproducers_say(cause, last_error_when_exported):
    for reproducer in cause.reproducers:
        assert reproducer.message in last_error_when_exported(reproducer.code)


@pytest.mark.sweep
def test_a_sound_compiler_confirms_nothing(last_error_when_exported):
    checks = [f"check({one}, torch.neg, ones(2))\n" for one in ("decomposed", "xnnpack", "aoti")]
    assert last_error_when_exported("".join(checks) + "raise OSError('sound')").endswith("sound")


@pytest.mark.sweep
@pytest.mark.parametrize("cause", [one for one in CAUSES if one.release], ids=lambda one: one.id)
def test_a_cause_of_executorch_fails_as_its_reproducers_say(cause, last_error_on_executorch):
    if version("executorch") not in SpecifierSet(cause.release):
        pytest.skip(f"it is in ExecuTorch {cause.release}")
    for reproducer in cause.reproducers:
        assert reproducer.message in last_error_on_executorch(reproducer.code)


@pytest.mark.sweep
def test_a_sound_kernel_of_executorch_confirms_nothing(last_error_on_executorch):
    code = """
check(torch.neg, ones(2))
assert_survives(lambda: check(torch.neg, ones(2)))
assert_close(call(aten.neg.out, ones(2), out=ones(3)), [-ones(2)])
assert_refuses(lambda: call(aten.neg.out, ones(4), out=ones(3)))
raise RuntimeError("sound")"""
    assert last_error_on_executorch(code).endswith("sound")


@pytest.mark.parametrize(
    "cause", [one for one in CAUSES if not one.release], ids=lambda cause: cause.id
)
def test_a_cause_fails_as_its_reproducers_say(cause, last_error):
    release = tuple(map(int, version("torch").split(".")[:2]))
    for reproducer in cause.reproducers:
        assert "srgen" not in reproducer.code
        if cause.before and release >= cause.before:
            assert last_error(f"{reproducer.code}\nraise RuntimeError('mended')").endswith("mended")
        else:
            assert reproducer.message in last_error(reproducer.code)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("print(1)", "did not raise"),
        ("1 / 0\n1 / 0", "ZeroDivisionError"),
        ("os.kill(os.getpid(), 9)", "died with status -9"),
        ("assert_survives(lambda: 1 / 0)", "did not raise"),
        ("assert_refuses(lambda: torch.ones(2) + torch.ones(3))", "did not raise"),
    ],
)
def test_only_an_error_at_the_end_confirms(last_error, code, words):
    with pytest.raises(pytest.fail.Exception, match=words):
        last_error(code)


NEGATION = "graph(%x : Tensor):\n  %y : Tensor = aten::neg(%x)\n  return (%y)"
CALLS = "(torch.ones(1),), (-torch.ones(2),)"


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("assert_survives(signal.pause, seconds=1)", "hung"),
        ("assert_survives(lambda: os.kill(os.getpid(), 9))", "crashed"),
        ("assert_refuses(lambda: torch.ones(2))", "accepted"),
        (f"assert 0, run_each({NEGATION!r}, {CALLS})", "[tensor([-1.]), tensor([1., 1.])]"),
        ("assert 0, run(torch.jit.script(torch.nn.ReLU().eval()), -torch.ones(1))", "tensor([0.])"),
    ],
)
def test_the_set_up(last_error, code, message):
    assert last_error(code) == f"AssertionError: {message}"
