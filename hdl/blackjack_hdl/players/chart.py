"""Weathers's chart player."""

from amaranth import Module

from blackjack_hdl.players.player import FlatBettor, Player


def play_the_chart(m: Module, player: Player) -> None:
    total, up = player.hand.total, player.up_card(m)
    with m.If(player.hand.soft):
        with m.If((total < 18) | ((total == 18) & (up >= 9))):
            m.d.comb += player.hit.eq(1)
    with m.Elif(total < 12):
        m.d.comb += player.hit.eq(1)
    with m.Elif(total < 17):
        with m.If((up >= 7) | ((total == 12) & (up <= 3))):
            m.d.comb += player.hit.eq(1)


class ChartPlayer(FlatBettor):
    """Bets flat, and plays the usual strategy chart without its doubles and splits."""

    def choose_play(self, m: Module) -> None:
        play_the_chart(m, self)
