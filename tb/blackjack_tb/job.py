"""What the runner tells a simulation, and what each test in it reports back."""

import os
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

from blackjack_tb.coverage.points import Point
from blackjack_tb.design import Design

T = TypeVar("T")

ENVIRONMENT_VARIABLE = "BLACKJACK_JOB"
JOB_FILE = "job.pickle"
CLOCK_NS = 10
ICARUS, VERILATOR = SIMULATORS = ("icarus", "verilator")


@dataclass(frozen=True)
class Job:
    """One build of one bench."""

    bench: str
    build: str
    design: Design
    seed: int
    inputs: dict[str, int]  # the ports and their widths, without the clock and the probes
    outputs: dict[str, int]
    branches: list[Point]  # what each bit of the probes stands for
    simulator: str = ICARUS


@dataclass(frozen=True)
class Outcome:
    """One test."""

    hits: set[Point]
    seeded: bool  # its stimulus came from the run's seed
    failed_at: int | None  # ns

    def save(self) -> None:
        index = len(list(Path().glob("outcome*.pickle")))
        Path(f"outcome{index:03}.pickle").write_bytes(pickle.dumps(self))

    @staticmethod
    def load_all(folder: Path) -> list["Outcome"]:
        return [pickle.loads(file.read_bytes()) for file in sorted(folder.glob("outcome*.pickle"))]


@cache
def current_job() -> Job:
    job: Job = pickle.loads(Path(os.environ[ENVIRONMENT_VARIABLE]).read_bytes())
    return job


def simulator_has_x() -> bool:
    """Verilator has only 0 and 1, so there a register with no initial value starts at random."""
    return current_job().simulator != VERILATOR


def only_on(*builds: str) -> Callable[[T], T | None]:
    """Put above `@cocotb.test()` to leave a test out of the simulations of other builds."""

    def keep_or_drop(test: T) -> T | None:
        elsewhere = ENVIRONMENT_VARIABLE in os.environ and current_job().build not in builds
        return None if elsewhere else test

    return keep_or_drop
