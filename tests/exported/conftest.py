from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def own():
    """The `--runtime` of a function of planted_runtimes.py."""
    return lambda name: f"{Path(__file__).with_name('planted_runtimes.py')}:{name}"


@pytest.fixture(scope="session")
def python_ops():
    return Path(__file__).with_name("python_ops.py")
