"""A record of a seat's inputs, from which one lane's clocks can be played again."""

from collections.abc import Iterator, Sequence
from itertools import compress, repeat
from typing import NamedTuple

from blackjack_lab.exercise.seat import OUTPUTS, Answers, CompiledPlayer, Inputs, Seat
from blackjack_lab.gates.machine import Values
from blackjack_models.signals import ANSWER_LIMIT


class Stretch(NamedTuple):
    """Clocks of one lane on which the inputs stay the same."""

    inputs: tuple[int, ...]  # of the ports that are recorded
    clocks: int
    answer: dict[str, int] | None  # of a question: the outputs on its last clock


class RecordedSeat(Seat):
    """It keeps `ports` for every lane, so it suits only a few lanes."""

    def __init__(self, player: CompiledPlayer, lanes: int, ports: Sequence[str]) -> None:
        super().__init__(player, lanes)
        self.ports = ports
        self.reads = [*self.reads, *ports]
        self.traces: list[list[Stretch]] = [[] for _ in range(lanes)]

    def clock(self, lanes: Values, inputs: Inputs, clocks: int = 1) -> None:
        super().clock(lanes, inputs, clocks)
        for lane, values in self._by_lane(lanes, inputs):
            self.traces[lane].append(Stretch(values, clocks, None))

    def ask(self, lanes: Values, inputs: Inputs, most_clocks: int = ANSWER_LIMIT) -> Answers:
        answers = super().ask(lanes, inputs, most_clocks)
        for lane, values in self._by_lane(lanes, inputs):
            answer = {name: int(getattr(answers, name)[lane]) for name in OUTPUTS}
            self.traces[lane].append(Stretch(values, int(answers.clocks[lane]), answer))
        return answers

    def _by_lane(self, lanes: Values, inputs: Inputs) -> Iterator[tuple[int, tuple[int, ...]]]:
        shown = (inputs[port] for port in self.ports)
        columns = [repeat(value) if isinstance(value, int) else value.tolist() for value in shown]
        return compress(enumerate(zip(*columns, strict=False)), lanes.tolist())
