"""A regression run as JUnit XML: one suite a corpus, one test a deal."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from solvitaire.formats.text import one_line
from solvitaire.regression.suite import Case, Suite


def as_junit(suite: Suite) -> str:
    every_case = [case for cases in suite.cases.values() for case in cases]
    root = Element("testsuites", _totals(every_case), name="solvitaire regress")
    for corpus, cases in suite.cases.items():
        name = _legal(corpus.name)
        parent = SubElement(root, "testsuite", _totals(cases), name=name)
        for case in cases:
            test = SubElement(parent, "testcase", classname=name, name=_legal(case.name))
            test.set("time", f"{case.seconds:.6f}")
            if case.faults:
                text = _legal("; ".join(fault.text for fault in case.faults))
                SubElement(test, _tag(case), type=case.faults[0].kind, message=text).text = text
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'


def _tag(case: Case) -> str:
    return "error" if case.erred else "failure"


def _totals(cases: list[Case]) -> dict[str, str]:
    tags = [_tag(case) for case in cases if case.faults]
    return {
        "tests": str(len(cases)),
        "failures": str(tags.count("failure")),
        "errors": str(tags.count("error")),
        "time": f"{sum(case.seconds for case in cases):.3f}",
    }


def _legal(text: str) -> str:
    """XML has no way to write these two characters, or the control characters."""
    return re.sub("[\ufffe\uffff]", " ", one_line(text))
