import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

# Only a wrong page waits this long. Playwright's own 5 and 30 s are too few on a busy machine.
PATIENCE_MS = 120_000
expect.set_options(timeout=PATIENCE_MS)


class Samples:
    """Writes small result files, with only the keys that format 1 has always had."""

    def __init__(self, write):
        self.TOY_RUNTIME = {
            "runtime": "toy",
            "runtime_title": "Toy Runtime",
            "kernel_kinds": [
                {"name": "delegated", "meaning": "The toy ran it.", "is_own": True},
                {"name": "portable", "meaning": "Eager ran it.", "is_own": False},
            ],
        }
        self._write = write

    def op(self, name, failed=(), known=(), passed=5, kind="values", **keys):
        def failure(case):
            rerun = f"srgen test --ops {name} --case {case}"
            return {"case": case, "kind": kind, "message": "they differ", "rerun": rerun}

        return {
            "op": name,
            "status": "failed" if failed else "known" if known else "passed",
            "kernel": "out",
            "reason": None,
            "cases": {"passed": passed, "failed": len(failed), "known": len(known), "rejected": 0},
            "failures": [failure(case) for case in failed],
            "known": [failure(case) | {"divergence": "listed"} for case in known],
        } | keys

    def run(self, name, *ops, **keys):
        document = {"format": 1, "torch": "2.13.0", "device": "cpu", "seed": 0, "ops": ops}
        return self._write(name, json.dumps(document | keys))

    def benchmarks(self, name, times, torch="2.13.0", **context):
        """`times` has the runtime's ns by op and case, or each executor's samples."""

        def samples_of(time):
            if isinstance(time, dict):
                return time
            return {"static_runtime": [time], "interpreter": [time * 2], "eager": [time * 1.5]}

        entries = [
            {
                "run_name": f"{op}/{case}/{executor}/manual_time",
                "run_type": "iteration",
                "family_index": index,
                "real_time": sample,
                "time_unit": "ns",
                "label": "out",
                "elements": 100.0 * (index + 1),
                "control_ns": 1.0,
            }
            for index, ((op, case), time) in enumerate(times.items())
            for executor, samples in samples_of(time).items()
            for sample in samples
        ]
        context |= {"srgen_torch": torch, "srgen_device": "cpu", "srgen_threads": "1"}
        return self._write(name, json.dumps({"context": context, "benchmarks": entries}))


@pytest.fixture
def samples(write):
    return Samples(write)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "these tests need Chromium on the PATH; `make test` installs it"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium, chromium_sandbox=os.geteuid() != 0, args=["--disable-quic"]
        )


@pytest.fixture
def open_report(browser, srgen, tmp_path):
    """Draws result files and opens the page, which may log no error and fetch nothing."""
    html = tmp_path / "report.html"
    context = browser.new_context(offline=True, permissions=["clipboard-read", "clipboard-write"])
    context.set_default_timeout(PATIENCE_MS)
    page = context.new_page()
    noise = []
    page.on("console", lambda message: noise.append(message.text))
    page.on("pageerror", lambda error: noise.append(error.message))
    page.on("request", lambda one: one.url.split("#")[0] == html.as_uri() or noise.append(one.url))

    def open_page(*arguments, status=0):
        done = srgen("report", *arguments, "--html", html)
        assert done.status == status, done.stderr
        assert done.stdout.endswith(f"Report: {html}\n")
        page.goto(html.as_uri())
        return page

    yield open_page
    context.close()
    assert noise == []
