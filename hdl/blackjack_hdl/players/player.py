"""The state machine that every built-in player shares."""

from amaranth import Module, ResetInserter, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import Out

from blackjack_hdl.hand import Hand
from blackjack_hdl.seat import SeatSignature
from blackjack_models.rules import Rules
from blackjack_models.signals import ACE, CARD_BITS, STATE_BITS, TEN
from blackjack_models.signals import PlayerState as State


class Player(wiring.Component):
    """Keeps the seat protocol and adds up its cards. A subclass says how to bet and how to play.

    It answers on the clock that it is asked, unless the subclass sets `bet_clocks` or
    `play_clocks`: then it waits that many first, so that a long sum can run through registers.
    Its outputs are 0 when it isn't answering. `cgNewHand` returns it to `BET` from any state.
    """

    bet_clocks = 0
    play_clocks = 0

    def __init__(self, rules: Rules, **more_ports: wiring.Member) -> None:
        self.rules = rules
        self.hand = Hand()
        self.wager = Signal(rules.chip_bits)
        self.hit = Signal()
        self.betRead = Signal()  # the table takes `wager` on this clock
        self.settled = Signal()  # `action` is this seat's result on this clock
        ports = SeatSignature(chip_bits=rules.chip_bits).members
        super().__init__({**ports, "state": Out(STATE_BITS), **more_ports})

    def choose_bet(self, m: Module) -> None:
        """Drive `self.wager`. 0 sits the hand out."""
        raise NotImplementedError("a Player needs a method choose_bet(self, m)")

    def choose_play(self, m: Module) -> None:
        """Drive `self.hit` from `self.hand` and the ports. Low stands."""
        raise NotImplementedError("a Player needs a method choose_play(self, m)")

    def up_card(self, m: Module) -> Signal:
        """The house's up-card as 2 to 11: a court card is 10, and an ace 11."""
        upCard = Signal(CARD_BITS)
        with m.If(self.dealerShow == ACE):
            m.d.comb += upCard.eq(11)
        with m.Elif(self.dealerShow > TEN):
            m.d.comb += upCard.eq(10)
        with m.Else():
            m.d.comb += upCard.eq(self.dealerShow)
        return upCard

    def last_bet(self, m: Module) -> Signal:
        """What the banker last took: the bet, cut to the balance."""
        lastBet = Signal.like(self.wager)
        with m.If(self.betRead):
            with m.If(self.wager > self.balance):
                m.d.sync += lastBet.eq(self.balance)
            with m.Else():
                m.d.sync += lastBet.eq(self.wager)
        return lastBet

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.hand = hand = self.hand
        dealt = self.enable & self.issued
        asked = self.enable & ~self.issued & ~self.balanceRdy
        m.d.comb += [hand.clear.eq(self.cgNewHand), hand.take.eq(dealt), hand.card.eq(self.card)]
        m.d.comb += self.settled.eq(self.enable & self.balanceRdy)
        ready_to_bet = _after(m, asked, self.bet_clocks)
        ready_to_play = _after(m, asked, self.play_clocks)
        self.choose_bet(m)
        self.choose_play(m)

        with m.Switch(self.state):
            with m.Case(State.BET):
                with m.If(ready_to_bet):
                    m.d.comb += [self.betRead.eq(1), self.pStand.eq(1), self.bet.eq(self.wager)]
                    # After a bet of 0 no card comes, and it waits there for the next hand.
                    m.d.sync += self.state.eq(State.FIRST_CARD)
            with m.Case(State.FIRST_CARD):
                with m.If(dealt):
                    m.d.sync += self.state.eq(State.SECOND_CARD)
            with m.Case(State.SECOND_CARD):
                with m.If(dealt):
                    m.d.sync += self.state.eq(State.PLAY)
            with m.Case(State.PLAY):
                self._play(m, ready_to_play)

        with m.If(self.cgNewHand):
            m.d.sync += self.state.eq(State.BET)
        return ResetInserter(self.reset)(m)

    def _play(self, m: Module, ready: Value) -> None:
        with m.If(self.hand.done):
            m.d.sync += self.state.eq(State.SETTLE)
        with m.Elif(ready & self.hit):
            m.d.comb += self.pHit.eq(1)
        with m.Elif(ready):
            m.d.comb += self.pStand.eq(1)
            m.d.sync += self.state.eq(State.SETTLE)


def _after(m: Module, asked: Value, clocks: int) -> Value:
    """High on a question that has gone on for this many clocks before."""
    if clocks == 0:
        return asked
    waited = Signal(range(clocks + 1))
    with m.If(~asked):
        m.d.sync += waited.eq(0)
    with m.Elif(waited != clocks):
        m.d.sync += waited.eq(waited + 1)
    return asked & (waited == clocks)


class FlatBettor(Player):
    """A player that always bets the same."""

    def __init__(self, rules: Rules, *, bet: int = 1) -> None:
        self.flat_bet = min(bet, rules.most_chips)
        super().__init__(rules)

    def choose_bet(self, m: Module) -> None:
        m.d.comb += self.wager.eq(self.flat_bet)
