from pathlib import Path

import pytest

from srgen.harness.torch_install import installed_native_yaml
from srgen.oplists.reader import read_op_list
from srgen.oplists.selection import select_listed
from srgen.schema.reader import read_schema


@pytest.fixture(scope="session")
def samples():
    return Path(__file__).with_name("samples")


@pytest.fixture(scope="session")
def schema():
    return read_schema([installed_native_yaml()])


@pytest.fixture
def select(schema):
    """A list's overloads, and the names that are reported as left out."""

    def select_from(path):
        selection = select_listed(schema, read_op_list(path))
        return selection.ops, list(selection.missing)

    return select_from
