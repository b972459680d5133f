"""The table keeps rules 1 to 6 of docs/seat-protocol.md. `Counter` has the counts of rule 5."""

from amaranth import Module, Mux, Signal
from amaranth.hdl import Assert, Assume, Cover

from blackjack_models.rules import Rules
from blackjack_models.signals import ACE, ANSWER_LIMIT, KING, MOST_NUM_HANDS, NOBODY
from blackjack_models.signals import ControllerState as State
from blackjack_tb.proofs.onlooker import Awaits, OnlookerProof, Seat
from blackjack_tb.proofs.proof import among, ever, implies


class Protocol(OnlookerProof):
    claim = "The table keeps the seat protocol."

    def __init__(self, rules: Rules, seats: int) -> None:
        super().__init__(rules, seats)
        self.long_run = seats == 1  # only the smallest table waits for a silent seat to foul
        if self.long_run:
            self.cover_clocks = range(ANSWER_LIMIT + 2, ANSWER_LIMIT + 3)

    def build(self, m: Module) -> None:
        super().build(m)
        t = self.table
        self.ranOut = Signal()  # a fixed list had no card: the game ends in the middle of a hand
        self.announced = Signal()
        self.handNumber = Signal(range((self.rules.hands or 0) + 2))
        m.d.sync += [
            self.ranOut.eq(~self.resetting & (self.ranOut | (t.listEnable & t.cgEmpty))),
            self.announced.eq(~self.resetting & t.cgNewHand),
            self.handNumber.eq(Mux(self.resetting, 0, self.handNumber + t.cgNewHand)),
        ]

        self.mustStay, self.mustFall = Signal(t.seats), Signal(t.seats)
        self.fouls = [Signal(self.rules.tally_bits, name=f"fouls{s.number}") for s in self.seats]
        for index, (seat, fouls) in enumerate(zip(self.seats, self.fouls, strict=True)):
            owed = seat.waits_for(Awaits.HIT_CARD)
            reaches21 = seat.dealt & (seat.cards.next_total >= 21)
            thinking = seat.silent & ~seat.late
            m.d.sync += [
                self.mustStay[index].eq(thinking | seat.hits | (owed & ~reaches21)),
                self.mustFall[index].eq(seat.stands | seat.fouls | reaches21 | seat.settled),
                fouls.eq(fouls + (seat.fouls & ~fouls.all())),
            ]
        with m.If(self.resetting):
            m.d.sync += [signal.eq(0) for signal in (self.mustStay, self.mustFall, *self.fouls)]

    def game_claims(self, m: Module) -> None:
        m.d.comb += Assert(sum(seat.ports.enable for seat in self.seats) <= 1)
        for index, seat in enumerate(self.seats):
            self._seat_claims(m, index, seat)

    def _seat_claims(self, m: Module, index: int, seat: Seat) -> None:
        t, p = self.table, seat.ports
        m.d.comb += Assert(Mux(p.issued, among(p.card, ACE, KING), p.card == 0))
        m.d.comb += Assert(p.dealerShow == self.upCard)

        # Nothing comes out of turn, and no hand or game ends while the seat is owed something.
        with m.If(p.cgNewHand):
            m.d.comb += Assert(~p.enable & ~self.announced & seat.waits_for(Awaits.NEXT_HAND))
        with m.If(t.gameOver):
            m.d.comb += Assert(~p.enable & (seat.waits_for(Awaits.NEXT_HAND) | self.ranOut))
        with m.If(seat.asked):
            m.d.comb += Assert(seat.waits_for(Awaits.BET, Awaits.QUESTION))
            m.d.comb += Assert(self.house.count == Mux(seat.betting, 0, 1))
        with m.If(seat.dealt):
            m.d.comb += Assert(seat.waits_for(Awaits.OPENING_CARDS, Awaits.HIT_CARD))
        with m.If(seat.settled):
            m.d.comb += Assert(seat.waits_for(Awaits.RESULT) & ~p.issued)

        with m.If(self.mustStay[index]):
            m.d.comb += Assert(p.enable | self.ranOut)
        with m.If(self.mustFall[index]):
            m.d.comb += Assert(~p.enable)
        m.d.comb += Assert(getattr(t, f"fouls{seat.number}") == self.fouls[index])

        with m.If(p.enable):
            left = self.rules.hands + 1 - self.handNumber if self.rules.hands else MOST_NUM_HANDS
            m.d.comb += Assert(p.numHands == Mux(left < MOST_NUM_HANDS, left, MOST_NUM_HANDS))

    def game_invariants(self, m: Module) -> None:
        super().game_invariants(m)
        t = self.table
        m.d.comb += Assert(implies(self.ranOut, t.gameOver))
        m.d.comb += Assert(implies(self.announced, t.state == State.BETS))
        if self.rules.hands:
            paid = t.state.matches(State.RESULTS) & (t.playerID != NOBODY)
            between = t.state == State.NEW_HAND
            with m.If(~t.gameOver):
                m.d.comb += Assert(self.handNumber == t.hands + ~(paid | between))
                m.d.comb += Assert(self.handNumber + between <= self.rules.hands)

    def covers(self, m: Module) -> None:
        seat = self.seats[-1]
        if self.long_run:
            m.d.comb += Cover(ever(m, seat.late))
        else:
            m.d.comb += Cover(seat.settled & (seat.cards.count == 3) & (self.fouls[-1] == 1))
            m.d.comb += Cover(seat.betting & seat.fouls)

    def hints(self, m: Module) -> None:
        super().hints(m)
        if self.long_run:
            p = self.seats[-1].ports
            m.d.comb += Assume(~p.pHit & ~p.pStand)
