"""A blackjack player. `Player` keeps the seat protocol and adds up the cards; you decide."""

from amaranth import Module

from blackjack_hdl.players.player import Player


class MyPlayer(Player):
    def choose_bet(self, m: Module) -> None:
        # You can read self.balance, self.numHands, self.random, and the unseen cards:
        # self.numA, self.num2 ... self.numK. A bet of 0 sits the hand out.
        m.d.comb += self.wager.eq(1)

    def choose_play(self, m: Module) -> None:
        # You can also read self.hand.soft (an ace counts as 11) and self.up_card(m), 2 to 11.
        # While self.hit is low, you stand.
        with m.If(self.hand.total < 17):
            m.d.comb += self.hit.eq(1)
