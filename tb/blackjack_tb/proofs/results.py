"""A hand's total is right for any cards, and so is each result."""

from amaranth import Cat, Module, Value
from amaranth.hdl import Assert, Cover

from blackjack_models.signals import HOUSE, Action
from blackjack_models.signals import ControllerState as State
from blackjack_tb.proofs.onlooker import Cards, OnlookerProof
from blackjack_tb.proofs.proof import first_match, implies


class Results(OnlookerProof):
    claim = "Every total is right, the house draws by its rule, and every result is right."

    def result(self, mine: Cards) -> Value:
        house = self.house
        return first_match(
            (mine.blackjack & house.blackjack & self.rules.blackjacks_push, Action.PUSH),
            (mine.blackjack, Action.BLACKJACK),
            (mine.bust, Action.LOSE),
            (house.blackjack, Action.LOSE),
            (house.bust, Action.WIN),
            (mine.total > house.total, Action.WIN),
            (mine.total < house.total, Action.LOSE),
            otherwise=Action.PUSH,
        )

    def house_must_draw(self) -> Value:
        house, hands = self.house, [seat.cards for seat in self.seats]
        soft17 = (house.total == 17) & house.soft
        short = (house.total < 17) | (soft17 & self.rules.house_hits_soft_17)
        rivals = Cat((hand.count != 0) & ~hand.bust & ~hand.blackjack for hand in hands)
        return (house.count < 2) | (short & (rivals.any() | self.rules.house_always_draws))

    def game_claims(self, m: Module) -> None:
        t = self.table
        hands = {HOUSE: self.house} | {seat.number: seat.cards for seat in self.seats}
        for player, hand in hands.items():
            with m.If(t.playerID == player):
                m.d.comb += Assert((t.total == hand.total) & (t.skBust == hand.bust))

        m.d.comb += Assert(implies(self.toHouse, self.house_must_draw()))
        m.d.comb += Assert(implies(t.takeAction, ~self.house_must_draw()))
        for seat in self.seats:
            with m.If(seat.settled):
                m.d.comb += Assert(seat.ports.action == self.result(seat.cards))

    def game_invariants(self, m: Module) -> None:
        super().game_invariants(m)
        t = self.table
        with m.If(t.state == State.HOUSE_PLAYS):
            m.d.comb += Assert(implies(t.controller.cardOwed, self.house_must_draw()))
        with m.If(t.state == State.RESULTS):
            m.d.comb += Assert(~self.house_must_draw())
            for seat in self.seats:
                right = seat.ports.action == self.result(seat.cards)
                m.d.comb += Assert(implies(seat.cards.count, right))

    def covers(self, m: Module) -> None:
        seat = self.seats[-1]
        m.d.comb += [Cover(seat.settled & (seat.ports.action == action)) for action in Action]
