"""The banker: holds the bets, pays, and ends the game."""

from fractions import Fraction
from math import ceil

from amaranth import Cat, Module, ResetInserter, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.ports import of_seats, per_seat
from blackjack_models.rules import OPEN_TALLY_LIMIT, Rules
from blackjack_models.signals import ID_BITS, MOST_NUM_HANDS, NUM_HANDS_BITS, Action, Ending
from blackjack_models.signals import BankerState as State


class Banker(wiring.Component):
    """Keeps each seat's chips. `balance` shows those of `playerID`.

    `takeBet` stores `stake`, which is `bet` cut to the balance. Chips move only on `takeAction`.
    From the next clock until `cgNewHand`, `balanceRdy` is high whenever `playerID` is a seat, and
    `ended` says whether that hand was the last. A balance stops at the most chips.
    """

    def __init__(self, rules: Rules, *, seats: int) -> None:
        self.rules = rules
        self.seats = seats
        self.stakes = [Signal(rules.chip_bits, name=f"stake{index + 1}") for index in range(seats)]
        self.outOfCards = Signal()
        super().__init__(
            {
                "reset": In(1),
                "state": Out(State),
                "cgNewHand": In(1),
                "playerID": In(ID_BITS),
                "bet": In(rules.chip_bits),
                "takeBet": In(1),
                "stake": Out(rules.chip_bits),
                "action": In(2 * seats),
                "takeAction": In(1),
                "balance": Out(rules.chip_bits),
                "balanceRdy": Out(1),
                **per_seat("chips", Out(rules.chip_bits, init=rules.starting_chips), seats),
                "solvent": Out(seats),
                "hands": Out(rules.tally_bits),
                "numHands": Out(NUM_HANDS_BITS, init=MOST_NUM_HANDS),
                "cgEmpty": In(1),
                "ended": Out(Ending),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        with m.If(self.takeAction):
            m.d.sync += self.state.eq(State.PAID)
        with m.Elif(self.cgNewHand):
            m.d.sync += self.state.eq(State.OPEN)

        with m.If(self.bet > self.balance):
            m.d.comb += self.stake.eq(self.balance)
        with m.Else():
            m.d.comb += self.stake.eq(self.bet)

        for index, chips in enumerate(of_seats(self, "chips")):
            stake = self.stakes[index]
            m.d.comb += self.solvent[index].eq(chips != 0)
            with m.If(self.cgNewHand):
                m.d.sync += stake.eq(0)
            with m.If(self.playerID == index + 1):
                m.d.comb += [self.balance.eq(chips), self.balanceRdy.eq(self.state == State.PAID)]
                with m.If(self.takeBet):
                    m.d.sync += stake.eq(self.stake)
            self._pay(m, index, chips, stake)

        self._count_hands(m)
        self._end_game(m)
        return ResetInserter(self.reset)(m)

    def _pay(self, m: Module, index: int, chips: Signal, stake: Signal) -> None:
        most = self.rules.most_chips
        best = max(int(most * self.rules.blackjack_pays), most)
        gain = Signal(range(-most, best + 1), name=f"gain{index + 1}")
        with m.Switch(self.action.word_select(index, 2)):
            with m.Case(Action.LOSE):
                m.d.comb += gain.eq(-stake)
            with m.Case(Action.WIN):
                m.d.comb += gain.eq(stake)
            with m.Case(Action.BLACKJACK):
                m.d.comb += gain.eq(times(stake, self.rules.blackjack_pays))

        settled = Signal(range(most + best + 1), name=f"settled{index + 1}")
        m.d.comb += settled.eq(chips + gain)  # never negative: a stake is at most the chips
        with m.If(self.takeAction):
            with m.If(settled > most):
                m.d.sync += chips.eq(most)
            with m.Else():
                m.d.sync += chips.eq(settled)

    def _count_hands(self, m: Module) -> None:
        limit = self.rules.hands
        with m.If(self.takeAction & (self.hands != (limit or OPEN_TALLY_LIMIT))):
            m.d.sync += self.hands.eq(self.hands + 1)
        if limit is not None:
            # A hand is counted once it is paid, but is still "this hand" to a seat being told.
            left = Signal(range(limit + 2))
            m.d.comb += left.eq(limit - self.hands + self.balanceRdy)
            with m.If(left < MOST_NUM_HANDS):
                m.d.comb += self.numHands.eq(left)

    def _end_game(self, m: Module) -> None:
        outOfCards = self.outOfCards
        with m.If(self.cgEmpty):
            m.d.sync += outOfCards.eq(1)

        full = Cat(chips == self.rules.most_chips for chips in of_seats(self, "chips"))
        broke = ~self.solvent
        with m.If(full.any()):
            m.d.comb += self.ended.eq(Ending.MAX_CHIPS)
        with m.Elif(broke.all() if self.rules.ends_when_broke == "all" else broke.any()):
            m.d.comb += self.ended.eq(Ending.BROKE)
        if self.rules.hands is not None:
            with m.Elif(self.hands == self.rules.hands):
                m.d.comb += self.ended.eq(Ending.HANDS)
        with m.Elif(outOfCards):
            m.d.comb += self.ended.eq(Ending.CARDS)


def times(value: Value, ratio: Fraction) -> Value:
    """`value * ratio`, rounded down, with no divider.

    The ratio is rounded up to so many binary places that its error can't reach the next whole
    number. For 2:1 and 3:2 synthesis reduces this to a shift and an add.
    """
    places = len(value) + ratio.denominator.bit_length()
    fixed = Fraction(ceil(ratio * 2**places), 2**places)
    return (value * fixed.numerator).shift_right(fixed.denominator.bit_length() - 1)
