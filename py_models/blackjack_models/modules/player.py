"""The players' models: a strategy, given the timing of the seat protocol."""

from collections.abc import Callable, Iterator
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
    def __init__(self, new_strategy: Callable[[], Strategy]) -> None:
        super().__init__()
        self.new_strategy = new_strategy
        self.strategy = new_strategy()
        self.stake = 0
        self.asked_for = 0  # question clocks in a row, counting this one

    def step(self, pins: Pins) -> Outputs:
        asked = pins.enable and not pins.issued and not pins.balanceRdy
        self.asked_for = self.asked_for + 1 if asked else 0
        return self.strategy.ports() | super().step(pins)

    def interrupt(self, pins: Pins) -> None:
        if pins.enable and pins.balanceRdy:
            self.strategy.settle(pins.action, self.stake)
        if pins.reset:
            self.strategy, self.asked_for, self.stake = self.new_strategy(), 0, 0
        if pins.reset or pins.cgNewHand:
            self.rest = self.script()

    @property
    def dealt(self) -> bool:
        return bool(self.pins.enable and self.pins.issued)

    def script(self) -> Iterator[Outputs]:
        while self.asked_for <= self.strategy.bet_clocks:
            yield {"state": State.BET}
        bet = self.strategy.bet(view_of(self.pins)) or 0
        self.stake = min(bet, self.pins.balance)
        yield {"state": State.BET, "pStand": 1, "bet": bet}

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
            elif self.asked_for > self.strategy.play_clocks:
                playing = bool(self.strategy.hits(cards, view_of(self.pins)))
                outputs["pHit" if playing else "pStand"] = 1
            yield outputs
        yield from repeat({"state": State.SETTLE})
