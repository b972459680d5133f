"""What the module models have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from types import SimpleNamespace
from typing import Protocol

Pins = SimpleNamespace  # the values of ports during one clock, by name
Outputs = dict[str, int]
ANY = -1  # an output that means nothing on this clock


class Model(Protocol):
    def step(self, pins: Pins) -> Outputs:
        """The outputs during a clock with these inputs, before the edge that it then takes.

        An output that is left out is 0.
        """


class Scripted(ABC):
    """A model that reads like the story of a hand, where the hardware has a state machine.

    `script` yields the outputs of one clock after another. `self.pins` are always the inputs of
    the clock that it is about to yield.
    """

    def __init__(self) -> None:
        self.pins = Pins()
        self.rest = self.script()

    @abstractmethod
    def script(self) -> Iterator[Outputs]: ...

    def step(self, pins: Pins) -> Outputs:
        self.pins = pins
        outputs = next(self.rest)
        self.interrupt(pins)
        return outputs

    @abstractmethod
    def interrupt(self, pins: Pins) -> None:
        """Replace `self.rest` if an input, such as a reset, cuts the story short."""


def by_seat(name: str, values: Iterable[int]) -> Outputs:
    """`name1`, `name2` and so on."""
    return {f"{name}{seat}": value for seat, value in enumerate(values, 1)}


def pack(values: Iterable[int], width: int) -> int:
    """Values side by side on one bus, the first lowest."""
    return sum(value << width * index for index, value in enumerate(values))
