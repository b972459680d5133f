"""Runs one build of one bench under Icarus, through cocotb-test."""

import logging
import os
import pickle
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch
from xml.etree import ElementTree

import find_libpython
from cocotb_test.simulator import Icarus

from blackjack_tb import tools
from blackjack_tb.cache import BUILD, scratch
from blackjack_tb.coverage.points import Point
from blackjack_tb.coverage.probes import add_probes
from blackjack_tb.design import elaborate, verilog_of
from blackjack_tb.job import CLOCK_NS, ENVIRONMENT_VARIABLE, JOB_FILE, Job, Outcome
from blackjack_tb.plan import Build
from blackjack_tb.simulation import VCD_FILE, Simulation, strip_initialisers

REPORTS = BUILD / "sim"
LOGS = REPORTS / "logs"
RESULTS_FILE = "results.xml"
VCD_BYTES = 3_000_000
CLOCKS_BEFORE_FAILURE = 2000
CLOCKS_AFTER_FAILURE = 10


@dataclass(frozen=True)
class Launch:
    bench: str
    label: str
    build: Build
    seed: int
    vcd: Path  # where its waves go, if it fails or `always_dump` is set
    always_dump: bool = False
    verilog: Path | None = None  # a file to test as it is, in place of an instrumented export
    tests: str | None = None  # the module of tests, if it isn't the bench's own


@dataclass(frozen=True)
class Case:
    """One cocotb test on one build."""

    build: str
    name: str
    seconds: float = 0
    failure: str | None = None


@dataclass
class Report:
    cases: list[Case]
    branches: list[Point] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    failed_at: int | None = None  # ns


def check_tools() -> None:
    tools.find("iverilog")
    if not find_libpython.find_libpython():
        raise tools.ToolError(
            "cocotb needs Python's shared library, and this Python has none; "
            "on Debian or Ubuntu run: sudo apt-get install libpython3-dev"
        )


def launch(what: Launch) -> Report:
    verilog, branches = _verilog(what)
    simulation = Simulation.of(what.bench, verilog)
    job = Job(
        what.bench,
        what.label,
        what.build.design,
        what.seed,
        simulation.inputs,
        simulation.outputs,
        branches,
    )
    LOGS.mkdir(parents=True, exist_ok=True)
    log = LOGS / f"{what.bench}-{what.label}.log"

    with scratch() as work:
        dump = ["+vcd_from=0", f"+vcd_bytes={VCD_BYTES}"] if what.always_dump else []
        cases = run_tests(simulation, job, work, log, plus_args=dump, tests=what.tests)
        report = Report(cases, branches, Outcome.load_all(work))

        if any(case.failure for case in report.cases):
            # Dumping every run would be slow and huge. A run repeats exactly, so run it again.
            times = (o.failed_at for o in report.outcomes if o.failed_at is not None)
            report.failed_at = next(times, 0)
            start = max(report.failed_at - CLOCKS_BEFORE_FAILURE * CLOCK_NS, 0)
            length = report.failed_at + CLOCKS_AFTER_FAILURE * CLOCK_NS - start
            dump = [f"+vcd_from={start}", f"+vcd_for={length}"]
            run_tests(simulation, job, work, work / "again.log", plus_args=dump, tests=what.tests)
        if (work / VCD_FILE).exists():
            shutil.move(work / VCD_FILE, what.vcd)
    return report


def _verilog(what: Launch) -> tuple[str, list[Point]]:
    if what.verilog:
        return what.verilog.read_text(), []
    netlist = elaborate(what.bench, what.build.design)
    if not what.build.initialised:
        return strip_initialisers(verilog_of(netlist)), []
    # A table's parts have benches of their own, which can reach what a whole game can't.
    branches = add_probes(netlist, submodules=what.bench not in ("table", "baccarat"))
    return verilog_of(netlist), [Point("branch", b.file, f"{b.line} {b.arm}") for b in branches]


def run_tests(
    simulation: Simulation,
    job: Job,
    work: Path,
    log: Path,
    *,
    plus_args: Sequence[str] = (),
    tests: str | None = None,
    environment: Mapping[str, str] = {},
) -> list[Case]:
    """Run a module of cocotb tests, the bench's own by default, in the folder `work`.

    The simulation is compiled if the cache lacks it. Each test leaves its `Outcome` in `work`.
    """
    compiled = simulation.compile()
    (work / RESULTS_FILE).unlink(missing_ok=True)
    (work / JOB_FILE).write_bytes(pickle.dumps(job))
    # cocotb-test lets the environment override its arguments, and a user's may hold cocotb's own.
    variables = {name: value for name, value in os.environ.items() if "COCOTB" not in name} | {
        "PATH": tools.search_path(),
        ENVIRONMENT_VARIABLE: str(work / JOB_FILE),
        "COCOTB_RESULTS_FILE": str(work / RESULTS_FILE),
        "COCOTB_REWRITE_ASSERTION_FILES": f"{job.bench}.py",
        "COCOTB_ANSI_OUTPUT": "0",
        **environment,
    }
    logger = logging.getLogger("cocotb")
    handler = logging.FileHandler(log, "w", encoding="utf-8")
    logger.handlers, logger.propagate = [handler], False
    # It exits when a test fails. The results file says more.
    with patch.dict(os.environ, variables, clear=True), suppress(SystemExit):
        Icarus(
            toplevel=simulation.top,
            module=tests or f"blackjack_tb.benches.{job.bench}",
            verilog_sources=[str(compiled / file) for file in simulation.sources],
            sim_build=str(compiled),
            work_dir=str(work),
            sim_args=["-n"],  # never open vvp's prompt
            plus_args=list(plus_args),
            seed=job.seed,
            waves=False,
        ).run()
    handler.close()
    return _read_cases(job.build, work, log)


def _read_cases(build: str, work: Path, log: Path) -> list[Case]:
    cases = []
    if (work / RESULTS_FILE).exists():
        for case in ElementTree.parse(work / RESULTS_FILE).iter("testcase"):
            problem = next((e for e in case if e.tag in ("failure", "error", "skipped")), None)
            failure = None
            if problem is not None:
                failure = problem.get("message") or f"{problem.get('type', problem.tag)}; see {log}"
            cases.append(Case(build, case.get("name", ""), float(case.get("time", 0)), failure))
    return cases or [Case(build, "simulation", failure=f"no test ran; see {log}")]
