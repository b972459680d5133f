"""The state machine that every built-in player shares."""

from amaranth import Module, ResetInserter, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import Out

from blackjack_hdl.hand import Hand
from blackjack_hdl.seat import SeatSignature
from blackjack_models.rules import Rules
from blackjack_models.signals import STATE_BITS
from blackjack_models.signals import PlayerState as State


class Player(wiring.Component):
    """Keeps the seat protocol and adds up its cards. A subclass says how to bet and how to play.

    It answers on the clock that it is asked, and its outputs are 0 on every other clock.
    `cgNewHand` returns it to `BET` from any state.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.hand = Hand()
        self.wager = Signal(rules.chip_bits)
        self.hit = Signal()
        ports = SeatSignature(chip_bits=rules.chip_bits).members
        super().__init__({**ports, "state": Out(STATE_BITS)})

    def choose_bet(self, m: Module) -> None:
        """Drive `self.wager`. 0 sits the hand out."""
        raise NotImplementedError

    def choose_play(self, m: Module) -> None:
        """Drive `self.hit` from `self.hand` and the ports. Low stands."""
        raise NotImplementedError

    def _after_bet(self, m: Module) -> None:
        with m.If(self.wager != 0):
            m.d.sync += self.state.eq(State.FIRST_CARD)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.hand = hand = self.hand
        dealt = self.enable & self.issued
        asked = self.enable & ~self.issued & ~self.balanceRdy
        m.d.comb += [hand.clear.eq(self.cgNewHand), hand.take.eq(dealt), hand.card.eq(self.card)]
        self.choose_bet(m)
        self.choose_play(m)

        with m.Switch(self.state):
            with m.Case(State.BET):
                with m.If(asked):
                    m.d.comb += [self.pStand.eq(1), self.bet.eq(self.wager)]
                    self._after_bet(m)
            with m.Case(State.FIRST_CARD):
                with m.If(dealt):
                    m.d.sync += self.state.eq(State.SECOND_CARD)
            with m.Case(State.SECOND_CARD):
                with m.If(dealt):
                    m.d.sync += self.state.eq(State.PLAY)
            with m.Case(State.PLAY):
                self._play(m, asked)

        with m.If(self.cgNewHand):
            m.d.sync += self.state.eq(State.BET)
        return ResetInserter(self.reset)(m)

    def _play(self, m: Module, asked: Value) -> None:
        with m.If(self.hand.done):
            m.d.sync += self.state.eq(State.SETTLE)
        with m.Elif(asked & self.hit):
            m.d.comb += self.pHit.eq(1)
        with m.Elif(asked):
            m.d.comb += self.pStand.eq(1)
            m.d.sync += self.state.eq(State.SETTLE)


class FlatBettor(Player):
    """A player that always bets the same."""

    def __init__(self, rules: Rules, *, bet: int = 1) -> None:
        self.flat_bet = min(bet, rules.most_chips)
        super().__init__(rules)

    def choose_bet(self, m: Module) -> None:
        m.d.comb += self.wager.eq(self.flat_bet)
