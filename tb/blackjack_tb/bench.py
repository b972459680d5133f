"""What every test does, whatever it drives: seeds its stimulus, gathers coverage, reports."""

from random import Random
from typing import Any, Self

from cocotb.simtime import get_sim_time

from blackjack_tb.coverage.points import FsmSampler, Point, Undeclared
from blackjack_tb.coverage.probes import PORT
from blackjack_tb.job import Outcome, current_job
from blackjack_tb.plan import Plan

# Each random test runs twice. The fixed seed closes coverage, so that it is 100% whatever the
# run's seed, and the run's seed goes looking for something new.
SEEDS = ("fixed", "run")


class Mismatch(AssertionError):
    """The hardware did something that it shouldn't have."""

    def __init__(self, time: int, what: str) -> None:
        super().__init__(f"at {time} ns, {what}")
        self.time = time


def now() -> int:
    return round(get_sim_time("ns"))


def known_value(name: str, port: Any) -> int:
    bits = str(port.value)
    if bits.strip("01"):
        raise Mismatch(now(), f"{name} is {bits}, but should hold no X or Z")
    return int(bits, 2)


class Bench:
    """Use with `async with`, once in each test."""

    def __init__(self, dut: Any, plan: Plan) -> None:
        self.dut = dut
        self.job = current_job()
        self.design = self.job.design
        self.rules = self.design.rules
        self.seats = range(1, len(self.design.seats) + 1)
        self.hits: set[Point] = set()
        self.fsms = [FsmSampler(fsm, self.hits) for fsm in plan.fsms]
        self._declared = set(plan.points())
        self._covered: set[tuple[str, object]] = set()  # spares the work below on a repeat
        self._seeded = False

    def random(self, seed: str) -> Random:
        """The generator for one of `SEEDS`."""
        self._seeded = seed == "run"
        return Random(f"{self.job.build} {self.job.seed if self._seeded else seed}")

    def cover(self, group: str, name: object, when: object = True) -> None:
        if when and (group, name) not in self._covered:
            self._covered.add((group, name))
            point = Point("functional", group, str(name))
            if point not in self._declared:
                raise Undeclared(f"the plan has no bin '{name}' in '{group}'")
            self.hits.add(point)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        if self.job.branches:
            bits = reversed(str(getattr(self.dut, PORT).value))
            self.hits |= {b for b, bit in zip(self.job.branches, bits, strict=True) if bit == "1"}
        failed_at = None if error is None else getattr(error, "time", now())
        Outcome(self.hits, self._seeded, failed_at).save()
