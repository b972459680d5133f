"""The card generator's model."""

from blackjack_models.constants import MIX_CLOCKS
from blackjack_models.modules.model import Outputs, Pins
from blackjack_models.rules import Rules
from blackjack_models.shoe import Shoe
from blackjack_models.streams import Streams


class CardGeneratorModel:
    def __init__(self, rules: Rules, rng: str) -> None:
        self.rng = rng
        self.shoe = Shoe(rules)
        self.streams = Streams(rng, 0)
        self.mixing = MIX_CLOCKS  # clocks left
        self.card = self.hole = 0

    def step(self, pins: Pins) -> Outputs:
        trying = pins.cgIssue or pins.cgHole
        refill = pins.cgNewHand and self.shoe.refill_due
        outputs = {
            "cgReady": not self.mixing,
            "random": 0 if self.mixing else self.streams.random,
            "refill": refill,
            "issued": self.card != 0,
            "card": self.card,
            "holeDrawn": self.hole != 0,
        }

        drawn = 0
        if trying and pins.cgBist:
            drawn = pins.listCard if self.shoe.take(pins.listCard) else 0
            outputs["listNext" if drawn else "cgEmpty"] = 1
        elif trying:
            drawn = self.shoe.try_word(self.streams.take_word()) or 0

        if self.mixing:
            self.mixing -= 1
        elif (pins.cgNewHand or self.card) and not pins.reset:
            self.streams.step_noise()

        self.card = drawn if pins.cgIssue else 0
        if pins.cgHole and drawn:
            self.hole = drawn
        if pins.cgShow:
            self.card, self.hole = self.hole, 0

        if refill:
            self.shoe.refill()
        if pins.reset or pins.globalReset:
            self.shoe.refill()
            self.card = self.hole = 0
        if pins.globalReset:
            self.streams, self.mixing = Streams(self.rng, pins.seed), MIX_CLOCKS
        return outputs
