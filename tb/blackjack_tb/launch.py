"""Runs one build of one bench under Icarus or Verilator, through cocotb-test."""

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
from xml.etree.ElementTree import ParseError

import find_libpython
from cocotb_test.simulator import Icarus, Simulator

from blackjack_tb import verilator
from blackjack_tb.coverage.points import Coverage, Point
from blackjack_tb.coverage.probes import add_probes
from blackjack_tb.coverage.toggles import read_toggles, toggles_of
from blackjack_tb.design import elaborate, verilog_of
from blackjack_tb.job import (
    CLOCK_NS,
    ENVIRONMENT_VARIABLE,
    ICARUS,
    JOB_FILE,
    VERILATOR,
    Job,
    Outcome,
)
from blackjack_tb.plan import Build
from blackjack_tb.simulation import VCD_FILE, Simulation, strip_initialisers
from blackjack_tb.toolchain import disk, programs, tools
from blackjack_tb.toolchain.cache import BUILD, scratch
from blackjack_tb.toolchain.errors import ToolError

REPORTS = BUILD / "sim"
LOGS = REPORTS / "logs"
RESULTS_FILE = "results.xml"
VCD_BYTES = 3_000_000
VCD_CLOCKS = 5000  # under Verilator, which has no limit in bytes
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
    simulator: str = ICARUS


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
    toggles: Coverage = field(default_factory=Coverage)  # only Verilator counts them


class _Compiled(Icarus):  # type: ignore[misc]
    """Runs what is in the cache. cocotb-test would go by dates, and might compile it again."""

    def build_command(self) -> list[list[str]]:
        return [self.run_command()]


class _Log(logging.FileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        """A failed write is tried again on closing, and raises then."""


class _Verilated(Simulator):  # type: ignore[misc]
    """Runs a simulation that verilator.py has compiled."""

    def build_command(self) -> list[list[str]]:
        self.env["COCOTB_TRUST_INERTIAL_WRITES"] = "1"  # as cocotb's own runner has it
        return [[str(Path(self.sim_dir, verilator.PROGRAM)), *self.plus_args]]


def check_tools(simulator: str = ICARUS) -> None:
    if simulator == VERILATOR:
        verilator.runtime()  # now, or every worker would compile it
    else:
        programs.find("iverilog")
    if not find_libpython.find_libpython():
        raise ToolError(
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
        what.simulator,
    )
    LOGS.mkdir(parents=True, exist_ok=True)
    log = LOGS / f"{what.bench}-{what.label}.log"

    verilated = what.simulator == VERILATOR
    # Verilator has no X, so what has no initial value starts at random. Its seeds start at 1.
    scramble = ["+verilator+rand+reset+2", f"+verilator+seed+{what.seed % (2**31 - 1) + 1}"]
    power_up = scramble if verilated and not what.build.initialised else []

    with scratch() as work:

        def run(log: Path, *dump: str, start: Sequence[str] = power_up) -> list[Case]:
            plus_args = [*start, *dump]
            return run_tests(simulation, job, work, log, plus_args=plus_args, tests=what.tests)

        dump_now = what.always_dump and not verilated
        cases = run(log, "+vcd_from=0", f"+vcd_bytes={VCD_BYTES}") if dump_now else run(log)
        report = Report(cases, branches, Outcome.load_all(work))
        if verilated:
            report.toggles.declare(toggles_of({"clock": 1} | job.inputs | job.outputs))
            if power_up:  # leaving a random state isn't a toggle, so count them from zeros
                run(work / "again.log", start=())
            report.toggles.hits = read_toggles(work)

        if any(case.failure for case in report.cases):
            # Dumping every run would be slow and huge. A run repeats exactly, so run it again.
            times = (o.failed_at for o in report.outcomes if o.failed_at is not None)
            report.failed_at = next(times, 0)
            start = max(report.failed_at - CLOCKS_BEFORE_FAILURE * CLOCK_NS, 0)
            length = report.failed_at + CLOCKS_AFTER_FAILURE * CLOCK_NS - start
            run(work / "again.log", f"+vcd_from={start}", f"+vcd_for={length}")
        elif what.always_dump and verilated:
            run(work / "again.log", "+vcd_from=0", f"+vcd_for={VCD_CLOCKS * CLOCK_NS}")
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
    if job.simulator == VERILATOR:
        runner, compiled = _Verilated, verilator.compiled(simulation)
    else:
        runner, compiled = _Compiled, simulation.compile()
    (work / RESULTS_FILE).unlink(missing_ok=True)
    (work / JOB_FILE).write_bytes(pickle.dumps(job))
    # cocotb-test lets the environment override its arguments, and a user's may hold cocotb's own.
    variables = {name: value for name, value in os.environ.items() if "COCOTB" not in name} | {
        "PATH": programs.search_path(),
        ENVIRONMENT_VARIABLE: str(work / JOB_FILE),
        "COCOTB_RESULTS_FILE": str(work / RESULTS_FILE),
        "COCOTB_REWRITE_ASSERTION_FILES": f"{job.bench}.py",
        "COCOTB_ANSI_OUTPUT": "0",
        **environment,
    }
    logger = logging.getLogger("cocotb")
    handler = _Log(log, "w", encoding="utf-8")
    logger.handlers, logger.propagate = [handler], False
    # It exits when a test fails, or trips over a results file that is cut short. We read that next.
    with patch.dict(os.environ, variables, clear=True), suppress(SystemExit, ParseError):
        simulator = runner(
            toplevel=simulation.top,
            module=tests or f"blackjack_tb.benches.{job.bench}",
            verilog_sources=[str(compiled / file) for file in simulation.sources],
            sim_build=str(compiled),
            work_dir=str(work),
            sim_args=["-n"],  # never open vvp's prompt
            plus_args=list(plus_args),
            seed=job.seed,
            waves=False,
        )
        simulator.run()
    handler.close()
    if simulator.process and -simulator.process.returncode in tools.SIGNALS_FROM_OUTSIDE:
        raise tools.failure("the simulator", simulator.process.returncode, "")
    cases = read_cases(job.build, work, log)
    failed = any(case.failure for case in cases)
    disk.need_room(work, disk.ROOM_AFTER_A_FAILURE if failed else disk.MEGABYTE)
    return cases


def read_cases(build: str, work: Path, log: Path) -> list[Case]:
    cases = []
    with suppress(FileNotFoundError, ParseError):
        for case in ElementTree.parse(work / RESULTS_FILE).iter("testcase"):
            problem = next((e for e in case if e.tag in ("failure", "error", "skipped")), None)
            failure = None
            if problem is not None:
                failure = problem.get("message") or f"{problem.get('type', problem.tag)}; see {log}"
            cases.append(Case(build, case.get("name", ""), float(case.get("time", 0)), failure))
    return cases or [Case(build, "simulation", failure=f"no test ran; see {log}")]
