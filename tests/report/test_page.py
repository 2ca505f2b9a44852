"""The page, in headless Chromium."""

import json

from playwright.sync_api import expect

HOSTILE = '</script></pre></svg><img src=x onerror="console.log(1)"><!--<script>$\\frac$ &amp;'


def tiles(page):
    return page.locator(".tiles:visible b").all_inner_texts()


def test_the_whole_suite_can_be_searched_and_filtered(open_report, whole_suite):
    results = json.loads(whole_suite.read_text())
    ops = results["ops"]
    page = open_report(whole_suite)
    rows = page.locator("#table > details")

    def expect_matches(wanted):
        count = sum(bool(wanted(op)) for op in ops)
        assert count
        expect(page.locator("#matches")).to_have_text(f"{count:,} of {len(ops):,}")

    expect_matches(lambda op: True)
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
    link = finding.locator("a.op").first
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
    page = open_report(cpu, meta)
    expect(page.get_by_role("alert")).to_contain_text("shard 2/2 is missing")
    assert tiles(page) == ["0", "1", "0", "1", "0", "8"]
    expect(page.locator("#matches")).to_have_text("3 of 3")

    page.select_option("[name=run]", "cpu, strided, seed 0")
    assert tiles(page) == ["1", "1", "0", "0", "0", "8"]
    expect(page.locator("[data-family=fft]:visible .count")).to_have_text("0 / 6")
    expect(page.locator("#matches")).to_have_text("2 of 3")


def test_a_comparison_shows_what_broke_and_what_was_fixed(open_report, samples):
    fault = {"failed": ["dtype=bool"], "passed": 4}
    page = open_report(
        samples.run("old.json", samples.op("abs"), samples.op("cos", **fault), torch="2.12.0"),
        samples.run("new.json", samples.op("abs", **fault), samples.op("cos")),
        samples.benchmarks("old-times.json", {("abs", "base"): 100}, torch="2.12.0"),
        samples.benchmarks("new-times.json", {("abs", "base"): 300}),
        "--compare",
    )
    expect(page.locator("#broke .op")).to_have_text(["abs"])
    expect(page.locator("#broke .command")).to_have_text("srgen test --ops abs --case dtype=bool")
    expect(page.locator("#fixed .op")).to_have_text(["cos"])
    expect(page.locator("#shifted")).to_contain_text("slower 100 ns → 300 ns")


def test_real_benchmarks_are_plotted(open_report, harness, tmp_path):
    quick = ("--repetitions", 3, "--min-time", 0.0001)
    harness("bench", "--ops", "sin.default", "--sizes", "8,16,32,64,128,large", *quick)
    page = open_report(tmp_path / "report.json")
    titles = ["shape=large", "median over many sizes", "sin"]
    expect(page.locator("figcaption code")).to_have_text(titles)
    expect(page.locator("figure svg").last).to_contain_text("ns per element")
    expect(page.locator("figure svg").last.locator("use[style*=static_runtime]")).to_have_count(5)


def test_names_and_messages_stay_text(open_report, samples):
    failure = dict.fromkeys(("case", "kind", "message", "rerun"), HOSTILE) | {"inputs": ["\ud800"]}
    op = samples.op(
        HOSTILE,
        status="failed",
        failures=[failure],
        axes={HOSTILE: {"failed": 1}},
        **dict.fromkeys(("kernel", "family", "signature", "rerun"), HOSTILE),
    ) | {"known": [failure | {"divergence": HOSTILE}]}
    skipped = samples.op("abs", status="skipped", reason=HOSTILE)
    keys = {"device": HOSTILE, "causes": {HOSTILE: HOSTILE}}
    in_a_plot = "<img src=x>$\\frac$"
    page = open_report(
        samples.run("old.json", samples.op(HOSTILE), **keys),
        samples.run("new.json", op, skipped, torch=HOSTILE, shard=[1, 2], **keys),
        samples.benchmarks("times.json", {(in_a_plot, in_a_plot): 10}, torch=HOSTILE),
        "--compare",
    )
    page.click("#broke .op")
    for place in ("h1", ".finding:has(.known) .cause", ".reason, .detail > code:first-child"):
        expect(page.locator(place).first).to_contain_text(HOSTILE)
    page.fill("[name=search]", "abs")
    expect(page.locator(".reason")).to_have_text(HOSTILE)
    expect(page.locator("figure svg")).to_contain_text(in_a_plot)
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
