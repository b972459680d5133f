"""A record of the game, kept from the seats' ports alone. Claims are made in its terms."""

from enum import IntEnum

from amaranth import Array, Cat, Module, Mux, Signal, Value
from amaranth.hdl import Assert
from amaranth.lib import wiring

from blackjack_hdl.hand import Hand
from blackjack_hdl.table import Table
from blackjack_models.signals import ACE, ANSWER_LIMIT, CARD_BITS, HOUSE, JACK, PlayerState
from blackjack_models.signals import ControllerState as State
from blackjack_tb.proofs.open_table import TableProof
from blackjack_tb.proofs.proof import implies


class Awaits(IntEnum):
    NEXT_HAND = 0
    BET = 1
    OPENING_CARDS = 2
    QUESTION = 3
    HIT_CARD = 4
    RESULT = 5


def worth(rank: Value) -> Value:
    """With an ace as 1."""
    return Mux(rank >= JACK, 10, rank)


def best_total(points: Value, ace: Value) -> Value:
    return Mux(ace & (points <= 11), points + 10, points)


class Cards:
    """The cards that one player has been dealt in this hand."""

    def __init__(self, m: Module, name: str, *, clear: Value, dealt: Value, card: Value) -> None:
        self.count = Signal(2, name=f"{name}Cards")  # 3 is three or more
        self.points = Signal(6, name=f"{name}Points")  # a bit wider than the table's
        self.ace = Signal(name=f"{name}Ace")
        self.total = Signal(6, name=f"{name}Total")
        m.d.comb += self.total.eq(best_total(self.points, self.ace))
        self.soft = self.total != self.points
        self.bust = self.total > 21
        self.blackjack = (self.count == 2) & (self.total == 21)

        points, ace = self.points + worth(card), self.ace | (card == ACE)
        self.next_total = best_total(points, ace)  # with `card`
        with m.If(clear):
            m.d.sync += [self.count.eq(0), self.points.eq(0), self.ace.eq(0)]
        with m.Elif(dealt):
            m.d.sync += [self.points.eq(points), self.ace.eq(ace)]
            m.d.sync += self.count.eq(self.count + (self.count != 3))

    def invariants(self, m: Module, hand: Hand, held: Value) -> None:
        """The score keeper's registers hold these cards."""
        m.d.comb += [
            Assert((hand.hard == self.points) & (hand.hasAce == self.ace)),
            Assert(hand.done == (self.total >= 21)),
            Assert(held == Cat(self.count > n for n in range(3))),
            Assert((self.count <= self.points) & (self.points <= 30)),
        ]
        for count in range(3):
            most = self.points + Mux(self.ace, 9, 0) <= 10 * count
            m.d.comb += Assert(implies(self.count == count, most))


class Seat:
    """What one seat has been dealt and has said, and so what the protocol owes it next."""

    def __init__(self, m: Module, number: int, ports: wiring.Component, chips: Value) -> None:
        self.number, self.ports, self.chips = number, ports, chips
        name, p = f"seat{number}", ports
        self.awaits = Signal(Awaits, name=f"{name}Awaits")
        self.silence = Signal(range(ANSWER_LIMIT), name=f"{name}Silence")

        self.dealt = p.enable & p.issued
        self.settled = p.enable & p.balanceRdy
        self.asked = p.enable & ~p.issued & ~p.balanceRdy & (self.awaits != Awaits.HIT_CARD)
        self.betting = self.asked & (self.awaits == Awaits.BET)
        self.silent = self.asked & ~p.pHit & ~p.pStand
        self.late = self.silent & (self.silence == ANSWER_LIMIT - 1)
        self.fouls = self.late | (self.asked & p.pHit & (p.pStand | self.betting))
        self.hits = self.asked & p.pHit & ~self.fouls
        self.stands = self.asked & p.pStand & ~self.fouls
        self.bets = self.betting & self.stands & (p.bet != 0)
        self.cards = Cards(m, name, clear=p.reset | p.cgNewHand, dealt=self.dealt, card=p.card)

        m.d.sync += self.silence.eq(Mux(self.silent & ~self.late & ~p.reset, self.silence + 1, 0))
        with m.If(p.reset | self.settled):
            m.d.sync += self.awaits.eq(Awaits.NEXT_HAND)
        with m.Elif(p.cgNewHand):
            m.d.sync += self.awaits.eq(Mux(chips, Awaits.BET, Awaits.NEXT_HAND))
        with m.Elif(self.dealt & (self.cards.count != 0)):
            m.d.sync += self.awaits.eq(
                Mux(self.cards.next_total < 21, Awaits.QUESTION, Awaits.RESULT)
            )
        with m.Elif(self.bets):
            m.d.sync += self.awaits.eq(Awaits.OPENING_CARDS)
        with m.Elif(self.hits):
            m.d.sync += self.awaits.eq(Awaits.HIT_CARD)
        with m.Elif(self.stands | self.fouls):
            m.d.sync += self.awaits.eq(Mux(self.betting, Awaits.NEXT_HAND, Awaits.RESULT))

    def waits_for(self, *things: Awaits) -> Value:
        return self.awaits.matches(*things)

    def invariants(self, m: Module, t: Table) -> None:
        """Where the controller is says what this seat awaits, and how many cards it has."""
        c, count = t.controller, self.cards.count
        served, passed = t.playerID == self.number, t.playerID > self.number
        undecided = self.awaits == Mux(self.cards.total < 21, Awaits.QUESTION, Awaits.RESULT)
        finished = self.waits_for(Awaits.RESULT) & (count >= 2)
        keeper = t.scoreKeeper
        self.cards.invariants(m, keeper.hands[self.number], keeper.held[self.number])
        m.d.comb += Assert(self.silence == Mux(served, c.waited, 0))

        with m.If(t.state == State.NEW_HAND):
            m.d.comb += Assert(self.waits_for(Awaits.NEXT_HAND))
        with m.Elif(t.state == State.GAME_OVER):
            pass
        with m.Elif(~c.inHand[self.number - 1]):
            m.d.comb += Assert(self.waits_for(Awaits.NEXT_HAND) & (count == 0))
        with m.Elif(t.state == State.BETS):
            m.d.comb += Assert(self.awaits == Mux(passed, Awaits.OPENING_CARDS, Awaits.BET))
            m.d.comb += Assert((count == 0) & (self.chips != 0))
        with m.Elif(t.state == State.DEAL):
            if c.rules.hole_card:
                m.d.comb += Assert(count == c.secondCard + passed)
            else:
                m.d.comb += Assert(count == Mux(passed, 2, served & c.secondCard))
            m.d.comb += Assert(Mux(count < 2, self.waits_for(Awaits.OPENING_CARDS), undecided))
        with m.Elif((t.state == State.SEATS_PLAY) & served & c.cardOwed):
            m.d.comb += Assert(self.waits_for(Awaits.HIT_CARD))
            m.d.comb += Assert((count >= 2) & (self.cards.total < 21))
        with m.Elif((t.state == State.SEATS_PLAY) & ~passed):
            m.d.comb += Assert(undecided & (count >= 2))
        with m.Elif((t.state == State.RESULTS) & passed):
            m.d.comb += Assert(self.waits_for(Awaits.NEXT_HAND) & (count >= 2))
        with m.Else():
            m.d.comb += Assert(finished)


class OnlookerProof(TableProof):
    """A proof about what the seats see, whenever they aren't being reset."""

    scope = f"{TableProof.scope} It says nothing of the self-test's own game, which no seat sees."

    def build(self, m: Module) -> None:
        super().build(m)
        t = self.table
        self.seats = [
            Seat(m, number, player, getattr(t, f"chips{number}"))
            for number, player in enumerate(t.players, 1)
        ]
        self.resetting = t.players[0].reset
        self.newHand = self.resetting | t.cgNewHand
        self.toHouse = t.issued & ~Cat(player.enable for player in t.players).any()
        self.house = Cards(m, "house", clear=self.newHand, dealt=self.toHouse, card=t.card)
        self.upCard = Signal(CARD_BITS)
        with m.If(self.newHand):
            m.d.sync += self.upCard.eq(0)
        with m.Elif(self.toHouse & (self.house.count == 0)):
            m.d.sync += self.upCard.eq(t.card)

    def claims(self, m: Module) -> None:
        with m.If(~self.resetting):
            self.game_claims(m)

    def invariants(self, m: Module) -> None:
        super().invariants(m)
        with m.If(~self.table.selfTest.testing):
            self.game_invariants(m)

    def game_claims(self, m: Module) -> None:
        raise NotImplementedError

    def game_invariants(self, m: Module) -> None:
        t, c, house = self.table, self.table.controller, self.house
        for seat in self.seats:
            seat.invariants(m, t)
        for hand in (t.scoreKeeper.hands[HOUSE], t.house.hand):
            house.invariants(m, hand, t.scoreKeeper.held[HOUSE])
        m.d.comb += Assert(t.dealerShow == self.upCard)

        steps = Array([PlayerState.FIRST_CARD, PlayerState.SECOND_CARD, *[PlayerState.PLAY] * 2])
        inStep = t.house.state == steps[house.count]
        with m.Switch(t.state):
            with m.Case(State.BETS):
                m.d.comb += Assert((t.house.state == PlayerState.BET) & (house.count == 0))
            with m.Case(State.DEAL):
                m.d.comb += Assert(inStep & (house.count == (c.secondCard & self.rules.hole_card)))
            with m.Case(State.SEATS_PLAY):
                m.d.comb += Assert(inStep & (house.count == 1))
            with m.Case(State.HOUSE_PLAYS):
                mayDraw = (house.count == 1) | ((house.count >= 2) & t.house.hit)
                m.d.comb += Assert(inStep & (c.waited == 0))
                m.d.comb += Assert(Mux(c.cardOwed, mayDraw, house.count >= 2))
