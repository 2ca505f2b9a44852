import pytest
import torch

from srgen.testing import check_model


@pytest.fixture
def check(build_dir):
    torch.manual_seed(0)
    return lambda module, runs, **options: check_model(module, runs, build_dir=build_dir, **options)


@pytest.fixture
def under(check, planted, monkeypatch):
    """Checks a module with a planted fault."""

    def check_under(fault, module, runs, **options):
        monkeypatch.setenv("SRGEN_FAULT", fault)
        return check(module, runs, load=[planted], **options)

    return check_under


@pytest.fixture
def failure(under):
    def message_under(*arguments, **options):
        with pytest.raises(AssertionError) as raised:
            under(*arguments, **options)
        return str(raised.value)

    return message_under
