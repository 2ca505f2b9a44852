"""What must not let a wrong model pass: rounding, accepted faults, freezing and empty results."""

from textwrap import indent

import pytest
import torch

pytestmark = pytest.mark.filterwarnings("ignore:.*torch.jit.*:DeprecationWarning")


def module_of(parameters, body):
    module = type("Model", (torch.jit.ScriptModule,), {})()
    module.define(f"def forward(self, {parameters}):\n{indent(body, '  ')}\n")
    return module


def randn(*sizes):
    return torch.randn(sizes, generator=torch.Generator().manual_seed(0))


X = randn(40, 50)
MOSTLY_MASKED = (torch.arange(50) < 3).float()


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("return (x.sin() * 1e3).sum(0)", "within the reference's own error"),
        ("return (x.sin() * 1e5).floor()", "each node is right"),
        ("return x.sin() * 1e4 - (x + 1e-4).sin_() * 1e4", "each node is right"),
    ],
)
def test_rounding_passes_and_says_so_and_a_small_error_fails(under, failure, body, why):
    module = module_of("x", body)
    assert why in under("one_ulp_off", module, [(X,)]).allowances["base"]
    assert "The first wrong node is aten::sin" in failure("slightly", module, [(X,)])


@pytest.mark.parametrize(
    ("fault", "body"),
    [
        ("behind_a_mask", "return (x + (1.0 - keep) * -3.4e38).softmax(-1).clone()"),
        ("slightly", "return x.sin() * 1e3 + (1.0 - keep) * -1.234567e9"),
        ("before_a_floor", "return (x + keep).exp().floor()"),
        ("breaks_ties", "return (x * keep).clamp(min=9.0).flatten().argmin()"),
        ("always", "return ((x * keep * 1e-7).sin() * 1e7).neg()"),
    ],
)
def test_a_fault_is_caught_behind(check, failure, fault, body):
    module, runs = module_of("x, keep", body), [(X, MOSTLY_MASKED)]
    assert check(module, runs).allowances == {}
    assert "[values]" in failure(fault, module, runs)


def test_an_unsteady_reference_is_not_compared_and_still_shows_a_fault(failure):
    module = module_of("x", "return (x.sin() * 1e9).cos()")
    assert "too unsteady to judge by" in failure("one_ulp_off", module, [(X,)])
    assert "The first wrong node is aten::sin" in failure("always", module, [(X,)])


TIES = module_of("x", "return x.clamp(min=0.5).argmin(0).clone()")
ARGMIN, DTYPE = "argmin-takes-last-tie", "output-dtype-from-first-input"


def test_an_exact_tie_is_no_rounding_and_accepting_it_hides_no_more(check, failure):
    with pytest.raises(AssertionError, match=f"--accept {ARGMIN}"):
        check(TIES, [(X,)])
    assert check(TIES, [(X,)], accept=[ARGMIN]).status == "known"
    message = failure("gross_with_ties", TIES, [(X,)], accept=[ARGMIN])
    assert "aten::argmin" in message and "known fault" not in message


def test_each_fault_that_does_harm_must_be_accepted(check):
    module = module_of("x, n", "return x.clamp(min=0.5).argmin(0).clone(), (n / 2).neg()")
    runs = [(X, torch.arange(3))]
    for one in (ARGMIN, DTYPE):
        with pytest.raises(AssertionError, match="To live with"):
            check(module, runs, accept=[one])
    assert set(check(module, runs, accept=[ARGMIN, DTYPE]).cases[0].causes) == {ARGMIN, DTYPE}


def test_the_reference_is_the_module_as_saved(check):
    module = module_of("x", "a = x.sin()\na.detach().t_()\nreturn a.clone()")
    with pytest.raises(AssertionError, match=r"freezing.*shape is \[50, 40\], expected \[40, 50\]"):
        check(module, [(X,)])


@pytest.mark.parametrize("result", ["(x.sin() - 5).log()", "None", "x.sin()[:0], {'a': [x / 0]}"])
def test_results_without_content_are_no_pass(check, result):
    with pytest.raises(AssertionError, match="nothing was compared"):
        check(module_of("x", f"return {result}"), [(X,)])


def test_a_write_is_content_and_nodes_that_never_ran_are_counted(check):
    module = module_of("x, flag: bool", "if flag:\n  x.copy_(x.sin().cos())\nelse:\n  x.neg_()")
    result = check(module, [(X, False)])
    assert result.nodes_never_run == {"aten::sin": 1, "aten::cos": 1, "aten::copy_": 1}
    assert check(module, [(X, False), (X.double(), True)]).nodes_never_run == {}


def test_inputs_of_every_kind_arrive_whole(check):
    body = """\
assert big == 1099511627776 and lowest + 1 == -9223372036854775807 and z == complex(1, 2)
assert whole == complex(3, 0) and float(words[0]) == 65535 and float(eighths[0]) == 0.5
return words.clone(), eighths.clone(), words.long() * big"""
    module = module_of("big: int, lowest: int, z: complex, whole: complex, words, eighths", body)
    words = torch.tensor([65535, 1], dtype=torch.uint16)
    eighths = torch.tensor([0.5, 2]).to(torch.float8_e4m3fn)
    assert check(module, [(2**40, -(2**63), 1 + 2j, 3, words, eighths)]).status == "passed"
