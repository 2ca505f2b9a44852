"""Results as JUnit XML: one test case for each overload."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from srgen.harness.results import OpResult, Results, Status
from srgen.report.rerun import Rerun

_TAGS = {
    Status.FAILED: "failure",
    Status.CRASHED: "error",
    Status.TIMEOUT: "error",
    Status.INVALID: "error",
    Status.SKIPPED: "skipped",
}
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def results_junit(results: Results, rerun: Rerun) -> str:
    tags = [_TAGS.get(op.status) for op in results.ops]
    root = Element("testsuites")
    suite = SubElement(
        root,
        "testsuite",
        name=f"srgen on torch {results.torch}, {results.device}",
        tests=str(len(tags)),
        failures=str(tags.count("failure")),
        errors=str(tags.count("error")),
        skipped=str(tags.count("skipped")),
        time=f"{sum(op.seconds for op in results.ops):.3f}",
    )
    for op, tag in zip(results.ops, tags, strict=True):
        family = op.op.partition(".")[0]
        test = SubElement(suite, "testcase", classname=family, name=op.op, time=f"{op.seconds:.3f}")
        if tag:
            message = op.reason or f"{op.counts['failed']} of {op.counts.total()} cases failed"
            SubElement(test, tag, message=message, type=op.status).text = _details(op, rerun)
    indent(root)
    return _NOT_XML.sub("\ufffd", tostring(root, encoding="unicode", xml_declaration=True)) + "\n"


def _details(op: OpResult, rerun: Rerun) -> str:
    return "\n".join(
        f"{case.case}: {case.message}\n{case.inputs}{rerun.command(op.op, case)}\n"
        for case in op.with_outcome("failed")
    )
