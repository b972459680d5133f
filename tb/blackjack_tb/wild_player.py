"""A seat for the table's bench, which dawdles, fouls, sits out and bets more than it has.

All but its timing follows from its ports, so its model can foresee it and no Python need run on its
clocks. Every port has a say, so one that is wired wrongly changes how it plays.
"""

from functools import reduce
from operator import xor

from amaranth import Module, Signal
from amaranth.lib import wiring

from blackjack_hdl.hand import Hand
from blackjack_hdl.ports import unseen_counts
from blackjack_hdl.seat import SeatSignature
from blackjack_models.events import View
from blackjack_models.hands import Cards, total
from blackjack_models.rules import Rules
from blackjack_models.signals import ANSWER_LIMIT, Action
from blackjack_models.strategies import Strategy
from blackjack_tb.roster import PlayerKind, Seat

# What it does on each roll, which is the XOR of its salt, its last result and what it sees.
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
        result = Signal(2, init=Action.PUSH)
        with m.If(self.reset):
            m.d.sync += result.eq(result.init)
        with m.Elif(self.enable & self.balanceRdy):
            m.d.sync += result.eq(self.action)
        counts = (count.shift_left(rank % 3) for rank, count in enumerate(unseen_counts(self)))
        seen = (result, self.random, self.balance, self.numHands, self.dealerShow, *counts)
        roll = Signal(8)
        m.d.comb += roll.eq(reduce(xor, (value[:8] for value in seen), self.salt))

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
        self.result: int = Action.PUSH

    def settle(self, action: int, stake: int) -> None:
        self.result = action

    def roll(self, view: View) -> int:
        counts = (count << rank % 3 for rank, count in enumerate(view.unseen))
        seen = (self.result, view.random, view.balance, view.numHands, view.dealerShow, *counts)
        return reduce(xor, seen, self.salt) % 256

    def bet(self, view: View) -> int | None:
        roll = self.roll(view)
        if roll in (SILENT, BOTH, HITS_AT_BET):
            return None
        if roll >= ALL_IN_FROM:
            return self.rules.most_chips
        return 0 if roll < SITS_OUT_BELOW else 1 + (roll % 4).bit_count()

    def hits(self, cards: Cards, view: View) -> bool | None:
        roll = self.roll(view)
        return None if roll in (SILENT, BOTH) else roll % 16 + 6 > total(cards)


def wild_seats(count: int) -> tuple[Seat, ...]:
    kind = PlayerKind(WildPlayer, Wild)
    return tuple(Seat("wild", kind, (("salt", 5 * index),)) for index in range(count))
