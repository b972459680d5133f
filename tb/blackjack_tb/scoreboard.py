"""The table's scoreboard: every event in the hardware's trace must be the game model's next."""

from collections.abc import Iterator
from copy import copy
from dataclasses import fields

from blackjack_models.events import Event, GameOver, View
from blackjack_models.modules.model import Pins
from blackjack_models.signals import COUNT_NAMES
from blackjack_models.streams import Streams
from blackjack_tb.design import Design


class Scoreboard:
    """Follows a table from one `globalReset` to the next, through any `reset` or self-test."""

    def __init__(self, design: Design, seed: int, cards: tuple[int, ...] | None) -> None:
        self.design = design
        self.cards = cards
        self.streams = Streams(design.rng, seed)
        self._words = self._noises = self._listed = 0
        self._expected: Iterator[Event] | None = None

    def clock(self, pins: Pins) -> None:
        """The untimed model can't know how far a draw had got at a reset, so count the steps."""
        if (pins.cgIssue or pins.cgHole) and not pins.cgBist:
            self._words += 1
        if (pins.issued or pins.cgNewHand) and not pins.gameReset:
            self._noises += 1
        self._listed += pins.listNext
        if pins.reset:
            self._expected = None
        elif self._expected is None:
            self._expected = self._new_game(pins)

    def _new_game(self, pins: Pins) -> Iterator[Event]:
        for _ in range(self._words):
            self.streams.take_word()
        for _ in range(self._noises - pins.cgNewHand):  # this clock is the new game's own
            self.streams.step_noise()
        self._words, self._noises = 0, pins.cgNewHand
        cards = None if self.cards is None else self.cards[self._listed :]
        return self.design.game(copy(self.streams), cards).play()

    def check(self, actual: Event) -> None:
        expected = next(self._expected or iter(()), None)
        if actual != expected:
            raise AssertionError(difference(actual, expected))


def difference(actual: Event, expected: Event | None) -> str:
    if expected is None or type(actual) is not type(expected):
        return f"the table gave {actual}, but the model has {expected or 'ended the game'}"
    theirs = _signals(expected)
    name, value = next(item for item in _signals(actual).items() if item[1] != theirs[item[0]])
    return f"{name} is {value:d}, but the model has {theirs[name]:d}, in {actual}"


def _signals(event: Event | View) -> dict[str, int]:
    """An event's values, by the names of the signals that carried them."""
    values = {field.name: getattr(event, field.name) for field in fields(event)}
    if isinstance(event, GameOver):
        for seat, standing in enumerate(values.pop("standings"), 1):
            values |= {f"{f.name}{seat}": getattr(standing, f.name) for f in fields(standing)}
    if isinstance(event, View):
        values |= zip(COUNT_NAMES, values.pop("unseen"), strict=True)
    # A wrong view comes first, because it explains a wrong answer.
    return _signals(values.pop("view")) | values if "view" in values else values
