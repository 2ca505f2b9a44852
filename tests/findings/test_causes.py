"""The known tables' account of each cause, and the page that is rendered from it."""

import re
import runpy

import pytest
import yaml

from srgen.errors import InputError
from srgen.tables.causes import read_causes
from srgen.tables.divergences import read_divergences
from srgen.tables.folders import BUILTIN_DIVERGENCES

ENTRY = {
    "id": "one",
    "cause": "It is wrong.",
    "owner": "runtime",
    "reproducer": "1 / 0  # raises: division",
    "ops": "sin",
    "cases": "base",
    "kinds": "error",
}


@pytest.fixture
def table(write):
    """Writes a table of entries, each given by its changes to ENTRY. None removes a key."""

    def write_table(*changes):
        entries = [{k: v for k, v in (ENTRY | one).items() if v is not None} for one in changes]
        return write("known.yaml", yaml.safe_dump(entries))

    return write_table


@pytest.fixture
def render_pages(repository):
    return runpy.run_path(repository / "scripts/findings/render.py")["render_pages"]


def test_the_pages_are_up_to_date(repository, render_pages):
    pages = render_pages(read_causes([BUILTIN_DIVERGENCES]))
    stale = [name for name in pages if (repository / "docs" / name).read_text() != pages[name]]
    assert stale == [], "run `make generate`"


def test_the_pages_go_by_owner_with_silent_causes_first(table, render_pages):
    known = table(
        {"id": "limit", "by_design": True},
        {"id": "eagers", "owner": "eager", "kinds": "out_values"},
        {"id": "loud", "kinds": ["error", "crash", "out_resize"]},
        {"id": "quiet", "where": [{"kinds": "error"}, {"kinds": "dtype"}], "explanation": "Very."},
    )
    pages = render_pages(read_causes([known]))
    index, of_the_runtime = pages.pop("findings.md"), pages["findings/runtime.md"]
    assert {name: re.findall(r"^## (.*)", text, re.MULTILINE) for name, text in pages.items()} == {
        "findings/runtime.md": ["quiet", "loud"],
        "findings/eager.md": ["eagers"],
        "findings/by-design.md": ["limit"],
    }
    assert "faults of 3 causes" in index
    assert "| [Static Runtime](findings/runtime.md) | 2 | 1 |" in index
    assert "It is wrong. Very.\n\n```python\n1 / 0  # raises: division\n```" in of_the_runtime


def test_a_cause_that_no_op_shows_excuses_nothing(table):
    known = table({"ops": None, "cases": None, "kinds": None, "silent": True})
    assert read_divergences(known, builtin=False) == []
    assert [cause.is_silent for cause in read_causes([known])] == [True]


@pytest.mark.parametrize("missing", [["ops"], ["ops", "cases", "reproducer"]])
def test_forgotten_ops_are_still_an_error(table, missing):
    with pytest.raises(InputError, match="`ops`"):
        read_divergences(table(dict.fromkeys(missing)), builtin=False)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ([{"owner": None}], "`owner`"),
        ([{"owner": "runtim"}], "did you mean 'runtime'"),
        ([{"reproducer": None}], "needs a `reproducer`"),
        ([{"reproducer": []}], "needs a `reproducer`"),
        ([{"reproducer": "1 / 0  # raises: division\npass"}], "last line must end in"),
        ([{"kinds": None}], "needs `silent`"),
        ([{}, {}], "'one' has an entry at .*known.yaml:1"),
    ],
)
def test_a_cause_must_be_confirmed_and_stand_once(table, changes, words):
    with pytest.raises(InputError, match=words):
        read_causes([table(*changes)])
