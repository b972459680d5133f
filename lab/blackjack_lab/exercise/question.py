"""Questions to a seat, with their answers: one of every lane at once, or just one."""

from dataclasses import dataclass

import numpy as np

from blackjack_lab.exercise.seat import Answers
from blackjack_lab.gates.machine import Values
from blackjack_models.hands import is_soft, total
from blackjack_models.signals import RANK_NAMES
from blackjack_tb.protocol import AT_BET, IN_PLAY, Answer


@dataclass(frozen=True)
class Question:
    hand: int  # counted from 1
    cards: tuple[int, ...]  # none at bet time
    dealerShow: int
    balance: int
    numHands: int

    def __str__(self) -> str:
        if not self.cards:
            return f"at the bet of hand {self.hand}, with {self.balance} chips"
        held = " ".join(RANK_NAMES[card] for card in self.cards)
        points = f"{'soft ' if is_soft(self.cards) else ''}{total(self.cards)}"
        return (
            f"in hand {self.hand}, holding {held} ({points}) against {RANK_NAMES[self.dealerShow]}"
        )


@dataclass(frozen=True)
class Round:
    """A question to each lane that is still playing. It is good only until the next round."""

    number: int  # counted from 0
    asked: Values
    starting: Values  # it is the first of a game
    betting: Values
    scripted: Values
    hand: Values
    kind: Values  # of the player's hand, as in `HandTables`
    cards: Values  # by lane and card, ending with 0
    dealerShow: Values
    balance: Values
    numHands: Values
    unseen: Values  # by rank and lane
    answers: list[Answers]  # from each seat; the table acts on the first's

    def fouls(self, seat: int = 0) -> Values:
        pHit, pStand = self.answers[seat].pHit, self.answers[seat].pStand
        fouled: Values = self.asked & ((pHit == pStand) | (pHit & self.betting))
        return fouled

    def hits(self, seat: int = 0) -> Values:
        return self.asked & self.answers[seat].pHit & ~self.fouls(seat)

    def stakes(self, seat: int = 0) -> Values:
        taken = self.betting & ~self.fouls(seat)
        stakes: Values = np.minimum(self.answers[seat].bet, self.balance) * taken
        return stakes

    def differs(self, seat: int) -> Values:
        """Where the table would have done otherwise on this seat's answer than on the first's."""
        differs: Values = self.stakes() != self.stakes(seat)
        differs |= (self.hits() != self.hits(seat)) | (self.fouls() != self.fouls(seat))
        return differs

    def question(self, lane: int) -> Question:
        cards = tuple(int(card) for card in self.cards[lane] if card)
        ports = (self.dealerShow, self.balance, self.numHands)
        return Question(int(self.hand[lane]), cards, *(int(port[lane]) for port in ports))

    def answer(self, lane: int, seat: int = 0) -> Answer:
        said = int(self.answers[seat].pHit[lane]) + 2 * int(self.answers[seat].pStand[lane])
        return (AT_BET if self.betting[lane] else IN_PLAY)[said]
