"""An answer that is still showing from the last question, and that the player doesn't mean."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from blackjack_lab.check.moment import Fault, Moment
from blackjack_lab.exercise.driver import Driver
from blackjack_lab.exercise.games import random_games
from blackjack_lab.exercise.seat import Answers, CompiledPlayer, Inputs, Seat
from blackjack_lab.gates.machine import Values
from blackjack_models.rules import Rules
from blackjack_models.signals import ANSWER_LIMIT

LANES, ROUNDS = 1024, 12
CLOCKS_TO_THINK_AGAIN = 32
_A_QUESTION = {"enable": 1, "issued": 0, "card": 0, "balanceRdy": 0, "cgNewHand": 0}


def leftover_answers(rules: Rules, player: CompiledPlayer) -> Iterator[Fault]:
    games = random_games(rules, LANES, rows=1, first_seed=6 << 20)
    games = games.in_company(rules, np.random.default_rng(4), most_seats=2)
    seat = _ProbedSeat(player, LANES)
    was_betting = np.zeros(LANES, bool)
    for asked in islice(Driver(rules, games, [seat]).play(), ROUNDS):
        if seat.left_over.any():
            lane = int(seat.left_over.argmax())
            signal = "pHit" if asked.answers[0].pHit[lane] else "pStand"
            origin = "the bet" if was_betting[lane] else "the last question"
            text = (
                f"{signal} was still high from {origin} (rule 1) {asked.question(lane)}, so the "
                "table took it before the player had decided. Set pHit and pStand low on "
                "every clock that is not a question."
            )
            yield Fault(text, Moment.of(games, asked, lane))
            return
        was_betting = asked.betting


class _ProbedSeat(Seat):
    """It also tries out questions that the table doesn't ask, and then undoes them.

    An answer is left over if it has been held since the last question, and given time the player
    would say otherwise.
    """

    def __init__(self, player: CompiledPlayer, lanes: int) -> None:
        super().__init__(player, lanes)
        self.nobody = self.held = self.left_over = np.zeros(lanes, bool)
        self.last = Answers(*[self.nobody] * 4)

    def clock(self, lanes: Values, inputs: Inputs, clocks: int = 1) -> None:
        self._probe(lanes, inputs)
        super().clock(lanes, inputs, clocks)

    def ask(self, lanes: Values, inputs: Inputs, most_clocks: int = ANSWER_LIMIT) -> Answers:
        self._probe(lanes, inputs)
        self.left_over = self._would_change(lanes & self.held, inputs)
        self.last = super().ask(lanes, inputs, most_clocks)
        self.held = lanes & (self.last.pHit != self.last.pStand)
        return self.last

    def _probe(self, lanes: Values, inputs: Inputs) -> None:
        """The outputs may be gated by `enable`, so see what a question would have found.

        An answer that follows from whether there is an up-card is fresh, however long it shows.
        """
        for up_card in (0, np.where(inputs["dealerShow"], inputs["dealerShow"], 5)):
            question = {**inputs, **_A_QUESTION, "dealerShow": up_card}
            for answers in self._try_out(lanes & self.held, question, clocks=1):
                self.held = self.held & (~lanes | self._is_last(answers))

    def _would_change(self, lanes: Values, inputs: Inputs) -> Values:
        betting = inputs["dealerShow"] == 0
        changed = tossing_a_coin = self.nobody
        tries = self._try_out(lanes, inputs, clocks=CLOCKS_TO_THINK_AGAIN)
        for answers in tries:
            same = self._is_last(answers) & ((answers.bet == tries[0].bet) | ~betting)
            tossing_a_coin = tossing_a_coin | (same & changed)
            changed = changed | (~same & (answers.pStand | (answers.pHit & ~betting)))
        would_change: Values = lanes & changed & ~tossing_a_coin
        return would_change

    def _is_last(self, answers: Answers) -> Values:
        same: Values = (answers.pHit == self.last.pHit) & (answers.pStand == self.last.pStand)
        return same

    def _try_out(self, lanes: Values, question: Inputs, *, clocks: int) -> list[Answers]:
        """What it would say on each clock of a question that went on whatever it said."""
        if not lanes.any():
            return []
        before, said = self.machine.state, []
        for _ in range(clocks):
            super().clock(self.nobody, question)
            said.append(super().ask(lanes, question, 1))
        self.machine.state = before
        return said
