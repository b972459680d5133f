"""Invariants that most proofs need: where the table's modules can be, relative to each other."""

from amaranth import Cat, Module
from amaranth.hdl import Assert

from blackjack_hdl.table import Table
from blackjack_models.signals import ACE, ANSWER_LIMIT, HOUSE, KING, NOBODY, BankerState
from blackjack_models.signals import ControllerState as State
from blackjack_tb.proofs.proof import among, implies


def invariants(m: Module, t: Table) -> None:
    c, hole_card = t.controller, t.controller.rules.hole_card
    nobody, house = t.playerID == NOBODY, t.playerID == HOUSE
    seat = Cat((t.playerID == index + 1) & c.inHand[index] for index in range(t.seats)).any()
    paid = t.banker.state == BankerState.PAID
    m.d.comb += [
        Assert(t.state.matches(*State)),
        Assert((t.issued == (t.card != 0)) & (t.card <= KING)),
        Assert(implies(t.holeDrawn, among(t.cardGenerator.hole, ACE, KING) & hole_card)),
        Assert((c.waited < ANSWER_LIMIT) & implies(c.waited, c.asking)),
        Assert(t.takeAction == ((t.state == State.RESULTS) & nobody)),
    ]
    with m.Switch(t.state):
        with m.Case(State.NEW_HAND):
            m.d.comb += Assert(nobody & ~t.issued & ~t.holeDrawn & ~c.cardOwed)
        with m.Case(State.BETS):
            m.d.comb += Assert((seat | house) & ~paid & ~c.secondCard)
            m.d.comb += Assert(~t.issued & ~t.holeDrawn & ~c.cardOwed)
        with m.Case(State.DEAL):
            lastCard = house & c.secondCard
            m.d.comb += Assert((seat | house) & ~paid & ~c.cardOwed)
            m.d.comb += Assert(implies(t.holeDrawn, lastCard))
            m.d.comb += Assert(implies(lastCard, ~t.issued & hole_card))
        with m.Case(State.SEATS_PLAY):
            m.d.comb += Assert(seat & ~paid & (t.holeDrawn == hole_card))
            m.d.comb += Assert(implies(t.issued, c.cardOwed))
        with m.Case(State.HOUSE_PLAYS):
            m.d.comb += Assert(house & ~paid & ~t.holeDrawn & implies(t.issued, c.cardOwed))
        with m.Case(State.RESULTS):
            m.d.comb += Assert((nobody | seat | (house & (c.inHand == 0))) & (paid != nobody))
            m.d.comb += Assert(~t.issued & ~t.holeDrawn & ~c.cardOwed)
        with m.Case(State.GAME_OVER):
            m.d.comb += Assert(nobody & ~t.issued)
