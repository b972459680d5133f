"""The card counter's model."""

from collections import Counter, deque

from blackjack_models.modules.model import Outputs, Pins, pack
from blackjack_models.rules import Rules
from blackjack_models.signals import CARD_BITS, COUNT_NAMES, RANKS, RECENT_CARDS


class CardCounterModel:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.seen: Counter[int] = Counter()
        self.recent: deque[int] = deque(maxlen=RECENT_CARDS)

    def step(self, pins: Pins) -> Outputs:
        unseen = (self.rules.cards_per_rank - self.seen[rank] for rank in RANKS)
        outputs = dict(zip(COUNT_NAMES, unseen, strict=True))
        outputs["recent"] = pack(self.recent, CARD_BITS)

        if pins.issued:
            self.seen[pins.card] += 1
            self.recent.appendleft(pins.card)
        if pins.refill or pins.reset:
            self.seen.clear()
        if pins.reset:
            self.recent.clear()
        return outputs
