"""The croupier: runs the table one clock at a time, and tells a person what happens."""

from collections.abc import Mapping
from typing import Any

from amaranth import Module, ResetInserter, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.board.card_log import CardLog
from blackjack_hdl.board.printer import ADDRESSES, ROM
from blackjack_models.dialogue import CARD_PHRASES, ENDING_PHRASES, RESULT_PHRASES, Phrase, Reply
from blackjack_models.dialogue import CroupierState as State
from blackjack_models.rules import Rules
from blackjack_models.signals import (
    CARD_BITS,
    HOUSE,
    ID_BITS,
    NOBODY,
    TOTAL_BITS,
    Action,
    Ending,
)

LEDS = ("ledPassed", "ledYou", "ledSeats", "ledHouse", "ledWon", "ledLost")


def view_of_table(rules: Rules) -> dict[str, wiring.Member]:
    """What the croupier sees of the table, each one clock late."""
    return {
        **dict.fromkeys(("bistDone", "bistPass", "cgNewHand", "refill", "issued"), In(1)),
        **dict.fromkeys(("takeBet", "balanceRdy", "gameOver"), In(1)),
        "playerID": In(ID_BITS),
        "card": In(CARD_BITS),
        "total": In(TOTAL_BITS),
        "stake": In(rules.chip_bits),
        "balance": In(rules.chip_bits),
        "seatAction": In(Action),
        "ended": In(Ending),
    }


class Croupier(wiring.Component):
    """The table moves only on a clock with `step`, so it waits for the printer and the person.

    `person` is the person's seat. If that is `NOBODY`, a game is played in silence and only its
    standings are given. The first game loads the seed; later ones go on with its stream.
    """

    def __init__(self, rules: Rules, *, seats: int, person: int) -> None:
        self.rules = rules
        self.seats = seats
        self.person = person
        super().__init__(
            {
                "reset": In(1),
                "state": Out(State),
                "seeded": Out(1),
                # The table.
                **dict.fromkeys(("step", "globalReset", "newGame", "bistEnable"), Out(1)),
                **view_of_table(rules),
                "betting": In(1),
                "answered": In(1),  # the seat being served answers, or fouls
                "ruined": In(1),  # the person has no chips
                "chosenBet": Out(rules.chip_bits),
                "choseHit": Out(1),
                "listed": Out(ID_BITS),  # a seat in the standings, with its chips and rank
                "chips": In(rules.chip_bits),
                "rank": In(ID_BITS),
                # The printer.
                "say": Out(1),
                "phrase": Out(range(len(ROM))),
                "number": Out(max(rules.chip_bits, TOTAL_BITS)),
                "printing": In(1),
                # The person.
                **dict.fromkeys(("key", "hitPressed", "standPressed", "replied"), In(1)),
                **dict.fromkeys(("waiting", "asking"), Out(1)),  # for any key; for a line
                "reply": In(Reply),
                "typed": In(rules.chip_bits + 1),
                **dict.fromkeys(LEDS, Out(1)),
            }
        )
        if person:
            self.log = CardLog()
        self.settling = Signal(2)  # the clocks until a step shows in the view of the table
        self.upCard = Signal()  # the hand being listed is the house's first card

    def elaborate(self, platform: object) -> Module:
        m = Module()
        pulses = (self.step, self.globalReset, self.newGame, self.say)
        m.d.sync += [pulse.eq(0) for pulse in pulses]
        m.d.sync += self.settling.eq(self.settling >> 1)
        m.d.comb += self.bistEnable.eq(self.state == State.SELF_TEST)
        self._show_turn(m)
        if self.person:
            m.submodules.log = log = self.log
            m.d.comb += [log.playerID.eq(self.playerID), log.card.eq(self.card)]

        with m.If(~self.say & ~self.printing & (self.settling == 0)):
            with m.Switch(self.state):
                self._between_games(m)
                with m.Case(State.LOOK):
                    self._look(m)
                if self.person:
                    self._questions(m)
                    self._news(m)
                self._standings(m)
        return ResetInserter(self.reset)(m)

    def _say(self, m: Module, phrase: Phrase, number: Value | int = 0) -> None:
        m.d.sync += [self.say.eq(1), self.phrase.eq(ADDRESSES[phrase]), self.number.eq(number)]

    def _say_one_of(
        self, m: Module, which: Value, phrases: Mapping[Any, Phrase], number: Value | int = 0
    ) -> None:
        with m.Switch(which):
            for value, phrase in phrases.items():
                with m.Case(value):
                    self._say(m, phrase, number)

    def _step(self, m: Module, then: State = State.LOOK) -> None:
        m.d.sync += [self.step.eq(1), self.settling.eq(0b11), self.state.eq(then)]

    def _name(self, m: Module, player: Value, then: State) -> None:
        m.d.sync += self.state.eq(then)
        with m.If(player == self.person):
            self._say(m, Phrase.YOU)
        with m.Elif(player == HOUSE):
            self._say(m, Phrase.HOUSE)
        with m.Else():
            self._say(m, Phrase.SEAT, player)

    def _show_turn(self, m: Module) -> None:
        playing = self.state.matches(State.LOOK, State.BET, State.PLAY, State.NEWS, State.CARDS)
        m.d.sync += [self.ledYou.eq(0), self.ledSeats.eq(0), self.ledHouse.eq(0)]
        with m.If(playing & (self.playerID != NOBODY)):
            with m.If(self.playerID == HOUSE):
                m.d.sync += self.ledHouse.eq(1)
            with m.Elif(self.playerID == self.person):
                m.d.sync += self.ledYou.eq(1)
            with m.Else():
                m.d.sync += self.ledSeats.eq(1)

    def _show_result(self, m: Module, *, won: Value | int, lost: Value | int) -> None:
        m.d.sync += [self.ledWon.eq(won), self.ledLost.eq(lost)]

    def _between_games(self, m: Module) -> None:
        pressed = self.key | self.hitPressed | self.standPressed
        with m.Case(State.POWER_UP):
            m.d.sync += self.globalReset.eq(1)
            self._step(m, State.SELF_TEST)
        with m.Case(State.SELF_TEST):
            m.d.sync += self.ledPassed.eq(self.bistPass)
            self._show_result(m, won=0, lost=self.bistDone & ~self.bistPass)
            with m.If(self.bistPass):
                self._say(m, Phrase.PASSED)
                m.d.sync += self.state.eq(State.INVITE)
            with m.Elif(self.bistDone):
                self._say(m, Phrase.FAILED)
                m.d.sync += self.state.eq(State.FAULTY)
            with m.Else():
                m.d.sync += self.step.eq(1)  # at full speed: the verdict will wait to be seen
        with m.Case(State.FAULTY):
            m.d.comb += self.waiting.eq(1)
            with m.If(pressed):
                m.d.sync += self.state.eq(State.POWER_UP)
        with m.Case(State.INVITE):
            self._say(m, Phrase.INVITE)
            m.d.sync += self.state.eq(State.WAIT)
        with m.Case(State.WAIT):
            m.d.comb += self.waiting.eq(1)
            with m.If(pressed):
                m.d.sync += [self.globalReset.eq(~self.seeded), self.newGame.eq(1)]
                m.d.sync += [self.seeded.eq(1), self.listed.eq(1)]
                self._show_result(m, won=0, lost=0)
                self._say(m, Phrase.NEW_GAME)
                self._step(m)

    def _look(self, m: Module) -> None:
        """No two of these happen on one clock of the table."""
        with m.If(self.ruined & (self.cgNewHand | self.gameOver)):
            self._say(m, Phrase.RUINED)
            self._step(m, State.NAME)
        with m.Elif(self.gameOver):
            self._say_one_of(m, self.ended, ENDING_PHRASES)
            m.d.sync += self.state.eq(State.NAME)
        if self.person:
            self._follow_hand(m)
        with m.Else():
            self._step(m)

    def _follow_hand(self, m: Module) -> None:
        with m.Elif(self.cgNewHand):
            m.d.comb += self.log.reset.eq(1)
            self._say_one_of(m, self.refill, {0: Phrase.NEW_HAND, 1: Phrase.SHUFFLED})
            self._step(m)
        with m.Elif(self.answered & (self.playerID == self.person)):
            with m.If(self.betting):
                self._say(m, Phrase.ASK_BET, self.balance)
                m.d.sync += self.state.eq(State.BET)
            with m.Else():
                self._say(m, Phrase.ASK_PLAY, self.total)
                m.d.sync += self.state.eq(State.PLAY)
        with m.Elif(self.issued):
            m.d.comb += self.log.add.eq(1)
            m.d.sync += self.upCard.eq(~self.log.held)
            with m.If(self.log.held | (self.playerID == HOUSE)):
                self._name(m, self.playerID, State.CARDS)
            with m.Else():
                self._step(m)  # a seat's first card is shown with its second
        with m.Elif(self.balanceRdy | (self.answered & self.betting)):
            self._name(m, self.playerID, State.NEWS)

    def _questions(self, m: Module) -> None:
        """With no step, `LOOK` finds the same question and asks it again."""
        with m.Case(State.BET):
            m.d.comb += self.asking.eq(1)
            with m.If(self.replied):
                m.d.sync += self.state.eq(State.LOOK)
                with m.If(self.reply == Reply.NEGATIVE):
                    self._say(m, Phrase.NEGATIVE)
                with m.Elif(self.reply != Reply.NUMBER):
                    self._complain(m, Phrase.NOT_A_BET)
                with m.Elif(self.typed > self.balance):
                    self._say(m, Phrase.TOO_MANY)
                with m.Elif(self.typed == 0):
                    self._say(m, Phrase.LEFT)
                    m.d.sync += self.state.eq(State.NAME)
                with m.Else():
                    m.d.sync += self.chosenBet.eq(self.typed)
                    self._show_result(m, won=0, lost=0)
                    self._step(m)
        with m.Case(State.PLAY):
            m.d.comb += self.asking.eq(1)
            with m.If(self.replied):
                with m.If(self.reply.matches(Reply.HIT, Reply.STAND)):
                    m.d.sync += self.choseHit.eq(self.reply == Reply.HIT)
                    self._step(m)
                with m.Else():
                    self._complain(m, Phrase.NOT_A_PLAY)
                    m.d.sync += self.state.eq(State.LOOK)
            with m.Elif(self.hitPressed ^ self.standPressed):
                m.d.sync += self.choseHit.eq(self.hitPressed)
                self._say_one_of(m, self.hitPressed, {0: Phrase.STAND_BUTTON, 1: Phrase.HIT_BUTTON})
                self._step(m)

    def _complain(self, m: Module, advice: Phrase) -> None:
        self._say_one_of(m, self.reply == Reply.GARBLED, {0: advice, 1: Phrase.GARBLED})

    def _news(self, m: Module) -> None:
        log = self.log
        with m.Case(State.NEWS):
            self._step(m)
            with m.If(self.balanceRdy):
                self._say_one_of(m, self.seatAction, RESULT_PHRASES, self.balance)
                with m.If(self.playerID == self.person):
                    # A push lights both.
                    won, lost = self.seatAction != Action.LOSE, self.seatAction <= Action.PUSH
                    self._show_result(m, won=won, lost=lost)
            with m.Elif(self.takeBet):
                self._say(m, Phrase.BETS, self.stake)
            with m.Else():
                self._say(m, Phrase.SITS_OUT)
        with m.Case(State.CARDS):
            with m.If(log.found):
                m.d.comb += log.next.eq(1)
                self._say_one_of(m, log.rank, CARD_PHRASES, log.rank)
            with m.Elif(log.over):
                self._step(m)
                with m.If(self.upCard & self.rules.hole_card):
                    self._say(m, Phrase.FACE_DOWN)
                with m.Else():
                    self._say(m, Phrase.TOTAL, log.total)

    def _standings(self, m: Module) -> None:
        with m.Case(State.NAME):
            self._name(m, self.listed, State.CHIPS)
        with m.Case(State.CHIPS):
            self._say(m, Phrase.CHIPS, self.chips)
            m.d.sync += self.state.eq(State.RANK)
        with m.Case(State.RANK):
            self._say(m, Phrase.RANK, self.rank)
            with m.If(self.listed == self.seats):
                m.d.sync += self.state.eq(State.INVITE)
            with m.Else():
                m.d.sync += [self.listed.eq(self.listed + 1), self.state.eq(State.NAME)]
