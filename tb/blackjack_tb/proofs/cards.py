"""Every card has a rank, and no rank is dealt more often than the shoe holds it."""

from amaranth import Module, Mux, Signal
from amaranth.hdl import Assert, Assume, Cover

from blackjack_models.rules import Rules
from blackjack_models.signals import ACE, KING
from blackjack_models.signals import ControllerState as State
from blackjack_tb.proofs.dealt import DealtProof
from blackjack_tb.proofs.proof import among, ever, first_match
from blackjack_tb.proofs.sums import Drawn


class Cards(DealtProof):
    claim = "Every card has a rank from 1 to 13, and no rank is dealt more than the shoe holds."

    def __init__(self, rules: Rules, seats: int) -> None:
        super().__init__(rules, seats)
        # A refill may be hundreds of clocks away. Only the smallest table goes that far.
        self.long_run = seats == 1 and rules.refill_after > 0
        if self.long_run:
            self.cover_clocks = range(260, 261)

    def build(self, m: Module) -> None:
        super().build(m)
        self.allDealt = Signal(len(self.shoe.drawn), name="allDealt")
        m.d.sync += self.allDealt.eq(Mux(self.refilled, 0, self.allDealt + self.table.issued))
        self.drawn = Drawn(m, self.shoe)

    def claims(self, m: Module) -> None:
        t = self.table
        with m.If(t.issued):
            m.d.comb += Assert(among(t.card, ACE, KING))
        for rank, dealt in self.dealt.items():
            with m.If(self.face_up(rank)):
                m.d.comb += Assert(dealt < self.rules.cards_per_rank)

        # Or a table could keep that promise by refilling whenever it liked.
        m.d.comb += Assert(t.refill == (t.cgNewHand & (self.allDealt >= self.rules.refill_after)))

    def invariants(self, m: Module) -> None:
        super().invariants(m)
        t = self.table
        self.drawn.invariants(m)
        m.d.comb += Assert(self.shoe.drawn == self.allDealt + t.issued + t.holeDrawn)

    def covers(self, m: Module) -> None:
        lastAce = self.face_up(ACE) & (self.dealt[ACE] == self.rules.cards_per_rank - 1)
        m.d.comb += Cover(ever(m, lastAce))
        if self.long_run or not self.rules.refill_after:
            m.d.comb += Cover(ever(m, self.table.refill & (self.allDealt != 0)))

    def hints(self, m: Module) -> None:
        super().hints(m)
        t = self.table
        for p in t.players:  # they bet 1, and always hit
            m.d.comb += [Assume(p.bet == 1), Assume(p.pHit == ~p.pStand)]
            m.d.comb += Assume(p.pStand == (t.state == State.BETS))
        if self.long_run:
            lowest = [(left, rank) for rank, left in self.shoe.counts.items()]
            m.d.comb += Assume(t.listCard == first_match(*lowest, otherwise=0))
