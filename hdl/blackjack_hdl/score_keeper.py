"""The score keeper: adds up every hand, says who won, and keeps the statistics."""

from dataclasses import dataclass

from amaranth import Cat, Module, ResetInserter, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.hand import Hand
from blackjack_hdl.ports import of_seats, per_seat
from blackjack_models.rules import Rules
from blackjack_models.signals import CARD_BITS, HOUSE, ID_BITS, TALLY_NAMES, TOTAL_BITS, Action


@dataclass
class _Watched:
    hand: Hand
    dealt: Value  # it holds a card
    blackjack: Value


class ScoreKeeper(wiring.Component):
    """Gives each `issued` card to the hand of `playerID`, until `cgNewHand` clears them all.

    `total`, `skBust` and `skDone` (it may take no more cards) describe the hand of `playerID`.
    One clock after `handOver` comes `takeAction`, with two bits of `action` for each seat, the
    first seat lowest; a seat with no cards gets a push. Tallies follow a clock later.
    """

    def __init__(self, rules: Rules, *, seats: int) -> None:
        self.rules = rules
        self.seats = seats
        names = {HOUSE: "house"} | {seat: f"seat{seat}" for seat in range(1, seats + 1)}
        self.hands = {player: Hand() for player in names}
        self.held = {player: Signal(3, name=f"{name}Held") for player, name in names.items()}
        ports = {
            "reset": In(1),
            "cgNewHand": In(1),
            "playerID": In(ID_BITS),
            "issued": In(1),
            "card": In(CARD_BITS),
            "dealerShow": Out(CARD_BITS),
            "total": Out(TOTAL_BITS),
            "skBust": Out(1),
            "skDone": Out(1),
            "handOver": In(1),
            "takeAction": Out(1),
            "action": Out(2 * seats),
            "foul": In(1),
            **per_seat("chips", In(rules.chip_bits), seats),
            **per_seat("rank", Out(ID_BITS), seats),
        }
        for name in (*TALLY_NAMES, "fouls"):
            ports |= per_seat(name, Out(rules.tally_bits), seats)
        super().__init__(ports)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        house = self._watch(m, HOUSE, "house")
        seats = [self._watch(m, seat, f"seat{seat}") for seat in range(1, self.seats + 1)]

        with m.If(self.cgNewHand):
            m.d.sync += self.dealerShow.eq(0)
        with m.Elif(house.hand.take & ~house.dealt):
            m.d.sync += self.dealerShow.eq(self.card)

        if not self.rules.house_always_draws:
            contested = Cat(seat.dealt & ~seat.hand.bust & ~seat.blackjack for seat in seats).any()
            with m.If((self.playerID == HOUSE) & ~contested):
                m.d.comb += self.skDone.eq(1)

        m.d.sync += self.takeAction.eq(self.handOver)
        for index, seat in enumerate(seats):
            action = self.action.word_select(index, 2)
            with m.If(self.handOver):
                self._judge(m, action, seat, house)
            with m.If(self.takeAction & seat.dealt):
                with m.Switch(action):
                    for result, name in zip(Action, TALLY_NAMES, strict=True):
                        with m.Case(result):
                            _count(m, of_seats(self, name)[index])
            with m.If(self.foul & (self.playerID == index + 1)):
                _count(m, of_seats(self, "fouls")[index])

        chips = of_seats(self, "chips")
        for mine, rank in zip(chips, of_seats(self, "rank"), strict=True):
            m.d.comb += rank.eq(1 + sum(other > mine for other in chips if other is not mine))
        return ResetInserter(self.reset)(m)

    def _watch(self, m: Module, player: int, name: str) -> _Watched:
        m.submodules[name] = hand = self.hands[player]
        m.d.comb += [hand.clear.eq(self.cgNewHand), hand.card.eq(self.card)]
        with m.If(self.playerID == player):
            m.d.comb += [
                hand.take.eq(self.issued),
                self.total.eq(hand.total),
                self.skBust.eq(hand.bust),
                self.skDone.eq(hand.done),
            ]

        # A 1 for each of the first three cards. A blackjack is worked out from this, and so
        # can't outlive its hand as the 2005 flag did.
        held = self.held[player]
        with m.If(self.cgNewHand):
            m.d.sync += held.eq(0)
        with m.Elif(hand.take):
            m.d.sync += held.eq(Cat(1, held))
        return _Watched(hand, dealt=held[0], blackjack=hand.done & ~held[2])

    def _judge(self, m: Module, action: Value, seat: _Watched, house: _Watched) -> None:
        with m.If(~seat.dealt):
            m.d.sync += action.eq(Action.PUSH)
        with m.Elif(seat.blackjack):
            m.d.sync += action.eq(Action.BLACKJACK)
            if self.rules.blackjacks_push:
                with m.If(house.blackjack):
                    m.d.sync += action.eq(Action.PUSH)
        with m.Elif(seat.hand.bust | house.blackjack):
            m.d.sync += action.eq(Action.LOSE)
        with m.Elif(house.hand.bust | (seat.hand.total > house.hand.total)):
            m.d.sync += action.eq(Action.WIN)
        with m.Elif(seat.hand.total == house.hand.total):
            m.d.sync += action.eq(Action.PUSH)
        with m.Else():
            m.d.sync += action.eq(Action.LOSE)


def _count(m: Module, tally: Signal) -> None:
    with m.If(~tally.all()):
        m.d.sync += tally.eq(tally + 1)
