"""No seat can stall the table: every hand ends within a fixed number of clocks."""

from amaranth import Module, Mux, Signal, Value
from amaranth.hdl import Assert, Cover

from blackjack_models.rules import Rules
from blackjack_models.signals import ANSWER_LIMIT, HOUSE, NOBODY
from blackjack_models.signals import ControllerState as State
from blackjack_tb.proofs.onlooker import OnlookerProof

HIT = ANSWER_LIMIT + 1  # the slowest question, and the clock that issues the card
TURN = 19 * HIT + 1  # each hit adds a point or more, from 2 to 21
HOUSE_TURN = 2 * 21 + 1


class Progress(OnlookerProof):
    scope = (
        f"{OnlookerProof.scope} The bound leaves out clocks spent on the card source: mixing the "
        "seed (see the generator proof), and tries that miss, whose number is a matter of chance "
        "(the never dry proof shows that each can hit)."
    )

    def __init__(self, rules: Rules, seats: int) -> None:
        super().__init__(rules, seats)
        # The clock by which each phase has begun.
        self.deal = seats * ANSWER_LIMIT + 1
        self.play = self.deal + 2 * (seats + 1) + 1
        self.house_plays = self.play + seats * TURN
        self.results = self.house_plays + HOUSE_TURN
        self.limit = self.results + seats + 1
        self.claim = f"No seat can stall the table: a hand ends within {self.limit:,} clocks."

    def build(self, m: Module) -> None:
        super().build(m)
        t = self.table
        waitsForCards = ~t.cgReady | (self.shoe.draw & ~self.shoe.found)
        self.clocks = Signal(range(self.limit + 2))
        with m.If(self.newHand):
            m.d.sync += self.clocks.eq(0)
        with m.Elif(~waitsForCards & ~t.gameOver):
            m.d.sync += self.clocks.eq(self.clocks + 1)

    def game_claims(self, m: Module) -> None:
        m.d.comb += Assert(self.clocks <= self.limit)

    def game_invariants(self, m: Module) -> None:
        super().game_invariants(m)
        t, c = self.table, self.table.controller

        def at_most(state: State, clocks: Value | int) -> None:
            with m.If(t.state == state):
                m.d.comb += Assert(self.clocks <= clocks, src_loc_at=1)

        for place, player in enumerate([*range(1, t.seats + 1), HOUSE]):
            with m.If(t.playerID == player):
                at_most(State.BETS, place * ANSWER_LIMIT + c.waited)
                if self.rules.hole_card:
                    cards = Mux(c.secondCard, t.seats + 1 + place, place)
                else:
                    cards = 2 * place + c.secondCard
                at_most(State.DEAL, self.deal + cards + (t.issued | t.holeDrawn))
                at_most(State.RESULTS, self.results + 1 + min(place, t.seats - 1))
        with m.If(t.playerID == NOBODY):
            at_most(State.RESULTS, self.results)

        for place, seat in enumerate(self.seats):
            hits = _up_to_21(seat.cards.points) - 2
            thinking = Mux(c.cardOwed, ANSWER_LIMIT - 1 + t.issued, c.waited)
            with m.If(t.playerID == seat.number):
                at_most(State.SEATS_PLAY, self.play + place * TURN + hits * HIT + thinking)
        at_most(State.HOUSE_PLAYS, self.house_plays + 2 * _up_to_21(self.house.points) + t.issued)

    def covers(self, m: Module) -> None:
        m.d.comb += Cover(self.table.cgNewHand & (self.seats[-1].cards.count == 3))


def _up_to_21(points: Value) -> Value:
    return Mux(points < 21, points, 21)
