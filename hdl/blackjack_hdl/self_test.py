"""The self-test: plays a known game on the table and checks how it came out."""

from amaranth import Array, C, Cat, Module, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_models import constants as c
from blackjack_models.rules import Rules
from blackjack_models.signals import CARD_BITS, ID_BITS, TOTAL_BITS, Action
from blackjack_models.signals import SelfTestState as State


class SelfTest(wiring.Component):
    """While `bistEnable` is high, deals a built-in list and stands in for every seat.

    Every card and every result is folded into `bistSignature`. One clock after the game is over
    `bistDone` rises, with `bistPass` if that equals `signature`, and they stay until `bistEnable`
    falls. `restart` asks for a new game on the way in and on the way out.
    """

    def __init__(self, rules: Rules, *, signature: int) -> None:
        self.expected = signature
        super().__init__(
            {
                "reset": In(1),
                "bistEnable": In(1),
                "state": Out(State),
                "testing": Out(1),
                "restart": Out(1),
                "bistDone": Out(1),
                "bistPass": Out(1),
                "bistSignature": Out(c.SIGNATURE_BITS),
                # The list.
                "bistCard": Out(CARD_BITS, init=c.SELF_TEST_CARDS[0]),
                "listNext": In(1),
                # The stand-in.
                "dealerShow": In(CARD_BITS),
                "total": In(TOTAL_BITS),
                "bistHit": Out(1),
                "bistStand": Out(1),
                "bistBet": Out(rules.chip_bits, init=c.STAND_IN_BET),
                # The outcome.
                "playerID": In(ID_BITS),
                "issued": In(1),
                "card": In(CARD_BITS),
                "balanceRdy": In(1),
                "seatAction": In(Action),
                "balance": In(rules.chip_bits),
                "gameOver": In(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        # `bistCard` is a register, which keeps this ROM off the card generator's longest path.
        later = Array(C(rank, CARD_BITS) for rank in (*c.SELF_TEST_CARDS[1:], 0))
        position = Signal(range(len(later) + 1))
        m.d.comb += [
            self.testing.eq(self.state != State.IDLE),
            self.restart.eq(self.bistEnable ^ self.testing),
            self.bistPass.eq(self.state == State.PASSED),
            self.bistDone.eq(self.bistPass | (self.state == State.FAILED)),
        ]

        # No up-card yet means that the question is the bet.
        with m.If(self.testing):
            with m.If((self.dealerShow != 0) & (self.total < c.STAND_IN_STANDS_FROM)):
                m.d.comb += self.bistHit.eq(1)
            with m.Else():
                m.d.comb += self.bistStand.eq(1)

        # A multiple-input signature register: a CRC that takes in a word at each step.
        outcome = Signal.like(self.bistSignature)
        feedback = self.bistSignature[-1].replicate(c.SIGNATURE_BITS) & c.SIGNATURE_POLYNOMIAL
        folded = self.bistSignature.shift_left(1) ^ feedback ^ outcome

        # With this test first, a table that ties `bistEnable` low synthesises without any of it.
        with m.If(~self.bistEnable):
            m.d.sync += self.state.eq(State.IDLE)
        with m.Elif(self.state == State.IDLE):
            m.d.sync += [
                self.state.eq(State.RUNNING),
                position.eq(0),
                self.bistCard.eq(self.bistCard.init),
                self.bistSignature.eq(0),
            ]
        with m.Elif(self.state == State.RUNNING):
            with m.If(self.listNext):
                m.d.sync += [self.bistCard.eq(later[position]), position.eq(position + 1)]
            with m.If(self.gameOver):
                with m.If(self.bistSignature == self.expected):
                    m.d.sync += self.state.eq(State.PASSED)
                with m.Else():
                    m.d.sync += self.state.eq(State.FAILED)
            with m.Elif(self.issued):
                m.d.comb += outcome.eq(Cat(self.playerID, self.card))
                m.d.sync += self.bistSignature.eq(folded)
            with m.Elif(self.balanceRdy):
                m.d.comb += outcome.eq(Cat(self.playerID, self.seatAction, self.balance))
                m.d.sync += self.bistSignature.eq(folded)
        return ResetInserter(self.reset)(m)
