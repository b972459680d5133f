"""A seat that never plays: it bets 0, or hits at bet time, or on the last hand says nothing."""

from amaranth import Module
from amaranth.lib import wiring

from blackjack_hdl.seat import SeatSignature
from blackjack_models.events import View
from blackjack_models.hands import Cards
from blackjack_models.rules import Rules
from blackjack_models.strategies import Strategy
from blackjack_tb.roster import PlayerKind, Seat


class SulkingPlayer(wiring.Component):
    def __init__(self, rules: Rules) -> None:
        super().__init__(SeatSignature(chip_bits=rules.chip_bits))

    def elaborate(self, platform: object) -> Module:
        m = Module()
        with m.If(self.numHands != 1):
            m.d.comb += [self.pHit.eq(self.numHands[0]), self.pStand.eq(~self.numHands[0])]
        return m


class Sulking(Strategy):
    def bet(self, view: View) -> int | None:
        return None if view.numHands % 2 else 0

    def hits(self, cards: Cards, view: View) -> bool:
        raise AssertionError("it is never dealt in")


SULKER = Seat("sulker", PlayerKind(SulkingPlayer, Sulking))
