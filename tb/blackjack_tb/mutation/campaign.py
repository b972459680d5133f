"""Runs a module's ordinary bench on each of its mutants, and says what became of them."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from blackjack_tb.design import MODULES, elaborate
from blackjack_tb.job import Job
from blackjack_tb.launch import LOGS, RESULTS_FILE, Case, read_cases, run_tests
from blackjack_tb.mutation import switch
from blackjack_tb.mutation.equivalence import is_equivalent
from blackjack_tb.mutation.mutants import VERILOG_FILE, Mutant, build_mutants
from blackjack_tb.plan import plan_of
from blackjack_tb.simulation import Simulation
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError

# The others are small, or are players, which have most of their logic in common.
LARGE = {
    *("controller", "card_generator", "card_counter", "score_keeper", "banker", "self_test"),
    *("baccarat", "console", "table"),
}
LARGE_COUNT, SMALL_COUNT = 60, 30
# A bench's first build is mutated, unless it lacks some of the logic or never uses it.
BUILDS = {
    "controller": ["hole_card", "no_hole_card"],
    "card_generator": ["lfsr", "lcg"],
    "score_keeper": ["console", "short_tallies"],
    "banker": ["original", "six_to_five"],
    "table": ["console"],  # its seats foul
}
QUICK_BENCHES = ("controller", "card_generator", "basic_player", "banker")
QUICK_COUNT, QUICK_SEED = 10, 552


class Fate(StrEnum):
    CAUGHT = "caught"
    EQUIVALENT = "equivalent"  # proved to be
    SURVIVED = "survived"


@dataclass(frozen=True)
class Batch:
    """The mutants of one build of one bench."""

    bench: str
    build: str
    count: int
    seed: int


@dataclass(frozen=True)
class Trial:
    batch: Batch
    mutant: Mutant
    fate: Fate
    evidence: str


def batches(seed: int, *, quick: bool) -> Iterator[Batch]:
    for bench in QUICK_BENCHES if quick else MODULES:
        first = next(iter(plan_of(bench).builds))
        if quick:
            yield Batch(bench, first, QUICK_COUNT, QUICK_SEED)
            continue
        builds = BUILDS.get(bench, [first])
        count = LARGE_COUNT if bench in LARGE else SMALL_COUNT
        yield from (Batch(bench, build, count // len(builds), seed) for build in builds)


def try_batch(batch: Batch) -> list[Trial]:
    netlist = elaborate(batch.bench, plan_of(batch.bench).builds[batch.build].design)
    log = LOGS / f"{batch.bench}-{batch.build}-mutants.log"
    with scratch() as work:
        mutants = build_mutants(netlist, count=batch.count, seed=batch.seed, work=work)
        _simulate(batch, [switch.SOUND, *(mutant.number for mutant in mutants)], work, log)

        def first_failure(number: int) -> Case | None:
            cases = read_cases(batch.build, work / str(number), log)
            return next((case for case in cases if case.failure), None)

        # A bench that failed by itself would seem to catch them all.
        if case := first_failure(switch.SOUND):
            raise ToolError(f"{batch.bench}: {case.name} fails with no mutant: {case.failure}")

        def judge(mutant: Mutant) -> tuple[Fate, str]:
            finished = (work / str(mutant.number) / RESULTS_FILE).exists()
            if finished and (case := first_failure(mutant.number)):
                return Fate.CAUGHT, f"{case.name}: {case.failure}"
            if is_equivalent(netlist, mutant, work):
                return Fate.EQUIVALENT, "no input can make any output differ"
            return Fate.SURVIVED, "every test passed" if finished else "the bench hung or crashed"

        return [Trial(batch, mutant, *judge(mutant)) for mutant in mutants]


def _simulate(batch: Batch, numbers: list[int], work: Path, log: Path) -> None:
    design = plan_of(batch.bench).builds[batch.build].design
    simulation = Simulation.of(batch.bench, (work / VERILOG_FILE).read_text())
    ports = simulation.inputs, simulation.outputs
    log.parent.mkdir(parents=True, exist_ok=True)
    run_tests(
        simulation,
        Job(batch.bench, batch.build, design, batch.seed, *ports, branches=[]),
        work,
        log,
        plus_args=[f"+mutants={','.join(map(str, numbers))}"],
        tests=f"{switch.__name__},blackjack_tb.benches.{batch.bench}",
        environment={"COCOTB_MAX_FAILURES": "1"},
    )
