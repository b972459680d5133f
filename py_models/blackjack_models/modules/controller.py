"""The controller's model."""

from collections.abc import Generator, Iterator
from itertools import repeat

from blackjack_models.modules.model import Outputs, Pins, Scripted
from blackjack_models.rules import Rules
from blackjack_models.signals import ANSWER_LIMIT, HOUSE, MOST_SEATS, NOBODY
from blackjack_models.signals import ControllerState as State


def waiting(state: State, player: int = NOBODY) -> Outputs:
    return {"state": state, "playerID": player}


def serving(state: State, player: int) -> Outputs:
    enable = {"houseEnable": 1} if player == HOUSE else {"enable": 1 << player - 1}
    return waiting(state, player) | enable


class ControllerModel(Scripted):
    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules
        self.house_second_card = {"cgShow" if rules.hole_card else "cgIssue": 1}

    def interrupt(self, pins: Pins) -> None:
        if pins.reset:
            self.rest = self.script()
        elif pins.cgEmpty:
            self.rest = self.game_over()

    def script(self) -> Iterator[Outputs]:
        ended = False
        while not ended:
            playing = yield from self.bets()
            yield from self.deal(playing)
            for seat in playing:
                then = self.house_second_card if seat == playing[-1] else {}
                yield from self.turn(State.SEATS_PLAY, seat, then)
            yield from self.card(State.HOUSE_PLAYS, HOUSE)
            yield from self.turn(State.HOUSE_PLAYS, HOUSE, {"handOver": 1})

            yield waiting(State.RESULTS)
            told = [serving(State.RESULTS, seat) for seat in playing]
            for outputs in told or [waiting(State.RESULTS, HOUSE)]:
                ended = self.pins.ended
                yield outputs
        yield from self.game_over()

    def game_over(self) -> Iterator[Outputs]:
        return repeat(waiting(State.GAME_OVER) | {"gameOver": 1})

    def bets(self) -> Generator[Outputs, None, list[int]]:
        """Open a hand, and return the seats that are in it."""
        while not self.pins.cgReady:
            yield waiting(State.NEW_HAND)
        solvent = [seat for seat in range(1, MOST_SEATS + 1) if self.pins.solvent >> seat - 1 & 1]
        yield waiting(State.NEW_HAND) | {"cgNewHand": 1}

        playing = []
        for seat in solvent:
            yield from self.question(State.BETS, seat)
            foul = self.pins.pHit or not self.pins.pStand
            bets = not foul and self.pins.bet > 0
            playing += [seat] * bets
            yield serving(State.BETS, seat) | {"foul": foul, "takeBet": bets}
        yield serving(State.BETS, HOUSE) | {"cgIssue": 1}
        return playing

    def deal(self, playing: list[int]) -> Iterator[Outputs]:
        after_deal = {} if playing else self.house_second_card
        if self.rules.hole_card:
            order, after_last = [*playing, HOUSE, *playing], {"cgHole": 1}
        else:
            order, after_last = [*sorted(playing * 2), HOUSE], after_deal

        for count, player in enumerate(order, 1):
            while not self.pins.issued:
                yield waiting(State.DEAL, player) | {"cgIssue": 1}
            then = after_last if count == len(order) else {"cgIssue": 1}
            yield serving(State.DEAL, player) | then

        if self.rules.hole_card:
            while not self.pins.holeDrawn:
                yield waiting(State.DEAL, HOUSE) | {"cgHole": 1}
            yield waiting(State.DEAL, HOUSE) | after_deal

    def turn(self, state: State, player: int, then: Outputs) -> Iterator[Outputs]:
        """One player's hits. `then` is added to the outputs of its last clock."""
        while not self.pins.skDone:
            yield from self.question(state, player)
            if self.pins.pStand or not self.pins.pHit:
                yield serving(state, player) | {"foul": self.pins.pHit == self.pins.pStand} | then
                return
            yield serving(state, player) | {"cgIssue": 1}
            yield from self.card(state, player)
        yield waiting(state, player) | then

    def question(self, state: State, player: int) -> Iterator[Outputs]:
        """The clocks before an answer, or before the last clock on which one would do."""
        for _ in range(ANSWER_LIMIT - 1):
            if self.pins.pHit or self.pins.pStand:
                return
            yield serving(state, player)

    def card(self, state: State, player: int) -> Iterator[Outputs]:
        while not self.pins.issued:
            yield serving(state, player) | {"cgIssue": 1}
        yield serving(state, player)
