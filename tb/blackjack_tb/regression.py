"""Runs benches on every core, and gathers each one's tests, coverage and waves."""

import shlex
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

import cocotb

from blackjack_tb import waves
from blackjack_tb.coverage.points import Coverage
from blackjack_tb.design import MODULES, Design, verilog_name
from blackjack_tb.job import ICARUS
from blackjack_tb.launch import Case, Launch, Report, check_tools, launch
from blackjack_tb.plan import Build, Plan, plan_of
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.workers import worker_pool

BENCHES = tuple(MODULES)
Progress = Callable[[int, int, str], None]  # builds done, builds in all, and the latest one's name
_COCOTB_TEST = type(cocotb.test()(lambda dut: None))  # type: ignore[arg-type, return-value]


@dataclass
class BenchResult:
    name: str
    seed: int
    plan: Plan
    verilog: Path | None = None  # the folder whose files were tested, if not our own builds
    simulator: str = ICARUS
    cases: list[Case] = field(default_factory=list)
    coverage: Coverage = field(default_factory=Coverage)
    seedless_hits: int = 0  # the points that tests hit without the run's seed
    toggles: Coverage = field(default_factory=Coverage)  # of its ports, under Verilator

    @property
    def failures(self) -> list[Case]:
        return [case for case in self.cases if case.failure]

    @property
    def passed(self) -> bool:
        return not self.failures and not self.coverage.holes()

    def explain(self, case: Case) -> str:
        repeat = f"blackjack sim {self.name} --seed {self.seed}"
        make = f"make sim BENCH={self.name} SEED={self.seed}"
        if self.simulator != ICARUS:
            repeat += f" --sim {self.simulator}"
            make += f" SIM={self.simulator}"
        if self.verilog:
            repeat += f" --verilog {shlex.quote(str(self.verilog))}"
        else:
            repeat += f"   (or: {make})"
        return (
            f"{self.name}: {case.name} failed on the {case.build} build with seed {self.seed}:\n"
            f"  {case.failure}\n"
            f"  repeat it: {repeat}\n"
            f"  see it:    blackjack waves {self.name}   (or: make waves BENCH={self.name})"
        )


def run_benches(
    benches: Sequence[str],
    seed: int,
    *,
    exported: tuple[Path, Design] | None = None,
    simulator: str = ICARUS,
    progress: Progress = lambda done, total, latest: None,
) -> list[BenchResult]:
    """Run each bench's own builds, with coverage; or, without, the files exported to a folder."""
    folder = exported[0] if exported else None
    results = [
        BenchResult(bench, seed, plan_of(bench), folder, simulator)
        for bench in dict.fromkeys(benches)
    ]
    check_tools(simulator)
    with scratch() as work:
        launches = []
        for result in results:
            builds, verilog = result.plan.builds, None
            if exported:
                builds = {"exported": Build(exported[1])}
                verilog = exported[0] / f"{verilog_name(result.name)}.v"
            for index, (label, build) in enumerate(builds.items()):
                vcd = work / f"{result.name}-{label}.vcd"
                dump = index == 0 and not exported
                launches.append(
                    Launch(result.name, label, build, seed, vcd, dump, verilog, simulator=simulator)
                )

        reports = launch_all(launches, progress)
        for result in results:
            own = [
                pair for pair in zip(launches, reports, strict=True) if pair[0].bench == result.name
            ]
            _gather(result, [report for _, report in own], whole=not exported)
            shown, report = next((pair for pair in own if pair[1].failed_at is not None), own[0])
            if shown.vcd.exists():
                waves.publish(result.name, shown.vcd, failed_at=report.failed_at)
    return results


def launch_all(launches: Sequence[Launch], progress: Progress) -> list[Report]:
    with worker_pool(len(launches)) as pool:
        # The table is last in the list and the slowest, so start from the end.
        futures = {pool.submit(launch, what): what for what in reversed(launches)}
        for done, future in enumerate(as_completed(futures), 1):
            future.result()
            progress(done, len(futures), f"{futures[future].bench}, {futures[future].label}")
        return [future.result() for future in reversed(futures)]


def _gather(result: BenchResult, reports: Sequence[Report], *, whole: bool) -> None:
    result.cases = [case for report in reports for case in report.cases]
    if not whole:
        return
    result.coverage.declare(result.plan.points())
    for report in reports:
        result.coverage.declare(report.branches)
        result.toggles.declare(report.toggles.declared)
        result.toggles.hits |= report.toggles.hits
    outcomes = [outcome for report in reports for outcome in report.outcomes]
    result.coverage.hits = {point for outcome in outcomes for point in outcome.hits}
    result.seedless_hits = len({point for o in outcomes if not o.seeded for point in o.hits})

    # A misspelt `only_on` would otherwise drop a test without a word.
    ran = {case.name.partition("/")[0] for case in result.cases}
    for name, value in vars(import_module(f"blackjack_tb.benches.{result.name}")).items():
        if isinstance(value, _COCOTB_TEST) and name not in ran and not result.failures:
            result.cases.append(Case("any", name, failure="this test ran on no build"))
