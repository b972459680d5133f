"""JUnit XML: a suite for each bench, with its coverage as one more test."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from blackjack_tb.regression import BenchResult


def junit_xml(results: Sequence[BenchResult]) -> str:
    root = Element("testsuites", name="blackjack sim")
    for result in results:
        cases = [
            (case.build, case.name, case.seconds, case.failure and result.explain(case))
            for case in result.cases
        ]
        if result.coverage.declared:
            cases.append(("all", "coverage", 0, "\n".join(map(str, result.coverage.holes()))))

        failures = sum(bool(failure) for *_, failure in cases)
        counts = {"tests": str(len(cases)), "failures": str(failures)}
        suite = SubElement(root, "testsuite", counts, name=result.name)
        for build, name, seconds, failure in cases:
            where = f"{result.name}.{build}"
            case = SubElement(suite, "testcase", classname=where, name=name, time=f"{seconds:.3f}")
            if failure:
                SubElement(case, "failure", message=failure.splitlines()[0]).text = failure
    indent(root)
    return tostring(root, encoding="unicode") + "\n"
