"""Runs every check of the sign-off, on every core."""

import time
from concurrent.futures import as_completed
from dataclasses import dataclass

from blackjack_lab.signoff import mutation, netlist, randomness, reset, second_simulator
from blackjack_tb import launch, proofs
from blackjack_tb.mutation.campaign import Fate, Trial, batches, try_batch
from blackjack_tb.proofs.runner import solver
from blackjack_tb.regression import Progress
from blackjack_tb.toolchain import yosys
from blackjack_tb.toolchain.workers import worker_pool
from blackjack_tb.verdict import Verdict

MUTATION, PROOFS = "Mutation", "Proofs"


@dataclass(frozen=True)
class Signoff:
    seed: int
    quick: bool
    seconds: float
    sections: dict[str, list[Verdict]]
    trials: list[Trial]

    @property
    def failures(self) -> list[Verdict]:
        return [v for verdicts in self.sections.values() for v in verdicts if not v.passed]

    @property
    def survivors(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.fate is Fate.SURVIVED]


def sign_off(seed: int, *, quick: bool, progress: Progress) -> Signoff:
    start = time.monotonic()
    launch.check_tools()
    solver()
    yosys.prepare()
    # First, so that a Verilator that is missing or too old is named at once.
    second = {} if quick else {"Second simulator": second_simulator.verdicts(seed, progress)}

    mutants = list(batches(seed, quick=quick))
    checks = {
        PROOFS: proofs.checks(quick=quick),
        "Netlist": netlist.checks(quick=quick),
        "Reset": reset.checks(seed, quick=quick),
        "Randomness": randomness.checks(seed, quick=quick),
    }
    with worker_pool(len(mutants) + sum(map(len, checks.values()))) as pool:
        # The last benches are the slowest, and shouldn't be left to finish alone.
        tried = {pool.submit(try_batch, batch): batch for batch in reversed(mutants)}
        judged = {name: list(map(pool.submit, own)) for name, own in checks.items()}
        labels: dict[object, str] = {job: f"mutants of {b.bench}" for job, b in tried.items()}
        jobs = [*tried, *(job for own in judged.values() for job in own)]
        for done, job in enumerate(as_completed(jobs), 1):  # type: ignore[var-annotated, arg-type]
            result = job.result()
            progress(done, len(jobs), labels.get(job) or result.name)

    trials = [trial for job in reversed(tried) for trial in job.result()]
    sections = {MUTATION: [mutation.verdict(trials, quick=quick)]}
    sections |= {name: [job.result() for job in own] for name, own in judged.items()}
    return Signoff(seed, quick, time.monotonic() - start, sections | second, trials)
