"""No seat can tell what the hole card is until it is shown."""

from collections.abc import Iterator

from amaranth import Cat, Module, Signal, Value
from amaranth.hdl import Assert, Assume, Cover
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.ports import of_seats, ports_of, unseen_counts
from blackjack_hdl.table import Table
from blackjack_models.rules import Rules
from blackjack_models.signals import ControllerState as State
from blackjack_tb.proofs.open_table import TableProof, open_table
from blackjack_tb.proofs.proof import free


class HoleCard(TableProof):
    """Two whole tables, each with its own real shoe, and its own words or list to draw by."""

    claim = "Two tables with different hole cards look the same from every seat until it is shown."
    scope = (
        "Two whole tables, with any resets and self-test. The card source is abstract: each has "
        "its own words or list. Given: the same answers, the same face-up cards, and tries at a "
        "card that miss together (a test shows that a draw's time says nothing of its rank). "
        "`random` and `cgReady` are taken to be equal, since the streams' inputs are proved "
        "equal; the generator proof shows that `random` takes nothing from the cards."
    )

    def __init__(self, rules: Rules, seats: int) -> None:
        super().__init__(rules, seats)
        self.twin = open_table(rules, seats)
        self.seats = list(zip(self.table.players, self.twin.players, strict=True))
        self.streams = self.table.cardGenerator.streams, self.twin.cardGenerator.streams

    def build(self, m: Module) -> None:
        super().build(m)
        a, b = self.table, self.twin
        m.submodules.twin = b
        for port in ("globalReset", "reset", "seed", "bistEnable", "listEnable"):
            m.d.comb += getattr(b, port).eq(getattr(a, port))
        free(m, b.listCard)

        # While their hole cards are equal the tables stay together, so this may be any hand.
        self.shown, shownBefore = Signal(name="shown"), Signal()
        showing = (a.state == State.HOUSE_PLAYS) & a.issued & (a.card != b.card)
        m.d.comb += self.shown.eq(showing | shownBefore)
        m.d.sync += shownBefore.eq(self.shown & ~self.globalReset)

    def assumptions(self, m: Module) -> None:
        a, b = self.table.cardGenerator, self.twin.cardGenerator
        for seat, twin in self.seats:
            m.d.comb += [Assume(same) for same in _alike(seat, twin, Out)]
        m.d.comb += Assume(a.streams.ready == b.streams.ready)
        m.d.comb += Assume(a.streams.random == b.streams.random)
        with m.If(a.shoe.draw & b.shoe.draw):
            m.d.comb += Assume(a.shoe.found == b.shoe.found)
            with m.If(a.cgIssue & b.cgIssue & a.shoe.found):
                m.d.comb += Assume(a.shoe.rank == b.shoe.rank)

    def claims(self, m: Module) -> None:
        with m.If(~self.shown):
            for seat, twin in self.seats:
                m.d.comb += [Assert(same) for same in _alike(seat, twin, In)]
            m.d.comb += [Assert(same) for same in _alike(*self.streams, In)]

    def invariants(self, m: Module) -> None:
        with m.If(~self.shown):
            pairs = zip(_registers(self.table), _registers(self.twin), strict=True)
            m.d.comb += [Assert(mine == twins) for mine, twins in pairs]

    def covers(self, m: Module) -> None:
        a, b, (seat, _) = self.table, self.twin, self.seats[-1]
        differ = a.holeDrawn & (a.cardGenerator.hole != b.cardGenerator.hole)
        m.d.comb += Cover(differ & seat.enable & seat.issued & ~self.shown)
        m.d.comb += Cover(self.shown)


def _alike(a: wiring.Component, b: wiring.Component, flow: wiring.Flow) -> Iterator[Value]:
    return (port == getattr(b, name) for name, port in ports_of(a, flow).items())


def _registers(t: Table) -> list[Value]:
    """All that a seat's ports depend on. The hole card and the shoe's counts aren't among them."""
    c, keeper, banker = t.controller, t.scoreKeeper, t.banker
    return [
        *(c.state, c.playerID, c.inHand, c.cardOwed, c.secondCard, c.waited),
        *(t.issued, t.card, t.holeDrawn, t.cardGenerator.shoe.drawn, *unseen_counts(t)),
        *(t.dealerShow, t.takeAction, t.action, *keeper.held.values()),
        *(Cat(h.hard, h.hasAce, h.done) for h in (*keeper.hands.values(), t.house.hand)),
        *(banker.state, banker.outOfCards, t.hands, *banker.stakes, *of_seats(t, "chips")),
        *(t.selfTest.testing, t.house.state),
    ]
