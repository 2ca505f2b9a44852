"""Results as JUnit XML: one test case for each overload and program."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from srgen.harness.results import OpResult, Results, Status
from srgen.plan.plans import PROGRAM_MARK
from srgen.printable import printable
from srgen.report.changes import lines_of
from srgen.report.rerun import Rerun

_TAGS = {
    Status.FAILED: "failure",
    Status.CRASHED: "error",
    Status.TIMEOUT: "error",
    Status.INVALID: "error",
    Status.SKIPPED: "skipped",
}


def results_junit(results: Results, rerun: Rerun) -> str:
    root = Element("testsuites")
    title = f"srgen on torch {results.torch}, {results.runtime.prefix}{results.device}"
    suite = SubElement(root, "testsuite", name=title)
    worse: dict[str, list[str]] = {}
    for change in results.regressions:
        worse.setdefault(change.op, []).extend(lines_of(change))
    absent = sorted(worse.keys() - {op.op for op in results.subjects})
    for op in (*results.subjects, *(OpResult(name, Status.SKIPPED) for name in absent)):
        family = "programs" if op.is_program else op.op.partition(".")[0]
        name = op.op.removeprefix(PROGRAM_MARK) if op.is_program else op.op
        test = SubElement(suite, "testcase", classname=family, name=name, time=f"{op.seconds:.3f}")
        is_accepted = results.baseline_torch is not None and not op.status.is_fine
        if lines := worse.get(op.op):
            SubElement(test, "failure", message=lines[0], type="worse").text = "\n".join(lines)
        elif (op.status.is_fine or is_accepted) and op.unmet:
            SubElement(test, "failure", message=op.unmet, type="unmet")
        elif is_accepted:
            SubElement(test, "skipped", message="it fails as in the baseline", type="accepted")
        elif tag := _TAGS.get(op.status):
            message = op.reason or f"{op.counts['failed']} of {op.counts.total()} cases failed"
            SubElement(test, tag, message=message, type=op.status).text = _details(op, rerun)
    if results.problem:  # a CI system goes by the test cases alone
        test = SubElement(suite, "testcase", classname="srgen", name="the whole run", time="0")
        kind = "partial" if results.partial else "checker" if results.complaint else "empty"
        SubElement(test, "error", message=results.problem, type=kind)
    suite.set("tests", str(len(suite)))
    for count, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(count, str(len(suite.findall(f"testcase/{tag}"))))
    suite.set("time", f"{sum(op.seconds for op in results.subjects):.3f}")
    indent(root)
    return printable(tostring(root, encoding="unicode", xml_declaration=True)) + "\n"


def _details(op: OpResult, rerun: Rerun) -> str:
    return "\n".join(
        f"{case.case}: {case.message}\n{case.inputs}"
        + "".join(f"{line}\n" for line in (*case.stack, rerun.command(op.op, case)))
        for case in op.with_outcome("failed")
    )
