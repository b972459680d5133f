"""What a bench declares that it will cover, and the record of what it did."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

KINDS = ("state", "transition", "branch", "functional")


class Point(NamedTuple):
    kind: str
    group: str  # a state machine, a source file or a group of bins
    name: str

    def __str__(self) -> str:
        if self.kind == "branch":
            line, arm = self.name.split()
            return f"{short_name(self.group)}:{line}: this branch is never {arm}"
        return f"{self.kind} never hit: {self.group} {self.name}"


def short_name(file: str) -> str:
    """A source file's path from the current folder, or else from its package."""
    path = Path(file)
    if path.is_relative_to(Path.cwd()):
        return path.relative_to(Path.cwd()).as_posix()
    root = next(folder for folder in path.parents if not (folder / "__init__.py").exists())
    return path.relative_to(root).as_posix()


@dataclass(frozen=True)
class Fsm:
    """A state machine, and where each of its states may go other than by a reset."""

    signal: str
    transitions: Mapping[IntEnum, Sequence[IntEnum]]
    resets: tuple[str, ...] = ("reset",)

    def state(self, state: IntEnum) -> Point:
        return Point("state", self.signal, state.name)

    def transition(self, source: IntEnum, target: IntEnum) -> Point:
        return Point("transition", self.signal, f"{source.name} -> {target.name}")

    def reset_in(self, state: IntEnum) -> Point:
        return Point("functional", f"reset while {self.signal} is", state.name)

    def points(self) -> Iterable[Point]:
        for source, targets in self.transitions.items():
            yield self.state(source)
            yield from (self.transition(source, target) for target in targets)
            yield self.reset_in(source)


class Undeclared(AssertionError):
    """A state, transition or bin that the plan doesn't list."""


class FsmSampler:
    """Follows one state machine, a clock at a time."""

    def __init__(self, fsm: Fsm, hits: set[Point]) -> None:
        self.fsm = fsm
        self.hits = hits
        self.states = {state.value: state for state in fsm.transitions}
        self.previous: int | None = None  # None just after a reset
        self._sampled: set[tuple[int | None, int, bool]] = set()

    def sample(self, code: int, reset: bool) -> None:
        if (self.previous, code, reset) not in self._sampled:
            self._record(code, reset)
            self._sampled.add((self.previous, code, reset))
        self.previous = None if reset else code

    def _record(self, code: int, reset: bool) -> None:
        if code not in self.states:
            raise Undeclared(f"{self.fsm.signal} is {code}, which is not a declared state")
        state = self.states[code]
        self.hits.add(self.fsm.state(state))
        if self.previous is not None and self.previous != code:
            source = self.states[self.previous]
            step = self.fsm.transition(source, state)
            if state not in self.fsm.transitions[source]:
                raise Undeclared(f"{self.fsm.signal} took the undeclared transition {step.name}")
            self.hits.add(step)
        if reset:
            self.hits.add(self.fsm.reset_in(state))


@dataclass
class Coverage:
    """Points in the order they were declared, and those that were hit."""

    declared: dict[Point, None] = field(default_factory=dict)
    hits: set[Point] = field(default_factory=set)

    def declare(self, points: Iterable[Point]) -> None:
        self.declared |= dict.fromkeys(points)

    def of_kind(self, kind: str) -> list[Point]:
        return [point for point in self.declared if point.kind == kind]

    def score(self, kind: str) -> tuple[int, int]:
        """Hit, and total."""
        points = self.of_kind(kind)
        return sum(point in self.hits for point in points), len(points)

    def holes(self) -> list[Point]:
        return [point for point in self.declared if point not in self.hits]
