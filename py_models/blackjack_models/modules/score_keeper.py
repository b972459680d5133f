"""The score keeper's model."""

from collections import Counter

from blackjack_models import chips, hands
from blackjack_models.modules.model import Outputs, Pins, by_seat, pack
from blackjack_models.rules import Rules
from blackjack_models.signals import HOUSE, TALLY_NAMES, Action


class ScoreKeeperModel:
    def __init__(self, rules: Rules, seats: int) -> None:
        self.rules = rules
        self.seats = range(1, seats + 1)
        self.reset()

    def reset(self) -> None:
        self.cards: dict[int, list[int]] = {player: [] for player in (*self.seats, HOUSE)}
        self.actions = dict.fromkeys(self.seats, Action.LOSE)
        self.judged = False
        self.counts: Counter[tuple[str, int]] = Counter()

    def step(self, pins: Pins) -> Outputs:
        outputs = self.outputs(pins)
        if self.judged:
            for seat, action in self.actions.items():
                self.counts[TALLY_NAMES[action], seat] += bool(self.cards[seat])
        self.counts["fouls", pins.playerID] += pins.foul

        self.judged = pins.handOver
        if pins.handOver:
            self.actions = {seat: self.judge(self.cards[seat]) for seat in self.seats}
        if pins.issued and pins.playerID in self.cards:
            self.cards[pins.playerID].append(pins.card)
        if pins.cgNewHand:
            self.cards = {player: [] for player in self.cards}
        if pins.reset:
            self.reset()
        return outputs

    def judge(self, cards: list[int]) -> Action:
        return hands.result(self.rules, cards, self.cards[HOUSE]) if cards else Action.PUSH

    def outputs(self, pins: Pins) -> Outputs:
        served = self.cards.get(pins.playerID, [])
        house_rests = pins.playerID == HOUSE and not hands.house_must_draw(
            self.rules, (self.cards[seat] for seat in self.seats)
        )
        outputs = {
            "dealerShow": next(iter(self.cards[HOUSE]), 0),
            "total": hands.total(served),
            "skBust": hands.is_bust(served),
            "skDone": hands.total(served) >= 21 or house_rests,
            "takeAction": self.judged,
            "action": pack(self.actions.values(), 2),
            **by_seat("rank", chips.ranks([getattr(pins, f"chips{seat}") for seat in self.seats])),
        }
        for name in (*TALLY_NAMES, "fouls"):
            counts = (self.counts[name, seat] for seat in self.seats)
            outputs |= by_seat(name, (chips.tally(self.rules, count) for count in counts))
        return outputs
