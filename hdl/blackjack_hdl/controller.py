"""The controller: sequences a hand."""

from amaranth import Cat, Module, ResetInserter, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_models.rules import Rules
from blackjack_models.signals import ANSWER_LIMIT, HOUSE, ID_BITS, NOBODY, STATE_BITS, Ending
from blackjack_models.signals import ControllerState as State


class Controller(wiring.Component):
    """Serves the seats and the house in turn, by the seat protocol.

    An answer takes effect on the clock it is read: `pHit` raises `cgIssue` at once, and the next
    card is asked for while the last is being issued. A seat that answers wrongly or too late gets
    a `foul`, and sits out or stands. `cgEmpty` ends the game on the next clock.
    """

    def __init__(self, rules: Rules, *, seats: int) -> None:
        self.rules = rules
        self.seats = seats
        super().__init__(
            {
                "reset": In(1),
                "state": Out(STATE_BITS),
                "gameOver": Out(1),
                # The card generator.
                "cgReady": In(1),
                "cgNewHand": Out(1),
                "cgIssue": Out(1),
                "cgHole": Out(1),
                "cgShow": Out(1),
                "issued": In(1),
                "holeDrawn": In(1),
                "cgEmpty": In(1),
                # The player being served.
                "playerID": Out(ID_BITS),
                "enable": Out(seats),
                "houseEnable": Out(1),
                "pHit": In(1),
                "pStand": In(1),
                "bet": In(rules.chip_bits),
                "foul": Out(1),
                # The score keeper and the banker.
                "skDone": In(1),
                "handOver": Out(1),
                "solvent": In(seats),
                "takeBet": Out(1),
                "ended": In(Ending),
            }
        )
        self.inHand = Signal(seats)  # the seats that have chips and haven't sat out
        self.firstSeat = Signal(ID_BITS)  # of those; the house if there is none
        self.nextSeat = Signal(ID_BITS)  # the one after `playerID`, likewise
        self.serving = Signal()  # `playerID` is enabled
        self.asking = Signal()  # and its answer is read
        self.cardOwed = Signal()  # it has hit, and its card is on the way
        self.secondCard = Signal()  # the deal has got to second cards
        self.waited = Signal(range(ANSWER_LIMIT))  # clocks of this question so far

    def elaborate(self, platform: object) -> Module:
        m = Module()
        addressed = Cat(self.playerID == seat for seat in range(1, self.seats + 1))
        later = Cat(self.playerID < seat for seat in range(1, self.seats + 1))
        self._lowest_seat(m, self.firstSeat, self.inHand)
        self._lowest_seat(m, self.nextSeat, self.inHand & later)
        self._referee(m)
        with m.If(self.serving):
            m.d.comb += [self.enable.eq(addressed), self.houseEnable.eq(self.playerID == HOUSE)]

        with m.Switch(self.state):
            with m.Case(State.NEW_HAND):
                self._new_hand(m)
            with m.Case(State.BETS):
                self._bets(m, addressed)
            with m.Case(State.DEAL):
                m.d.comb += self.serving.eq(self.issued)
                if self.rules.hole_card:
                    self._deal_in_rounds(m)
                else:
                    self._deal_in_pairs(m)
            with m.Case(State.SEATS_PLAY):
                with m.If(self._play_turn(m)):
                    self._give_turn(m, self.nextSeat)
            with m.Case(State.HOUSE_PLAYS):
                with m.If(self._play_turn(m)):
                    m.d.comb += self.handOver.eq(1)
                    m.d.sync += [self.state.eq(State.RESULTS), self.playerID.eq(NOBODY)]
            with m.Case(State.RESULTS):
                self._results(m)
            with m.Case(State.GAME_OVER):
                m.d.comb += self.gameOver.eq(1)

        with m.If(self.cgEmpty):
            m.d.sync += [self.state.eq(State.GAME_OVER), self.playerID.eq(NOBODY)]
        return ResetInserter(self.reset)(m)

    def _lowest_seat(self, m: Module, seat: Signal, among: Value) -> None:
        m.d.comb += seat.eq(HOUSE)
        for index in reversed(range(self.seats)):
            with m.If(among[index]):
                m.d.comb += seat.eq(index + 1)

    def _referee(self, m: Module) -> None:
        waited = self.waited
        m.d.sync += waited.eq(0)
        with m.If(self.asking):
            with m.If(self.pHit):
                m.d.comb += self.foul.eq(self.pStand | (self.state == State.BETS))
            with m.Elif(~self.pStand):
                with m.If(waited == ANSWER_LIMIT - 1):
                    m.d.comb += self.foul.eq(1)
                with m.Else():
                    m.d.sync += waited.eq(waited + 1)

    def _new_hand(self, m: Module) -> None:
        opener = Signal(ID_BITS)
        self._lowest_seat(m, opener, self.solvent)
        with m.If(self.cgReady):
            m.d.comb += self.cgNewHand.eq(1)
            m.d.sync += [
                self.state.eq(State.BETS),
                self.playerID.eq(opener),
                self.inHand.eq(self.solvent),
                self.secondCard.eq(0),
            ]

    def _bets(self, m: Module, addressed: Value) -> None:
        m.d.comb += self.serving.eq(1)
        with m.If(self.playerID == HOUSE):
            # The house always bets 0, so its clock can also be the first try at a card.
            m.d.comb += self.cgIssue.eq(1)
            m.d.sync += [self.state.eq(State.DEAL), self.playerID.eq(self.firstSeat)]
        with m.Else():
            m.d.comb += self.asking.eq(1)
            with m.If(self.pStand | self.foul):
                m.d.sync += self.playerID.eq(self.nextSeat)
                with m.If(self.foul | (self.bet == 0)):
                    m.d.sync += self.inHand.eq(self.inHand & ~addressed)
                with m.Else():
                    m.d.comb += self.takeBet.eq(1)

    def _deal_in_rounds(self, m: Module) -> None:
        """Twice round the table, with the house's second card face down."""
        holeNext = Signal()
        with m.If(~self.issued):
            m.d.comb += holeNext.eq(self.secondCard & (self.playerID == HOUSE))
        with m.Elif(self.playerID == HOUSE):
            m.d.comb += holeNext.eq(self.firstSeat == HOUSE)
            m.d.sync += [self.playerID.eq(self.firstSeat), self.secondCard.eq(1)]
        with m.Else():
            m.d.comb += holeNext.eq(self.secondCard & (self.nextSeat == HOUSE))
            m.d.sync += self.playerID.eq(self.nextSeat)

        with m.If(self.holeDrawn):
            self._give_turn(m, self.firstSeat)
        with m.Else():
            m.d.comb += [self.cgHole.eq(holeNext), self.cgIssue.eq(~holeNext)]

    def _deal_in_pairs(self, m: Module) -> None:
        """Two cards to each seat, then one to the house."""
        with m.If(self.issued & (self.playerID == HOUSE)):
            self._give_turn(m, self.firstSeat)
        with m.Else():
            m.d.comb += self.cgIssue.eq(1)
            with m.If(self.issued):
                m.d.sync += self.secondCard.eq(~self.secondCard)
                with m.If(self.secondCard):
                    m.d.sync += self.playerID.eq(self.nextSeat)

    def _give_turn(self, m: Module, player: Value) -> None:
        m.d.sync += self.playerID.eq(player)
        with m.If(player == HOUSE):
            # The house's turn opens with its second card, as if it had just hit.
            m.d.comb += (self.cgShow if self.rules.hole_card else self.cgIssue).eq(1)
            m.d.sync += [self.state.eq(State.HOUSE_PLAYS), self.cardOwed.eq(1)]
        with m.Else():
            m.d.sync += self.state.eq(State.SEATS_PLAY)

    def _play_turn(self, m: Module) -> Signal:
        """Hit or stand, for a seat or the house. The result is high on the turn's last clock."""
        turnOver = Signal()
        with m.If(self.cardOwed):
            m.d.comb += [self.serving.eq(1), self.cgIssue.eq(~self.issued)]
            m.d.sync += self.cardOwed.eq(~self.issued)
        with m.Elif(self.skDone):
            m.d.comb += turnOver.eq(1)
        with m.Else():
            m.d.comb += [self.serving.eq(1), self.asking.eq(1)]
            with m.If(self.pStand | self.foul):
                m.d.comb += turnOver.eq(1)
            with m.Elif(self.pHit):
                m.d.comb += self.cgIssue.eq(1)
                m.d.sync += self.cardOwed.eq(1)
        return turnOver

    def _results(self, m: Module) -> None:
        """The banker pays on the first clock. Then each seat in the hand is served for one."""
        with m.If(self.playerID == NOBODY):
            m.d.sync += self.playerID.eq(self.firstSeat)
        with m.Else():
            m.d.comb += self.serving.eq(self.playerID != HOUSE)
            with m.If(self.nextSeat != HOUSE):
                m.d.sync += self.playerID.eq(self.nextSeat)
            with m.Elif(self.ended == Ending.NONE):
                m.d.sync += [self.state.eq(State.NEW_HAND), self.playerID.eq(NOBODY)]
            with m.Else():
                m.d.sync += [self.state.eq(State.GAME_OVER), self.playerID.eq(NOBODY)]
