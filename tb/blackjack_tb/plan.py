"""A bench's test plan: what it builds, and what it must cover."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module

from blackjack_models.errors import look_up
from blackjack_tb.coverage.points import Fsm, Point
from blackjack_tb.design import MODULES, Design


@dataclass(frozen=True)
class Build:
    design: Design
    initialised: bool = True  # if not, every register starts as X, and there are no probes


@dataclass(frozen=True)
class Plan:
    """Every test runs on every build, unless it is marked `only_on`. The first gives the waves."""

    builds: Mapping[str, Build]
    fsms: Sequence[Fsm] = ()
    bins: Mapping[str, Sequence[object]] = field(default_factory=dict)

    def points(self) -> Iterator[Point]:
        for fsm in self.fsms:
            yield from fsm.points()
        for group, names in self.bins.items():
            yield from (Point("functional", group, str(name)) for name in names)


def plan_of(bench: str) -> Plan:
    look_up("bench", bench, MODULES)
    plan: Plan = import_module(f"blackjack_tb.benches.{bench}").PLAN
    return plan


def cross(firsts: Iterable[object], seconds: Iterable[object]) -> list[str]:
    """A bin for each pair."""
    seconds = list(seconds)
    return [f"{first} {second}" for first in firsts for second in seconds]
