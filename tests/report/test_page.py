"""The page, in headless Chromium."""

import json
import re
import shlex

import pytest
import torch
from playwright.sync_api import expect

HOSTILE = '</script></pre></svg><img src=x onerror="console.log(1)"><!--<script>$\\frac$ &amp;'


class Small(torch.nn.Linear):
    def forward(self, x):
        return torch.selu(torch.sin(x @ self.weight))


def tiles(page):
    return page.locator(".tiles:visible b").all_inner_texts()


def names(page):
    return page.locator("#table .name code")


def row(page, name):
    return page.locator(f"#table > [data-key='{name}']")


def copied(block):
    """What the copy button of `block` puts on the clipboard, when a keyboard presses it."""
    button = block.locator(".copy").first
    button.press("Enter")
    expect(button).to_have_text("Copied")
    return block.page.evaluate("navigator.clipboard.readText()")


def cut_off_on_a_phone(page):
    """With everything open: what leaves the screen, or has to be scrolled sideways."""
    page.set_viewport_size({"width": 390, "height": 800})
    return page.evaluate(
        """() => {
          document.querySelectorAll("details").forEach((one) => (one.open = true));
          const sticksOut = (one) => {
            const box = one.getBoundingClientRect();
            const frame = (one.closest("svg") ?? document.body).getBoundingClientRect();
            const isWider = !one.closest("svg") && one.scrollWidth > one.clientWidth + 1;
            const isOutside = box.left < frame.left - 1 || box.right > frame.right + 1;
            return box.width && (isOutside || isWider);
          };
          const all = document.querySelectorAll("body :not(select, input, svg *, .cells *), text");
          return [...all].filter(sticksOut).map((one) => one.outerHTML.slice(0, 120));
        }"""
    )


@pytest.fixture
def two_runs(samples):
    """`div.Tensor` has a known failure on the CPU alone, and `zeta` is past the first rows."""
    spelled = ["divide", "div.out", "floor_divide", "linalg_norm", "norm", "relu", "mine::div"]
    ops = [samples.op(name) for name in (*spelled, *(f"op{i}" for i in range(30)), "zeta")]
    causes = {"listed": "It forgets a stride."}
    div = samples.op("div.Tensor", known=["layout=neg"], rerun="srgen test --ops div.Tensor")
    return (
        samples.run("cpu.json", div, *ops, causes=causes),
        samples.run("meta.json", samples.op("div.Tensor"), samples.op("relu"), device="meta"),
    )


def test_the_whole_suite_can_be_searched_and_filtered(open_report, whole_suite):
    results = json.loads(whole_suite.read_text())
    ops = results["ops"]
    page = open_report(whole_suite)
    rows = page.locator("#table > details")

    def expect_matches(wanted, programs=0):
        count = sum(bool(wanted(op)) for op in ops) + programs
        total = len(ops) + len(results["programs"])
        assert count
        expect(page.locator("#matches")).to_have_text(f"{count:,} of {total:,}")

    expect_matches(lambda op: True, programs=len(results["programs"]))
    assert sum(int(tile.replace(",", "")) for tile in tiles(page)) == len(ops)
    shown = rows.count()
    page.click("#more")
    assert shown < rows.count() < len(ops)

    page.click(".tiles .kernel")
    expect_matches(lambda op: op["status"] == "passed" and op["kernel"] in ("out", "native"))
    page.click(".families [data-family=linalg]")
    page.select_option("[name=kernel]", "fallback")
    expect_matches(lambda op: (op["family"], op["kernel"]) == ("linalg", "fallback"))

    page.click(".tiles .skipped")
    expect_matches(lambda op: op["status"] == "skipped")
    skipped = next(op for op in ops if op["status"] == "skipped")
    page.fill("[name=search]", skipped["op"].upper())
    expect(rows.first.locator(".reason")).to_have_text(skipped["reason"])

    page.click(".tiles .known")
    page.select_option("[name=verdict]", "")
    page.select_option("[name=axis]", "dtype")
    expect_matches(lambda op: op["axes"].get("dtype", {}).keys() & {"failed", "known"})
    expect(rows.first.locator(".cell:is(.failing, .known)[title^=dtype]")).to_be_visible()

    finding = page.locator(".finding:has(.tag.known)").first
    cause = results["causes"][finding.locator(".tag").text_content()]
    expect(finding.locator(".cause")).to_have_text(cause)
    finding.locator("summary").click()
    link = finding.locator("a.op", has_not_text="program:").first
    link.click()
    op = next(op for op in ops if op["op"] == link.text_content())
    expect(rows.first.locator(".detail")).to_contain_text(op["known"][0]["rerun"])

    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    paper = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(paper)
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(paper) != light


def test_coverage_is_of_the_whole_yaml_and_of_each_run(open_report, samples):
    keys = {"families": {"other": 4, "fft": 6}}
    on_kernel, fallback = samples.op("abs"), samples.op("cos", kernel="fallback")
    cpu = samples.run("cpu.json", on_kernel, fallback, shard=[1, 2], **keys)
    meta = samples.run("meta.json", samples.op("abs", failed=["base"]), device="meta", **keys)
    page = open_report(cpu, meta, status=1)
    expect(page.get_by_role("alert")).to_contain_text("shard 2/2 is missing")
    assert tiles(page) == ["0", "1", "0", "1", "0", "8"]
    expect(page.locator("#matches")).to_have_text("3 of 3")

    page.select_option("[name=run]", "cpu, strided, seed 0")
    assert tiles(page) == ["1", "1", "0", "0", "0", "8"]
    expect(page.locator("[data-family=fft]:visible .count")).to_have_text("0 / 6")
    expect(page.locator("#matches")).to_have_text("2 of 3")


def test_the_page_is_worded_by_the_runtime(open_report, samples):
    ops = [samples.op(name, kernel=kind) for name, kind in (("a", "portable"), ("b", "delegated"))]
    page = open_report(samples.run("toy.json", *ops, **samples.TOY_RUNTIME))
    expect(page.locator("h1")).to_have_text("Toy Runtime on torch 2.13.0")
    expect(page.locator(".kinds b")).to_have_text(["delegated", "portable", "none"])
    expect(page.locator(".kinds small").first).to_have_text("The toy ran it.")
    expect(names(page)).to_have_text(["b", "a"])
    assert tiles(page)[:2] == ["1", "1"]


def test_a_link_a_reload_and_back_give_the_same_view(open_report, two_runs):
    page = open_report(*two_runs)

    def view():
        return page.evaluate(
            """() => [
              ...[...document.querySelectorAll("select, input")].map((one) => one.value),
              ...[...document.querySelectorAll("#table > *")].map((one) => one.innerText),
              document.querySelector("header").innerText,
            ]"""
        )

    history = [view()]
    opened = row(page, "div.Tensor@cpu, strided, seed 0")
    for step in (
        lambda: page.select_option("[name=run]", "cpu, strided, seed 0"),
        lambda: page.locator("[name=search]").press_sequentially("div"),
        lambda: page.select_option("[name=verdict]", "known"),
        lambda: opened.locator("summary").click(),
    ):
        address = page.url
        step()
        expect(page).not_to_have_url(address)
        history.append(view())
    link = page.url
    assert link.endswith(
        "#ops?run=cpu%2C+strided%2C+seed+0&search=div&verdict=known"
        "&open=div.Tensor%40cpu%2C+strided%2C+seed+0"
    )
    page.reload()
    assert view() == history[-1]
    expect(opened).to_be_in_viewport()
    for earlier in history[-2::-1]:
        page.go_back()
        assert view() == earlier

    page.goto("about:blank")
    page.goto(link)
    assert view() == history[-1]
    expect(opened.locator(".detail")).to_be_in_viewport()
    page.click("nav >> text=Coverage")
    expect(page).to_have_url(re.compile(r"#coverage\?run=cpu.*&search=div&verdict=known$"))

    page.goto(link.split("#")[0] + "#ops?run=gone&open=zeta@cpu, strided, seed 0")
    expect(page.locator("#matches")).to_have_text("41 of 41")
    expect(page.locator("#table .detail")).to_be_in_viewport()


def test_an_op_is_found_however_it_is_spelled_and_filters_clear(open_report, two_runs):
    page = open_report(two_runs[0])
    divisions = ["div.Tensor", "div.out", "divide", "floor_divide", "mine::div"]
    for spelling, found in {
        "div": divisions,
        "aten::div": divisions,
        " Torch.div(x, y)": divisions,
        "torch.Tensor.div": divisions,
        "at::div": divisions,
        "torch.ops.aten.div.Tensor": ["div.Tensor"],
        "aten::div.out(Tensor self, Tensor other)": ["div.out"],
        "torch.ops.mine.div.default": ["mine::div"],
        "torch.linalg.norm": ["linalg_norm"],
        "torch.nn.functional.relu": ["relu"],
        "F.relu": ["relu"],
        "aten::div layout=neg": ["div.Tensor"],
        "torch.nothing": [],
    }.items():
        page.fill("[name=search]", spelling)
        assert names(page).all_inner_texts() == found, spelling

    page.select_option("[name=kernel]", "native")
    page.click("text=Clear filters")
    expect(page.locator("#matches")).to_have_text("39 of 39")
    expect(page).to_have_url(re.compile("#ops$"))


def test_a_known_failure_is_followed_to_its_cause_by_keyboard(open_report, two_runs):
    page = open_report(two_runs[0])
    controls = page.locator("a:visible, button:visible, input, select, summary:visible")
    for control in controls.element_handles():
        page.keyboard.press("Tab")
        assert control.evaluate("one => one === document.activeElement")
    page.keyboard.press("Enter")  # "Show more", which goes away
    expect(page.locator("#table summary").nth(30)).to_be_focused()

    div = row(page, "div.Tensor")
    summary = div.locator("summary")
    summary.focus()
    place = summary.bounding_box()
    page.keyboard.press("Enter")
    expect(div.locator(".cause")).to_have_text("listed It forgets a stride.")
    expect(summary).to_be_focused()
    assert summary.bounding_box() == place
    assert copied(div) == "srgen test --ops div.Tensor --no-known"
    with_the_flag = "srgen test --ops div.Tensor --case layout=neg --no-known"
    assert copied(div.locator(".fault")) == with_the_flag

    div.locator(".cause a").press("Enter")
    finding = page.locator(".finding[open]")
    expect(finding.locator("summary")).to_be_focused()
    expect(finding).to_be_in_viewport()
    assert copied(finding) == with_the_flag
    page.go_back()
    expect(summary).to_be_focused()
    expect(summary).to_be_in_viewport()


def test_each_figure_of_merged_runs_says_what_it_counts(open_report, two_runs):
    page = open_report(*two_runs)
    expect(page.locator("header")).to_contain_text(
        "each overload once, by its worst result in the 2"
    )
    assert tiles(page)[:3] == ["38", "0", "1"]
    legend = page.locator("#ops .legend")
    expect(legend).to_contain_text(
        "41 of 41 rows. An op has one for each run, and these are of 39 overloads"
    )
    page.click(".tiles:visible .kernel")
    expect(legend).to_contain_text("38 of 41 rows")
    page.uncheck("text=Only each op's worst run")
    expect(legend).to_contain_text(re.compile(r"40 of 41 rows\.[^.]* 39 overloads"))


def test_a_real_crash_program_and_known_failure_can_be_worked_from(
    open_report, harness, srgen, planted, write, tmp_path
):
    source = "def forward(x: Tensor):\n    return x.sin().t() * 2"
    rows = [{"program": "sine", "args": {"x": "randn(n, m)"}, "source": source}]
    selection = ("--ops", "sin.default,floor.default", "--programs", "sine", "--load", planted)
    selection += ("--overrides", write("rows.yaml", json.dumps(rows)))
    old = harness("test", *selection, SRGEN_FAULT="segfault")
    crashed = (tmp_path / "report.json").rename(tmp_path / "crashed.json")
    page = open_report(crashed)
    expect(page.locator(".lead")).to_contain_text("1 overload and 1 program failing.")
    expect(names(page)).to_have_text(["program:sine", "sin", "floor"])
    expect(page.locator(".finding").first).to_contain_text("1 op, 1 program")
    for name in ("sin", "program:sine", "floor"):
        row(page, name).locator("summary").click()
    expect(row(page, "sin").locator(".tag").first).to_have_text("crashed")
    expect(row(page, "sin").locator(".fault").first).to_contain_text("signal 11")
    assert copied(row(page, "program:sine")) == source

    known = old.op("floor")["known"][0]
    command = copied(row(page, "floor").locator(".fault").first)
    assert command == known["rerun"]
    again = srgen(*shlex.split(command)[1:])
    assert (again.status, known["message"] in again.stdout) == (1, True)

    rejection = old.op("floor")["rejections"][0]
    page.locator(".rejections a", has_text=rejection["reason"]).click()
    row(page, "floor").locator("summary").click()
    expect(row(page, "floor").locator(".tallies")).to_contain_text(
        f"{rejection['count']}{rejection['reason']}, as in {rejection['example']}"
    )
    page.click("text=Clear filters")
    page.click("nav >> text=Ops")
    expect(names(page)).to_have_text(["sin", "floor"])
    page.click("nav >> text=Programs")
    expect(names(page)).to_have_text(["program:sine"])
    assert cut_off_on_a_phone(page) == []

    # With no pairs drawn, the mended build passes fewer cases than the broken one.
    new = harness("test", *selection, "--combinations", 0)
    assert new.op("sin")["cases"]["passed"] < old.op("sin")["cases"]["passed"]
    page = open_report(crashed, tmp_path / "report.json", "--compare", status=1)
    expect(page.locator("#uncompared .op")).to_have_text(["floor"])  # its pairs
    expect(page.locator("#fixed .op")).to_have_text(["program:sine", "sin"])
    expect(page.locator("#fixed .cases")).to_have_text(["dtype=float64"] * 2)


@pytest.mark.sweep
def test_drawn_programs_show_their_shrunk_failures(open_report, harness, planted, tmp_path):
    drawing = ("--nodes", 3, "--ops", "sin.default", "--examples", 30, "--load", planted)
    (drawn,) = harness("fuzz", *drawing, SRGEN_FAULT="always").report["programs"]
    failure, failed = drawn["failures"][0], drawn["cases"]["failed"]
    assert failure["alike"] and drawn["steered"]
    page = open_report(tmp_path / "report.json")
    expect(page.locator(".lead")).to_contain_text(
        f"{failed} drawn programs failing. Tested 30 drawn programs"
    )
    expect(page.locator(".tiles, .families")).to_have_count(0)

    finding = page.locator(".finding").first
    expect(finding.locator("summary")).to_contain_text("Results differ in a program of sin")
    finding.locator("summary").click()
    assert copied(finding) == failure["cutout"]["source"]
    finding.locator("a.op").click()
    fault = page.locator(".fault").first
    expect(fault).to_contain_text(f"owner: runtime  and {failure['alike']} more like it")
    fault.get_by_text("As a row and a script").press("Enter")
    assert [copied(block) for block in fault.locator(".copyable").all()] == [
        *(failure["cutout"][key] for key in ("source", "row", "script")),
        failure["rerun"],
    ]
    for known, count in drawn["steered"].items():
        expect(page.locator(".tallies").first).to_contain_text(f"{count}{known}: ")
    assert cut_off_on_a_phone(page) == []


@pytest.mark.filterwarnings("ignore:.*torch.jit.*:DeprecationWarning")
def test_a_model_shows_its_wrong_node_kernels_and_times(open_report, harness, planted, tmp_path):
    torch.jit.script(Small(8, 8)).save(tmp_path / "my model.pt")
    torch.save([(torch.ones(2, 8),)], tmp_path / "inputs.pt")
    model = ("model", "my model.pt", "--inputs", "inputs.pt")
    harness(*model, "--bench", "--repetitions", 3, "--min-time", 0.0001)
    times = (tmp_path / "report.json").rename(tmp_path / "times.json")
    harness(*model, "--load", planted, SRGEN_FAULT="always")
    page = open_report(tmp_path / "report.json", times)

    expect(page.locator(".lead")).to_contain_text("1 program failing.")
    expect(page.locator(".model .tiles > *")).to_have_text(["2out", "0native", "1fallback"])
    expect(page.locator(".model p")).to_contain_text("aten::selu (1)")
    page.get_by_text("Results differ at aten::sin").click()
    page.click(".finding a.op")
    expect(page.locator(".fault .tallies dd")).to_contain_text(
        ["aten::sin", "float32[2, 8]", f"{__file__}:", "torch.sin(x @ self.weight)"]
    )
    expect(page.locator(".wins .key")).to_have_text(
        ["Static Runtime", "interpreter", "frozen interpreter", "too close to call"]
    )
    expect(page.locator("[data-label='frozen interpreter']")).to_contain_text("±")
    expect(page.locator("figure use[style*=frozen_interpreter]")).to_have_count(1)
    assert sorted(page.locator(".shares > code").all_inner_texts()) == [
        "aten::matmul", "aten::selu", "aten::sin",
    ]  # fmt: skip
    assert cut_off_on_a_phone(page) == []


def test_benchmarks_name_the_fastest_the_spread_and_the_extremes(open_report, samples):
    long_name = "_native_batch_norm_legit_no_training_with_a_longer_name.out"
    times = {
        (long_name, "base"): {
            "static_runtime": [80, 100, 120],
            "interpreter": [300],
            "eager": [50],
        },
        ("cos", "base"): {"static_runtime": [80, 100, 120], "interpreter": [300], "eager": [105]},
        ("program:mine", "base"): {"static_runtime": [100], "interpreter": [90]},
        ("sin", "shape=20x20,order.self=1:0,step.self=1:2,dtype=complex128"): 4000,
        ("sin", "shape=5x100"): 250,
        ("sin", "shape=600"): 1200,
    }
    page = open_report(samples.benchmarks("times.json", times))
    assert page.locator(".wins > *").all_text_contents() == [
        "3Static Runtime", "1interpreter", "1eager", "1too close to call",
    ]  # fmt: skip
    expect(page.locator(".every-time .tag")).to_have_text(
        ["eager", "Static Runtime or eager", "interpreter", *["Static Runtime"] * 3]
    )
    expect(page.locator(".every-time [data-label='Static Runtime']").first).to_have_text(
        "100 ns ±10%"
    )
    expect(page.locator(".extremes summary")).to_have_text("sin from 0.5 to 10 ns per element")
    expect(page.locator(".extremes tr:has(td)")).to_contain_text(
        ["best shape=5x100", "worst shape=20x20"]
    )
    plot = page.locator("figure svg").first
    assert long_name in "".join(plot.locator("text").all_text_contents())
    expect(plot).to_contain_text("program:mine")
    assert cut_off_on_a_phone(page) == []


def test_a_comparison_shows_what_broke_and_what_was_fixed(open_report, samples):
    fault = {"failed": ["dtype=bool"], "passed": 4}
    cos = samples.op("cos", failed=["dtype=bool", "dtype=int8,shape=odd"])
    page = open_report(
        samples.run("old.json", samples.op("abs", passed_cases="dtype=bool"), cos, torch="2.12.0"),
        samples.run(
            "new.json", samples.op("abs", **fault), samples.op("cos", passed_cases="dtype=bool")
        ),
        samples.benchmarks("old-times.json", {("abs", "base"): 100}, torch="2.12.0"),
        samples.benchmarks("new-times.json", {("abs", "base"): 300}),
        "--compare",
        status=1,
    )
    expect(page.locator("#broke .op")).to_have_text(["abs"])
    expect(page.locator("#broke .command")).to_have_text("srgen test --ops abs --case dtype=bool")
    expect(page.locator("#fixed .op")).to_have_text(["cos"])
    expect(page.locator("#fixed .cases")).to_have_text("dtype=bool")
    expect(page.locator("#dropped .cases")).to_have_text("dtype=int8,shape=odd")
    expect(page.locator("#shifted")).to_contain_text("slower 100 ns → 300 ns")


def test_real_benchmarks_are_plotted(open_report, harness, tmp_path):
    quick = ("--repetitions", 3, "--min-time", 0.0001)
    harness("bench", "--ops", "sin.default", "--sizes", "8,16,32,64,128,large", *quick)
    page = open_report(tmp_path / "report.json")
    titles = ["shape=large", "median over many sizes", "sin"]
    expect(page.locator("figcaption code")).to_have_text(titles)
    expect(page.locator("figure svg").last).to_contain_text("ns per element")
    expect(page.locator("figure svg").last.locator("use[style*=static_runtime]")).to_have_count(5)
    expect(page.locator(".every-time tr:has(td)")).to_have_count(6)
    expect(page.locator(".extremes td:first-child")).to_have_text(["best"] * 3 + ["worst"] * 3)


def test_names_and_messages_stay_text(open_report, samples):
    failure = dict.fromkeys(("case", "kind", "message", "rerun"), HOSTILE) | {"inputs": ["\ud800"]}
    op = samples.op(
        HOSTILE,
        status="failed",
        failures=[failure],
        axes={HOSTILE: {"failed": 1}},
        **dict.fromkeys(("kernel", "family", "signature", "rerun"), HOSTILE),
    ) | {"known": [failure | {"divergence": HOSTILE, "case": "a"}]}
    skipped = samples.op("abs", status="skipped", reason=HOSTILE)
    keys = {"device": HOSTILE, "causes": {HOSTILE: HOSTILE}}
    in_a_plot = "<img src=x>$\\frac$"
    page = open_report(
        samples.run("old.json", samples.op(HOSTILE, passed_cases="a"), **keys),
        samples.run("new.json", op, skipped, torch=HOSTILE, shard=[1, 2], **keys),
        samples.benchmarks("times.json", {(in_a_plot, in_a_plot): 10}, torch=HOSTILE),
        "--compare",
        status=1,
    )
    page.click("#broke .op")
    for place in ("h1", ".finding:has(.known) .cause", ".reason, .detail > code:first-child"):
        expect(page.locator(place).first).to_contain_text(HOSTILE)
    page.fill("[name=search]", "abs")
    expect(page.locator(".reason")).to_have_text(HOSTILE)
    expect(page.locator("figure svg")).to_contain_text(in_a_plot)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)


def test_back_returns_to_the_rows_place_and_folds_are_in_the_address(open_report, samples):
    def known(name, cause):
        op = samples.op(name, known=["base"])
        return op | {"known": [op["known"][0] | {"divergence": cause}]}

    ops = [known(f"op{i}", f"cause{i // 2}") for i in range(100)]
    page = open_report(samples.run("cpu.json", *ops, known("div.Tensor", "rare")))
    link = page.url.split("#")[0] + "#ops?search=div&open=div.Tensor"
    page.goto("about:blank")
    page.goto(link)
    div, rest = row(page, "div.Tensor"), page.locator("#findings .rest")
    place = div.bounding_box()
    div.locator(".cause a").click()
    expect(rest.locator(".finding[open] .example")).to_be_in_viewport()
    page.go_back()
    expect(rest).not_to_have_attribute("open", "")
    expect(div).to_be_in_viewport()
    assert div.bounding_box() == place

    rest.locator("> summary").click()
    expect(page).to_have_url(re.compile("open=rest"))
    page.go_back()
    expect(rest).not_to_have_attribute("open", "")
    page.go_forward()
    expect(rest).to_have_attribute("open", "")


def test_two_models_of_one_name_both_show(open_report, samples):
    def model(folder, message):
        entry = samples.op("", ["base"], program="model.pt", rerun="srgen model model.pt")
        entry["failures"][0] |= {"kind": "error", "message": message}
        return samples.run(f"{folder}.json", programs=[entry])

    first = model("a", "it throws")
    page = open_report(first, model("b", "it refuses"), first)
    expect(names(page)).to_have_text(["program:model.pt", "program:model.pt (2)"])
    assert sorted(page.locator(".finding .cause").all_inner_texts()) == ["it refuses", "it throws"]


def test_a_new_op_that_fails_leads_the_changes(open_report, samples):
    times = [
        samples.benchmarks(
            f"{ns}.json",
            {("abs", "base"): {"static_runtime": [ns], "interpreter": [9], "eager": [9]}},
            torch,
        )
        for ns, torch in ((100, "2.12.0"), (300, "2.13.0"))
    ]
    for path in times:  # as on a busy machine
        path.write_text(path.read_text().replace('"label"', '"waiting_share": 0.5, "label"'))
    old = samples.run("old.json", samples.op("abs"), torch="2.12.0")
    new = samples.run("new.json", samples.op("abs"), samples.op("cos", failed=["base"]))
    page = open_report(old, new, *times, "--compare", status=1)
    expect(page.locator(".lead")).to_contain_text("Worse than the baseline: 1 op.")
    first = page.locator(".change").first
    expect(first.locator(".tag.failing")).to_have_text("1 op")
    expect(first.get_by_role("link", name="cos")).to_be_visible()
    expect(page.locator("#shifted")).to_contain_text("100 ns → 300 ns of processor time")

    first.locator("summary").click()
    expect(page).to_have_url(re.compile("shut=change"))
    page.reload()
    expect(first).not_to_have_attribute("open", "")


def test_the_search_finds_the_reasons_and_causes_that_are_printed(open_report, samples):
    ops = [
        samples.op("abs", known=["base"]),
        samples.op("cos", rejections=[{"reason": "not implemented for DTYPE", "count": 1}]),
        samples.op("exp", failed=["dtype.other=int8"]),
    ]
    page = open_report(samples.run("cpu.json", *ops, causes={"listed": "It forgets a stride."}))
    for words, name in {
        "It forgets a stride.": "abs",
        "not implemented for DTYPE": "cos",
        "Results differ with mixed dtypes": "exp",
    }.items():
        expect(page.get_by_text(words).first).to_be_visible()
        page.fill("[name=search]", words)
        expect(names(page)).to_have_text([name])


def test_a_finding_of_drawn_programs_leads_to_its_own_draw(open_report, samples):
    drawn = samples.op("", [f"draw={i}" for i in range(5)], program="drawn", steered={})
    for failure, op in zip(drawn["failures"], ("abs", "cos", "exp", "log", "neg"), strict=True):
        failure["cutout"] = {"source": f"return torch.{op}(x)" + "\n" * 60}
    page = open_report(samples.run("drawn.json", programs=[drawn]))
    page.get_by_text("Results differ in a program of log").click()
    page.get_by_role("link", name="program:drawn draw=3").click()
    expect(page.locator("[data-case='draw=3'] b")).to_be_in_viewport()
    expect(page.locator("[data-case='draw=0']")).not_to_be_in_viewport()


@pytest.mark.sweep
def test_ops_are_shown_by_runtime_and_device(open_report, samples):
    lacking = samples.op("cos", status="skipped", passed=0, missing="cos", reason="no kernel")
    passing = [samples.op(name) for name in ("abs", "cos", "exp")]
    page = open_report(
        samples.run("cpu.json", *passing),
        samples.run("seed.json", samples.op("abs", failed=["base"]), seed=1),
        samples.run(
            "toy.json", passing[0], lacking, passing[2], device="xpu", **samples.TOY_RUNTIME
        ),
    )
    expect(page.locator("[data-target]")).to_have_text(
        [
            re.compile(r"Static Runtime, cpu\s*2 passing\s*1 wrong"),
            re.compile(r"Toy Runtime, xpu\s*2 passing\s*1 declined"),
        ]
    )
    cells = page.locator("#target-table .target-row > *")
    differing = ["abs", "wrong", "passing", "cos", "passing", "declined"]
    expect(cells).to_have_text([*differing, "exp", "passing", "passing"])
    page.check("text=Only the ops that differ")
    expect(cells).to_have_text(differing)
    page.get_by_role("link", name="declined").click()
    expect(page.locator("#table .detail")).to_contain_text("no kernel")
    assert cut_off_on_a_phone(page) == []
