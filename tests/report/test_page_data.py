"""What the page groups and what it plots."""

from srgen.report.page.findings import group_findings
from srgen.report.page.render import render_page
from srgen.report.page.speed import draw_speed
from srgen.report.stored.merge import merge
from srgen.report.stored.reader import read_results


def test_failures_with_one_symptom_are_one_finding(samples):
    def throwing(name, message):
        failure = {"case": "base", "kind": "error", "message": message, "rerun": ""}
        return samples.op(name, status="failed", failures=[failure])

    run = samples.run(
        "results.json",
        samples.op("abs", failed=["layout=neg", "layout=conj"]),
        samples.op("add", failed=["layout.other=neg"], known=["shape=ones"]),
        throwing("div", "run 1 of 4: throws: cannot cast Float to Long"),
        throwing("mul", "run 2 of 4: throws: cannot cast Double to Bool"),
        samples.op("sub", status="invalid", reason="not a matrix"),
        causes={"listed": "It forgets a stride."},
    )
    assert {one.cause: one.ops for one in group_findings(read_results(run))} == {
        "Results differ with layout=neg": ["abs", "add"],
        "Results differ with layout=conj": ["abs"],
        "cannot cast … to …": ["div", "mul"],
        "not a matrix": ["sub"],
        "It forgets a stride.": ["add"],
    }


def test_plots_stay_legible_with_many_ops_and_dtypes(samples):
    times = {(f"op{number}", "shape=large"): 10 for number in range(40)}
    times |= {
        ("sin", f"shape={size}x2,order.self=1:0{dtype}"): size
        for size in range(1, 6)
        for dtype in ("", ",dtype=float64")
    }
    speed = draw_speed(*read_results(samples.benchmarks("times.json", times)))
    large = speed.speedups[0]
    assert large.note == "median 2.00x over the interpreter; the best and the worst 15 of 40 ops"
    assert large.svg.count(">op") == 30
    assert [figure.title for figure in speed.curves] == ["sin", "sin dtype=float64"]


def test_what_runs_repeat_is_stored_once(samples):
    message = "The kernel reads the wrong stride. " * 20
    op = samples.op("abs", known=["base"])
    op["known"][0]["message"] = message
    paths = [samples.run(f"{seed}.json", op, seed=seed) for seed in range(20)]
    build = merge([part for path in paths for part in read_results(path)])
    assert render_page(build, None, []).count(message) == 1
