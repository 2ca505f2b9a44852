"""A term that can test nothing is refused before anything is built."""

import pytest

from srgen.errors import InputError
from srgen.plan.planner import make_plan
from srgen.schema.reader import read_schema
from srgen.tables.case_ids import error_in_case
from srgen.tables.loader import load_tables

SIN = "sin(Tensor self) -> Tensor"
BAD_TERMS = [
    ("values.self=nan", r"its form is values\[@RUN\]=VALUE"),
    ("values=bogus", "values takes negative, positive, zeros, ties, wide, nan, inf"),
    ("shape.self=large", "its form is shape"),
    ("broadcast=scalar", "its form is broadcast.ARGUMENT"),
    ("layout.self.0=stepped", "its form is layout"),
    ("dtype.self.first=int8", "POSITION"),
    ("dtype.=int8", "its form is dtype"),
    ("colour=red", "the axes are arg, batched"),
]


@pytest.fixture
def with_known(write):
    def plan(scope):
        known = write(
            "known.yaml", f"# mine\n- {{id: a, cause: b, ops: sin, kinds: error, {scope}}}"
        )
        schema = read_schema([write("native.yaml", f"- func: {SIN}")])
        return make_plan(schema, load_tables([], [known]))

    return plan


@pytest.mark.parametrize(
    ("term", "words"),
    [*BAD_TERMS, ("dtype.nothing=int8", "only self"), ("case=x", "no named case")],
)
def test_tables_refuse_a_bad_term_with_its_line(plan_of, with_known, term, words):
    for key in (f"regressions: ['{term}']", f"undefined: {{'{term}': why}}"):
        with pytest.raises(InputError, match=f"rows.yaml:1: .*{words}"):
            plan_of([SIN], f"- {{ops: sin, {key}}}")
    for keys in (f"cases: '{term}'", f"cases: '*', except: '{term}'"):
        with pytest.raises(InputError, match=f"known.yaml:2: .*{words}"):
            with_known(keys)


def test_only_single_terms_are_excepted(with_known):
    with pytest.raises(InputError, match=r"known\.yaml:2: `except` takes single terms"):
        with_known("cases: '*', except: 'dtype=int8,shape=large'")


def test_a_case_has_at_most_sixteen_runs():
    assert error_in_case("dtype@16=int8") is None
    assert "its form is" in error_in_case("dtype@17=int8")


def test_a_case_sets_each_thing_once():
    assert "an earlier term" in error_in_case("dtype=int8,dtype=bool")
    assert error_in_case("dtype=int8,dtype.self=bool,dtype@2=int16") is None


@pytest.mark.parametrize(
    "glob", ["dtyp=*", "dtype=flaot*", "shape.*=large", "layout@2=*", "same=*", "dtype.slef=*"]
)
def test_a_glob_must_be_able_to_match(with_known, glob):
    with pytest.raises(InputError, match=r"known\.yaml:2: "):
        with_known(f"cases: '{glob}'")


@pytest.mark.parametrize(
    "glob", ["*", "b*", "*64", "*.self=*", "shape=4?x*", "arg.s*=-[12]", "layout*", "seed=1*"]
)
def test_globs_that_can_match_load(with_known, glob):
    assert with_known(f"cases: ' {glob} '").ops["sin"].divergences[-1].cases == (glob,)


@pytest.mark.parametrize("message", ["(", "(?i)x", "a\\Z"])
def test_a_message_must_be_a_pattern_that_the_engine_reads(with_known, message):
    with pytest.raises(InputError, match=r"known\.yaml:2: `message`"):
        with_known(f"cases: base, message: '{message}'")


def test_a_rejected_case_is_known_only_for_some_releases(write):
    entry = "id: a, cause: b, ops: sin, cases: base, kinds: rejected_case"
    with pytest.raises(InputError, match="unknown kind 'rejected_case'"):
        load_tables([], [write("known.yaml", f"- {{{entry}}}")])
    tables = load_tables([], [write("known.yaml", f"- {{{entry}, torch: '<2.12'}}")])
    assert tables.divergences[-1].kinds == ("rejected_case",)


def test_each_builtin_entry_of_kind_error_has_a_message():
    entries = [one for one in load_tables([]).divergences if "error" in one.kinds]
    assert entries
    assert [one.id for one in entries if not one.message] == []


def test_the_command_refuses_before_it_builds(srgen, tmp_path, write):
    schema = write("native.yaml", f"- func: {SIN}")
    for case, words in [("values.self=bogus", "its form is"), ("arg.dim=0", "only self")]:
        done = srgen("test", "--native-yaml", schema, "--case", case)
        assert (done.status, words in done.stderr) == (2, True)
    assert not (tmp_path / "build").exists()
