"""A seat for the table's bench, which dawdles, fouls, sits out and bets more than it has.

All but its timing follows from the `random` port, so its model can foresee it and no Python need
run on its clocks.
"""

from amaranth import Module, Signal
from amaranth.lib import wiring

from blackjack_hdl.hand import Hand
from blackjack_hdl.seat import SeatSignature
from blackjack_models.events import View
from blackjack_models.hands import Cards, total
from blackjack_models.rules import Rules
from blackjack_models.signals import ANSWER_LIMIT
from blackjack_models.strategies import Strategy
from blackjack_tb.roster import PlayerKind, Seat

# What it does on each roll, which is `random` XOR the seat's salt.
SILENT, LAST_MOMENT, BOTH, HITS_AT_BET = 0, 1, 2, 3
SITS_OUT_BELOW, ALL_IN_FROM = 32, 254


class WildPlayer(wiring.Component):
    def __init__(self, rules: Rules, *, salt: int) -> None:
        self.salt = salt
        super().__init__(SeatSignature(chip_bits=rules.chip_bits))

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.hand = hand = Hand()
        m.d.comb += [
            hand.clear.eq(self.cgNewHand | self.reset),
            hand.take.eq(self.enable & self.issued),
            hand.card.eq(self.card),
        ]
        roll = self.random ^ self.salt
        waited = Signal(range(ANSWER_LIMIT + 1))
        delay = Signal.like(waited)
        m.d.comb += delay.eq(roll[4:6])
        with m.If(roll == LAST_MOMENT):
            m.d.comb += delay.eq(ANSWER_LIMIT - 1)

        with m.If(~self.enable | self.issued):
            # Nobody should be listening.
            m.d.comb += [self.pHit.eq(1), self.pStand.eq(roll[0]), self.bet.eq(-1)]
            m.d.sync += waited.eq(0)
        with m.Elif((waited != delay) | (roll == SILENT)):
            m.d.sync += waited.eq(waited + 1)
        with m.Elif(roll == BOTH):
            m.d.comb += [self.pHit.eq(1), self.pStand.eq(1), self.bet.eq(1)]
        with m.Elif(self.dealerShow == 0):
            m.d.comb += [self.pHit.eq(roll == HITS_AT_BET), self.pStand.eq(roll != HITS_AT_BET)]
            with m.If(roll >= ALL_IN_FROM):
                m.d.comb += self.bet.eq(-1)
            with m.Elif(roll >= SITS_OUT_BELOW):
                m.d.comb += self.bet.eq(roll[:1] + 1 + roll[1:2])
        with m.Else():
            hits = roll[:4] + 6 > hand.total
            m.d.comb += [self.pHit.eq(hits), self.pStand.eq(~hits)]
        return m


class Wild(Strategy):
    def __init__(self, rules: Rules, *, salt: int) -> None:
        super().__init__(rules)
        self.salt = salt

    def bet(self, view: View) -> int | None:
        roll = view.random ^ self.salt
        if roll in (SILENT, BOTH, HITS_AT_BET):
            return None
        if roll >= ALL_IN_FROM:
            return self.rules.most_chips
        return 0 if roll < SITS_OUT_BELOW else 1 + (roll % 4).bit_count()

    def hits(self, cards: Cards, view: View) -> bool | None:
        roll = view.random ^ self.salt
        return None if roll in (SILENT, BOTH) else roll % 16 + 6 > total(cards)


def wild_seats(count: int) -> tuple[Seat, ...]:
    kind = PlayerKind(WildPlayer, Wild)
    return tuple(Seat("wild", kind, (("salt", 43 * index),)) for index in range(count))
