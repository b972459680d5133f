"""A record of a seat's inputs, from which one lane's clocks can be played again."""

from collections.abc import Iterator
from dataclasses import dataclass

from blackjack_lab.exercise.seat import Answers, CompiledPlayer, Inputs, Seat
from blackjack_lab.gates.machine import Values
from blackjack_models.signals import ANSWER_LIMIT


@dataclass(frozen=True)
class Stretch:
    """Clocks of one lane on which the inputs stay the same."""

    inputs: dict[str, int]
    clocks: int
    answer: dict[str, int] | None  # of a question: the outputs on its last clock


class RecordedSeat(Seat):
    """It keeps every lane's inputs, so it suits only a few lanes."""

    def __init__(self, player: CompiledPlayer, lanes: int) -> None:
        super().__init__(player, lanes)
        self._steps: list[tuple[Values, Inputs, int | Answers]] = []

    def clock(self, lanes: Values, inputs: Inputs, clocks: int = 1) -> None:
        self._steps.append((lanes, inputs, clocks))
        super().clock(lanes, inputs, clocks)

    def ask(self, lanes: Values, inputs: Inputs, most_clocks: int = ANSWER_LIMIT) -> Answers:
        answers = super().ask(lanes, inputs, most_clocks)
        self._steps.append((lanes, inputs, answers))
        return answers

    def trace(self, lane: int) -> Iterator[Stretch]:
        for lanes, inputs, length in self._steps:
            if lanes[lane]:
                ports = {n: v if isinstance(v, int) else v.item(lane) for n, v in inputs.items()}
                if isinstance(length, int):
                    yield Stretch(ports, length, None)
                else:
                    answer = {name: int(value[lane]) for name, value in vars(length).items()}
                    yield Stretch(ports, answer.pop("clocks"), answer)
