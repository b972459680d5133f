"""A game as a series of events. The model makes them, and the hardware's are read off its bus.

Fields have the names of the signals that carry them, so a mismatch can name the signal.
"""

from dataclasses import dataclass


@dataclass(slots=True)
class View:
    """What a seat's ports show at a question."""

    dealerShow: int
    unseen: tuple[int, ...]  # numA to numK
    numHands: int
    random: int
    balance: int


@dataclass(slots=True)
class NewHand:
    refill: bool


@dataclass(slots=True)
class Bet:
    playerID: int
    stake: int  # what the banker took; 0 sits the hand out
    foul: bool
    view: View


@dataclass(slots=True)
class Card:
    """A card is dealt, or turned, face up."""

    playerID: int
    card: int


@dataclass(slots=True)
class Choice:
    playerID: int
    pHit: bool
    foul: bool
    view: View


@dataclass(slots=True)
class HandOver:
    total: int  # the house's


@dataclass(slots=True)
class Settlement:
    playerID: int
    total: int
    action: int
    balance: int


@dataclass(slots=True)
class Standing:
    chips: int
    rank: int
    losses: int
    pushes: int
    wins: int
    blackjacks: int
    fouls: int


@dataclass(slots=True)
class GameOver:
    ended: int
    standings: tuple[Standing, ...]


Event = NewHand | Bet | Card | Choice | HandOver | Settlement | GameOver
