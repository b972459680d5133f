"""A Punto Banco table, around the blackjack table's card generator."""

from amaranth import Module, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.banker import times
from blackjack_hdl.card_generator import CardGenerator
from blackjack_models.baccarat.signals import (
    BET_BITS,
    CARD_PORTS,
    COUP_BITS,
    PAYOUT_BITS,
    PAYS,
    REFILL_AFTER_PER_DECK,
    Winner,
)
from blackjack_models.baccarat.signals import BaccaratState as State
from blackjack_models.signals import CARD_BITS, SEED_BITS, TEN


class BaccaratTable(wiring.Component):
    """Plays `coupLimit` coups, or until a list runs out. With a limit of 0 it plays on for ever.

    The resets, the seed and the list are the blackjack table's. The bets are read on the clock
    with `cgNewHand`. `coupOver` is high for one clock, on which the cards and totals are final,
    `winner` is not 0, and `payout` is the chips that come back, stakes included. The tallies
    include the coup from the next clock.
    """

    def __init__(self, *, decks: int, rng: str) -> None:
        self.cardGenerator = CardGenerator(
            decks=decks, refill_after=REFILL_AFTER_PER_DECK * decks, rng=rng
        )
        super().__init__(
            {
                "globalReset": In(1),
                "reset": In(1),
                "seed": In(SEED_BITS),
                "listEnable": In(1),
                "listCard": In(CARD_BITS),
                "listNext": Out(1),
                "coupLimit": In(COUP_BITS),
                **{side.bet_port: In(BET_BITS) for side in Winner},
                "state": Out(State),
                "cgNewHand": Out(1),
                "refill": Out(1),
                "issued": Out(1),
                "card": Out(CARD_BITS),
                **dict.fromkeys(CARD_PORTS, Out(CARD_BITS)),
                "playerTotal": Out(range(10)),
                "bankerTotal": Out(range(10)),
                "coupOver": Out(1),
                "winner": Out(2),
                "payout": Out(PAYOUT_BITS),
                "coups": Out(COUP_BITS),
                **{side.tally_port: Out(COUP_BITS) for side in Winner},
                "gameOver": Out(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.cardGenerator = generator = self.cardGenerator
        cgIssue, cgReady = Signal(), Signal()
        m.d.comb += [
            generator.globalReset.eq(self.globalReset),
            generator.reset.eq(self.reset),
            generator.seed.eq(self.seed),
            generator.cgBist.eq(self.listEnable),
            generator.listCard.eq(self.listCard),
            generator.cgNewHand.eq(self.cgNewHand),
            generator.cgIssue.eq(cgIssue),
            cgReady.eq(generator.cgReady),
            self.listNext.eq(generator.listNext),
            self.refill.eq(generator.refill),
            self.issued.eq(generator.issued),
            self.card.eq(generator.card),
        ]
        self._sequence(m, cgReady, cgIssue)
        self._add_up(m)
        self._settle(m)
        with m.If(generator.cgEmpty):
            m.d.sync += self.state.eq(State.GAME_OVER)

        # A `ResetInserter` would reach the card generator's stream too, which must go on.
        with m.If(self.globalReset | self.reset):
            tallies = ("coups", *(side.tally_port for side in Winner))
            registers = ("state", *CARD_PORTS, "playerTotal", "bankerTotal", *tallies)
            m.d.sync += [getattr(self, name).eq(0) for name in registers]
        return m

    def _sequence(self, m: Module, cgReady: Signal, cgIssue: Signal) -> None:
        def deal(place: Signal, then: State) -> None:
            with m.If(self.issued):
                m.d.sync += [place.eq(self.card), self.state.eq(then)]
            with m.Else():
                m.d.comb += cgIssue.eq(1)

        natural = Signal()
        m.d.comb += natural.eq((self.playerTotal >= 8) | (self.bankerTotal >= 8))
        bankerDraws = self._third_card_rule(m)

        with m.Switch(self.state):
            with m.Case(State.NEW_COUP):
                with m.If(cgReady):
                    m.d.comb += self.cgNewHand.eq(1)
                    m.d.sync += [getattr(self, place).eq(0) for place in CARD_PORTS]
                    m.d.sync += self.state.eq(State.PLAYER_FIRST)
            with m.Case(State.PLAYER_FIRST):
                deal(self.playerCard1, then=State.BANKER_FIRST)
            with m.Case(State.BANKER_FIRST):
                deal(self.bankerCard1, then=State.PLAYER_SECOND)
            with m.Case(State.PLAYER_SECOND):
                deal(self.playerCard2, then=State.BANKER_SECOND)
            with m.Case(State.BANKER_SECOND):
                deal(self.bankerCard2, then=State.PLAYER_THIRD)
            with m.Case(State.PLAYER_THIRD):
                with m.If(natural):
                    m.d.sync += self.state.eq(State.RESULT)
                with m.Elif(self.playerTotal <= 5):
                    deal(self.playerCard3, then=State.BANKER_THIRD)
                with m.Else():
                    m.d.sync += self.state.eq(State.BANKER_THIRD)
            with m.Case(State.BANKER_THIRD):
                with m.If(bankerDraws):
                    deal(self.bankerCard3, then=State.RESULT)
                with m.Else():
                    m.d.sync += self.state.eq(State.RESULT)
            with m.Case(State.RESULT):
                m.d.comb += self.coupOver.eq(1)
                m.d.sync += self.coups.eq(self.coups + 1)
                with m.If(self.coups + 1 == self.coupLimit):
                    m.d.sync += self.state.eq(State.GAME_OVER)
                with m.Else():
                    m.d.sync += self.state.eq(State.NEW_COUP)
            with m.Case(State.GAME_OVER):
                m.d.comb += self.gameOver.eq(1)

    def _third_card_rule(self, m: Module) -> Value:
        """Whether Banker draws. Every card that the rule names has its value for a rank."""
        bankerDraws = Signal()
        third = self.playerCard3
        with m.If(third == 0):  # Player stood
            m.d.comb += bankerDraws.eq(self.bankerTotal <= 5)
        with m.Else():
            with m.Switch(self.bankerTotal):
                with m.Case(0, 1, 2):
                    m.d.comb += bankerDraws.eq(1)
                with m.Case(3):
                    m.d.comb += bankerDraws.eq(third != 8)
                with m.Case(4):
                    m.d.comb += bankerDraws.eq(third.matches(2, 3, 4, 5, 6, 7))
                with m.Case(5):
                    m.d.comb += bankerDraws.eq(third.matches(4, 5, 6, 7))
                with m.Case(6):
                    m.d.comb += bankerDraws.eq(third.matches(6, 7))
        return bankerDraws

    def _add_up(self, m: Module) -> None:
        toPlayer = self.state.matches(State.PLAYER_FIRST, State.PLAYER_SECOND, State.PLAYER_THIRD)
        with m.If(self.cgNewHand):
            m.d.sync += [self.playerTotal.eq(0), self.bankerTotal.eq(0)]
        with m.Elif(self.issued & (self.card < TEN)):
            with m.If(toPlayer):
                _add_modulo_10(m, self.playerTotal, self.card)
            with m.Else():
                _add_modulo_10(m, self.bankerTotal, self.card)

    def _settle(self, m: Module) -> None:
        stakes = {side: Signal(BET_BITS, name=f"{side.label}Stake") for side in Winner}
        with m.If(self.cgNewHand):
            m.d.sync += [stake.eq(getattr(self, side.bet_port)) for side, stake in stakes.items()]

        def pay(winner: Winner, returned: Value) -> None:
            tally = getattr(self, winner.tally_port)
            winnings = times(stakes[winner], PAYS[winner])
            m.d.comb += [self.winner.eq(winner), self.payout.eq(returned + winnings)]
            m.d.sync += tally.eq(tally + 1)

        with m.If(self.coupOver):
            with m.If(self.playerTotal > self.bankerTotal):
                pay(Winner.PLAYER, stakes[Winner.PLAYER])
            with m.Elif(self.playerTotal < self.bankerTotal):
                pay(Winner.BANKER, stakes[Winner.BANKER])
            with m.Else():
                pay(Winner.TIE, sum(stakes.values()))


def _add_modulo_10(m: Module, total: Signal, points: Value) -> None:
    added = total + points
    with m.If(added >= 10):
        m.d.sync += total.eq(added - 10)
    with m.Else():
        m.d.sync += total.eq(added)
