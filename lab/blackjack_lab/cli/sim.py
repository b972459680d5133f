"""`blackjack sim`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from blackjack_lab.cli import options
from blackjack_models.errors import look_up


def sim(
    benches: Annotated[
        list[str] | None, Argument(metavar="[BENCH]...", help="All of them by default.")
    ] = None,
    seed: options.Seed = "1",
    simulator: Annotated[
        str, Option("--sim", metavar="icarus|verilator", help="The simulator.")
    ] = "icarus",
    verilog: Annotated[
        Path | None,
        Option(metavar="DIR", help="Test the default design's files in DIR, without coverage."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Run the benches, report coverage and write waves."""
    from blackjack_lab.cli import sim_report
    from blackjack_tb.coverage.page import coverage_page
    from blackjack_tb.design import MODULES, Design
    from blackjack_tb.job import SIMULATORS
    from blackjack_tb.junit import junit_xml
    from blackjack_tb.launch import REPORTS
    from blackjack_tb.regression import BENCHES, run_benches
    from blackjack_tb.toolchain.whole_file import write_whole

    number = options.parse_seed(seed)
    simulator = look_up("simulator", simulator.lower(), {name: name for name in SIMULATORS})
    exported = (verilog, Design()) if verilog else None
    for bench in benches or ():
        look_up("bench", bench, MODULES)
    junit, coverage = REPORTS / "junit.xml", REPORTS / "coverage.html"
    for report in (junit, coverage):
        report.unlink(missing_ok=True)  # or a run that stops would leave an earlier pass
    with sim_report.progress_bar() as progress:
        results = run_benches(
            benches or BENCHES, number, exported=exported, simulator=simulator, progress=progress
        )

    reports = {junit: junit_xml(results)}
    if not verilog:
        reports[coverage] = coverage_page(results)
    for path, text in reports.items():
        write_whole(path, text)

    if as_json:
        print(json.dumps(sim_report.as_json(results)))
    sim_report.show(results, list(reports), to_stderr=as_json)
    raise typer.Exit(0 if all(result.passed for result in results) else 1)
