"""The players' models: a strategy, given the timing of the seat protocol."""

from collections.abc import Callable, Generator, Iterator
from itertools import repeat

from blackjack_models.events import View
from blackjack_models.hands import total
from blackjack_models.modules.model import Outputs, Pins, Scripted
from blackjack_models.signals import COUNT_NAMES
from blackjack_models.signals import PlayerState as State
from blackjack_models.strategies import Strategy


def view_of(pins: Pins) -> View:
    unseen = tuple(getattr(pins, name) for name in COUNT_NAMES)
    return View(pins.dealerShow, unseen, pins.numHands, pins.random, pins.balance)


class PlayerModel(Scripted):
    def __init__(self, new_strategy: Callable[[], Strategy], *, house: bool = False) -> None:
        super().__init__()
        self.new_strategy = new_strategy
        self.strategy = new_strategy()
        self.house = house

    def interrupt(self, pins: Pins) -> None:
        if pins.reset:
            self.strategy = self.new_strategy()
        if pins.reset or pins.cgNewHand:
            self.rest = self.script()

    @property
    def asked(self) -> bool:
        return bool(self.pins.enable and not self.pins.issued and not self.pins.balanceRdy)

    @property
    def dealt(self) -> bool:
        return bool(self.pins.enable and self.pins.issued)

    def script(self) -> Iterator[Outputs]:
        while not (yield from self.bet()):
            pass

        cards = []
        for state in (State.FIRST_CARD, State.SECOND_CARD):
            while not self.dealt:
                yield {"state": state}
            cards.append(self.pins.card)
            yield {"state": state}

        playing = True
        while playing:
            outputs: Outputs = {"state": State.PLAY}
            if total(cards) >= 21:
                playing = False
            elif self.dealt:
                cards.append(self.pins.card)
            elif self.asked:
                playing = bool(self.strategy.hits(cards, view_of(self.pins)))
                outputs["pHit" if playing else "pStand"] = 1
            yield outputs
        yield from repeat({"state": State.SETTLE})

    def bet(self) -> Generator[Outputs, None, bool]:
        """Answer one question with a bet, and return whether cards will follow."""
        while not self.asked:
            yield {"state": State.BET}
        bet = self.strategy.bet(view_of(self.pins)) or 0
        yield {"state": State.BET, "pStand": 1, "bet": bet}
        return bet > 0 or self.house
