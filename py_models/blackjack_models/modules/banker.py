"""The banker's model."""

from blackjack_models import chips
from blackjack_models.modules.model import Outputs, Pins, by_seat, pack
from blackjack_models.rules import OPEN_TALLY_LIMIT, Rules
from blackjack_models.signals import BankerState, Ending


class BankerModel:
    def __init__(self, rules: Rules, seats: int) -> None:
        self.rules = rules
        self.seats = range(1, seats + 1)
        self.reset()

    def reset(self) -> None:
        self.chips = dict.fromkeys(self.seats, self.rules.starting_chips)
        self.stakes: dict[int, int] = {}
        self.hands = 0
        self.paid = self.out_of_cards = False

    def step(self, pins: Pins) -> Outputs:
        outputs = self.outputs(pins)
        if pins.takeAction:
            for seat, stake in self.stakes.items():
                action = pins.action >> 2 * (seat - 1) & 0b11
                self.chips[seat] = chips.settle(self.rules, self.chips[seat], stake, action)
            self.hands = min(self.hands + 1, self.rules.hands or OPEN_TALLY_LIMIT)
            self.paid = True
        if pins.cgNewHand:
            self.stakes, self.paid = {}, False
        if pins.takeBet:
            self.stakes[pins.playerID] = outputs["stake"]
        if pins.cgEmpty:
            self.out_of_cards = True
        if pins.reset:
            self.reset()
        return outputs

    def outputs(self, pins: Pins) -> Outputs:
        balances = list(self.chips.values())
        balance = self.chips.get(pins.playerID, 0)
        telling = self.paid and pins.playerID in self.seats
        ended = chips.ending(self.rules, balances, self.hands)
        return {
            "state": BankerState.PAID if self.paid else BankerState.OPEN,
            "stake": min(pins.bet, balance),
            "balance": balance,
            "balanceRdy": telling,
            "solvent": pack((held > 0 for held in balances), 1),
            "hands": self.hands,
            "numHands": chips.hands_left(self.rules, self.hands - telling),
            "ended": ended or (Ending.CARDS if self.out_of_cards else Ending.NONE),
            **by_seat("chips", balances),
        }
