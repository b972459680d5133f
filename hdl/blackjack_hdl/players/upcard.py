"""Troy's player."""

from amaranth import Module

from blackjack_hdl.players.player import FlatBettor


class UpcardPlayer(FlatBettor):
    """Stands above 17, or above 13 against an up-card below 7."""

    def choose_play(self, m: Module) -> None:
        with m.If(self.up_card(m) < 7):
            m.d.comb += self.hit.eq(self.hand.total <= 13)
        with m.Else():
            m.d.comb += self.hit.eq(self.hand.total <= 17)
