"""Custom ops, which also let a test see exactly what the C++ side evaluated."""

import json

import pytest

SCHEMA = """
- func: demo::scale(Tensor x, float factor=2.0) -> Tensor
- func: demo::gram(Tensor x) -> Tensor
- func: demo::expect_text(Tensor x, str text, int[] codes) -> Tensor
- func: demo::expect_equal(Tensor x, Scalar[] actual, Scalar[] expected) -> Tensor
"""


@pytest.fixture
def custom(srgen, harness, write, planted, build_dir):
    def run(op, rows="", schema=SCHEMA):
        options = [
            "--native-yaml",
            write("custom.yaml", schema),
            "--overrides",
            write("rows.yaml", rows),
        ]
        return harness(
            "test", *options, "--ops", op, "--load", planted, "--build-dir", f"{build_dir} custom"
        )

    return run


def test_a_custom_op_needs_no_row(custom):
    done = custom("demo::scale")
    assert (done.status, done.op("demo::scale")["kernel"]) == (0, "fallback")
    assert "warning" not in done.stderr


def test_the_fuzzer_takes_custom_ops_though_none_has_a_kernel(harness, write, planted, build_dir):
    schema = write("custom.yaml", "- func: demo::scale(Tensor x, float factor=2.0) -> Tensor")
    options = ("--native-yaml", schema, "--load", planted, "--build-dir", f"{build_dir} custom")
    assert harness("fuzz", *options).op("demo::scale")["cases"]["passed"] > 20


def test_a_rejected_base_case_leads_to_a_row(custom, srgen, write):
    done = custom("demo::gram")
    assert (done.status, done.op("demo::gram")["status"]) == (1, "invalid")
    assert "t() expects a tensor with <= 2 dimensions" in done.stdout
    explained = srgen("explain", "demo::gram", "--native-yaml", write("custom.yaml", SCHEMA)).stdout
    row = explained[explained.index("- ops:") :]
    assert custom("demo::gram", row.replace("randn(shape)", "randn(n, m)")).status == 0


def test_an_op_that_torch_lacks_or_declares_differently_is_reported(custom):
    schema = """
    - func: demo::absent(Tensor x) -> Tensor
    - func: demo::scale(Tensor x, int factor=2) -> Tensor
    - func: demo::gram(Tensor renamed) -> Tensor
    """
    done = custom("demo::*", "- {ops: demo::gram, args: {renamed: 'rand(n, m)'}}", schema)
    assert "lacks demo::absent(Tensor x)" in done.op("demo::absent")["reason"]
    assert "int factor=2" in done.op("demo::scale")["reason"]
    assert "float factor=2." in done.op("demo::scale")["reason"]
    assert done.op("demo::scale")["reason"] in done.stdout
    assert done.op("demo::gram")["status"] == "passed"


def test_text_stays_text(custom):
    text = '"quote" \\ back\nline */ )IR" ??/ ${x} %s \u00e9\U0001f600\t7\\'
    row = {
        "ops": "demo::expect_text",
        "args": {"text": repr(text), "codes": list(text.encode())},
        "undefined": {"values=inf": text},
    }
    done = custom("demo::expect_text", json.dumps([row], ensure_ascii=False))
    assert done.status == 0, done.stdout + done.stderr


def test_expressions_mean_what_they_mean_in_python(custom):
    expressions = [
        "1 / 2", "7 // 2", "-7 // 2", "-7 % 3", "7.5 % -2", "2 ** 10", "2 ** -1", "-2 ** 2",
        "1 - -1", "1 - (2 - 3)", "(1 + 2) * 3", "-(-3)", "1 < 2", "2 == 2.0", "None == None",
        "3 if 1 > 2 else 4", "[4, 5, 6][-1]", "len([1, 2] + [3] * 3)", "[4, 5, 6][1:][0]",
        "len([4, 5, 6][:-1])", "[*[1, 2], 3][2]", "max(2, 3)", "min(2, 3)", "1e-5", "2 ** 40",
    ]  # fmt: skip
    values = {
        "actual": f"fixed([{', '.join(expressions)}])",
        "expected": f"fixed({[eval(text) for text in expressions]})",
    }
    done = custom("demo::expect_equal", json.dumps([{"ops": "demo::expect_equal", "args": values}]))
    assert done.status == 0, done.stdout + done.stderr
