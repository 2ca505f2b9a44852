"""small_runtime.cpp is all that there is of this runtime."""


def test_a_runtime_in_one_file_is_run_judged_and_reported(harness, small_runtime, srgen, tmp_path):
    options = ("--runtime", "small", "--load", small_runtime)
    done = harness("test", "--ops", "neg.default,sin.default", *options)
    assert (done.status, done.report["runtime"]) == (1, "small")
    assert [kind["name"] for kind in done.report["kernel_kinds"]] == ["tiled", "borrowed"]
    assert [done.op(op)["kernel"] for op in ("neg", "sin")] == ["tiled", "borrowed"]
    assert (done.failures("neg")["shape=large"], "base" in done.failures("neg")) == (
        "values",
        False,
    )
    failure = done.op("neg")["failures"][0]
    assert failure["message"].startswith("its one mode, run 2")
    assert "--runtime small" in failure["rerun"]
    # Static Runtime has known faults in `sin`, and axes of its own.
    assert (done.op("sin")["status"], "graph" in done.op("sin")["axes"]) == ("passed", False)

    srgen("report", tmp_path / "report.json", "--html", "page.html")
    assert "a kernel that works in tiles" in (tmp_path / "page.html").read_text()


def test_a_known_entry_holds_for_one_runtime(harness, small_runtime, write):
    def status_with(runtime):
        scope = f"ops: neg.default, cases: shape=large, kinds: values, runtime: {runtime}"
        known = write("known.yaml", f"- {{id: a, cause: b, {scope}}}")
        options = ("--runtime", "small", "--load", small_runtime, "--known", known)
        return harness("test", "--ops", "neg.default", "--case", "shape=large", *options).status

    assert (status_with("small"), status_with("static")) == (0, 1)


def test_an_unknown_runtime_is_refused(harness):
    done = harness("test", "--ops", "neg.default", "--runtime", "smal")
    assert (done.status, "unknown runtime 'smal'" in done.stderr) == (2, True)
