"""The protocol monitor: checks the table's side of docs/seat-protocol.md on every clock."""

from dataclasses import dataclass, field
from enum import Enum
from typing import NoReturn

from blackjack_models.hands import total
from blackjack_models.modules.model import Pins
from blackjack_models.signals import ANSWER_LIMIT, KING, MOST_SEATS


class ProtocolError(AssertionError):
    """The table broke a rule. A seat can't: the worst that it can do is foul."""


class Answer(Enum):
    """What the table must have made of a question."""

    PENDING = "no answer yet"
    BET = "a bet"
    HIT = "a hit"
    STAND = "a stand"
    SILENT_AT_BET = "no answer at bet time"
    HIT_AT_BET = "pHit at bet time"
    BOTH_AT_BET = "both answers at bet time"
    SILENT_IN_PLAY = "no answer in play"
    BOTH_IN_PLAY = "both answers in play"


FOULS_AT_BET = (Answer.SILENT_AT_BET, Answer.HIT_AT_BET, Answer.BOTH_AT_BET)
FOULS = (*FOULS_AT_BET, Answer.SILENT_IN_PLAY, Answer.BOTH_IN_PLAY)

# By pHit + 2 * pStand.
AT_BET = (Answer.SILENT_AT_BET, Answer.HIT_AT_BET, Answer.BET, Answer.BOTH_AT_BET)
IN_PLAY = (Answer.SILENT_IN_PLAY, Answer.HIT, Answer.STAND, Answer.BOTH_IN_PLAY)


@dataclass(slots=True)
class _Seat:
    awaits: str = "its bet"
    cards: list[int] = field(default_factory=list)
    silence: int = 0


class ProtocolMonitor:
    """Call it with the pins of each clock. `enable` is one seat's, or the table's with a bit each.

    It reads `reset`, `cgNewHand`, `enable`, `issued`, `card`, `balanceRdy`, `bet`, `pHit` and
    `pStand`, and `gameOver` if there is one. It returns the `Answer` if the clock was a question.
    """

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self.seats: dict[int, _Seat] = {}  # by their bit of `enable`; none before the first hand
        self.must_stay = self.must_fall = 0
        self.announced = False

    def __call__(self, pins: Pins) -> Answer | None:
        if pins.reset or getattr(pins, "gameOver", 0):
            self._forget()
            return None
        enable = pins.enable
        if pins.issued != (pins.card > 0) or pins.card > KING:
            _fail(f"card is {pins.card} while issued is {pins.issued}")
        if enable & self.must_fall:
            _fail(f"enable is {enable:#b}, but must be low after a bet, a stand, a foul or 21")
        if self.must_stay and enable != self.must_stay:
            _fail(
                f"enable is {enable:#b}, but must stay {self.must_stay:#b} until the seat is done"
            )
        self.must_stay = self.must_fall = 0

        if pins.cgNewHand:
            self._new_hand(enable)
        self.announced = pins.cgNewHand
        if not enable:
            return None
        if enable not in self.seats:
            _fail(f"enable is {enable:#b}: more than one seat, or before any cgNewHand")

        seat = self.seats[enable]
        if pins.balanceRdy:
            _expect(seat, "balanceRdy", "its result")
            seat.awaits = "the next hand"
        elif pins.issued:
            self._card(seat, enable, pins.card)
        elif seat.awaits == "the card it hit for":
            self.must_stay = enable
        else:
            return self._question(seat, pins)
        return None

    def _new_hand(self, enable: int) -> None:
        if enable or self.announced:
            _fail("cgNewHand must be high for one clock, with enable low")
        for seat in self.seats.values():
            _expect(seat, "cgNewHand", "its bet", "the next hand")
        self.seats = {1 << index: _Seat() for index in range(MOST_SEATS)}

    def _card(self, seat: _Seat, enable: int, card: int) -> None:
        _expect(seat, "a card", "its opening cards", "the card it hit for")
        seat.cards.append(card)
        if total(seat.cards) >= 21:
            seat.awaits, self.must_fall = "its result", enable
        elif len(seat.cards) >= 2:
            seat.awaits = "a question"
            self.must_stay = enable if len(seat.cards) > 2 else 0

    def _question(self, seat: _Seat, pins: Pins) -> Answer:
        _expect(seat, "a question", "its bet", "a question")
        said = pins.pHit + 2 * pins.pStand
        seat.silence += 1
        if not said and seat.silence < ANSWER_LIMIT:
            self.must_stay = pins.enable
            return Answer.PENDING
        seat.silence = 0

        answer: Answer = (AT_BET if seat.awaits == "its bet" else IN_PLAY)[said]
        if answer is Answer.HIT:
            seat.awaits, self.must_stay = "the card it hit for", pins.enable
            return answer
        self.must_fall = pins.enable
        if seat.awaits == "a question":
            seat.awaits = "its result"
        else:
            plays = answer is Answer.BET and pins.bet
            seat.awaits = "its opening cards" if plays else "the next hand"
        return answer


def _expect(seat: _Seat, what: str, *awaited: str) -> None:
    if seat.awaits not in awaited:
        _fail(f"{what} came while a seat was waiting for {seat.awaits}")


def _fail(what: str) -> NoReturn:
    raise ProtocolError(f"the seat protocol was broken: {what}")
