"""The printer's model."""

from collections.abc import Iterator, Mapping
from itertools import repeat

from blackjack_models.dialogue import Phrase
from blackjack_models.dialogue import PrinterState as State
from blackjack_models.modules.model import Outputs, Pins, Scripted


def busy(state: State, character: str = "\0") -> Outputs:
    return {"state": state, "busy": 1, "txData": ord(character)}


class PrinterModel(Scripted):
    def __init__(self, phrases: Mapping[int, Phrase], number_bits: int) -> None:
        super().__init__()
        self.phrases = phrases  # by address
        self.number_bits = number_bits

    def interrupt(self, pins: Pins) -> None:
        if pins.reset:
            self.rest = self.script()

    def script(self) -> Iterator[Outputs]:
        while True:
            order = self.pins
            yield {"state": State.IDLE}
            if order.say:
                yield from self.phrase(self.phrases[order.phrase], order.number)

    def phrase(self, phrase: Phrase, number: int) -> Iterator[Outputs]:
        yield busy(State.FETCH)
        for character in phrase.text():
            if character == "#":
                yield busy(State.SEND)
                yield from repeat(busy(State.CONVERT), self.number_bits)
                places = len(str(2**self.number_bits - 1))
                yield from repeat(busy(State.DIGITS, "0"), places - len(str(number)))
                for digit in str(number):
                    yield from self.send(State.DIGITS, digit)
            else:
                yield from self.send(State.SEND, character)
                yield busy(State.FETCH)
        yield busy(State.SEND)

    def send(self, state: State, character: str) -> Iterator[Outputs]:
        taken = False
        while not taken:
            taken = self.pins.txReady
            yield busy(state, character) | {"txValid": 1}
