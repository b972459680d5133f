"""The self-test's model."""

from blackjack_models import constants as c
from blackjack_models.modules.model import Outputs, Pins
from blackjack_models.self_test import fold_card, fold_result
from blackjack_models.signals import SelfTestState as State


class SelfTestModel:
    def __init__(self, expected: int) -> None:
        self.expected = expected
        self.begin(State.IDLE)

    def begin(self, state: State) -> None:
        self.state = state
        self.cards = list(c.SELF_TEST_CARDS)
        self.signature = 0

    def step(self, pins: Pins) -> Outputs:
        outputs = self.outputs(pins)
        if pins.reset:
            self.begin(State.IDLE)
        elif not pins.bistEnable:
            self.state = State.IDLE
        elif self.state == State.IDLE:
            self.begin(State.RUNNING)
        elif self.state == State.RUNNING:
            self.watch(pins)
        return outputs

    def outputs(self, pins: Pins) -> Outputs:
        testing = self.state != State.IDLE
        hits = pins.dealerShow > 0 and pins.total < c.STAND_IN_STANDS_FROM
        return {
            "state": self.state,
            "testing": testing,
            "restart": testing != pins.bistEnable,
            "bistDone": self.state in (State.PASSED, State.FAILED),
            "bistPass": self.state == State.PASSED,
            "bistSignature": self.signature,
            "bistCard": self.cards[0] if self.cards else 0,
            "bistHit": testing and hits,
            "bistStand": testing and not hits,
            "bistBet": c.STAND_IN_BET,
        }

    def watch(self, pins: Pins) -> None:
        if pins.listNext:
            self.cards.pop(0)
        if pins.gameOver:
            self.state = State.PASSED if self.signature == self.expected else State.FAILED
        elif pins.issued:
            self.signature = fold_card(self.signature, pins.playerID, pins.card)
        elif pins.balanceRdy:
            self.signature = fold_result(
                self.signature, pins.playerID, pins.seatAction, pins.balance
            )
