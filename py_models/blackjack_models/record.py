"""The record of a game, which every engine builds from its events in this one way."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from blackjack_models.events import (
    Bet,
    Card,
    Choice,
    Event,
    GameOver,
    HandOver,
    NewHand,
    Settlement,
)
from blackjack_models.signals import HOUSE, Action, Ending


@dataclass
class HouseHand:
    cards: list[int] = field(default_factory=list)
    total: int = 0


@dataclass
class SeatHand:
    balance: int  # after the hand
    cards: list[int] = field(default_factory=list)
    total: int = 0
    bet: int = 0
    result: str | None = None  # None if the seat sat out
    foul: bool = False


@dataclass
class Hand:
    seats: list[SeatHand]
    house: HouseHand = field(default_factory=HouseHand)


@dataclass
class Place:
    name: str
    chips: int
    rank: int
    fouls: int


@dataclass
class GameRecord:
    hands: list[Hand]
    ended: str
    standings: list[Place]
    clocks: int | None = field(default=None, compare=False)  # from hardware only


def record_game(events: Iterable[Event], names: Sequence[str], starting_chips: int) -> GameRecord:
    """Read events up to `GameOver`. A hand that never finished isn't listed or counted."""
    hands: list[Hand] = []
    hand = Hand([SeatHand(starting_chips) for _ in names])
    for event in events:
        match event:
            case Card(player, card):
                (hand.house if player == HOUSE else hand.seats[player - 1]).cards.append(card)
            case NewHand():
                hand = Hand([SeatHand(seat.balance) for seat in hand.seats])
            case Bet(player, stake, foul):
                hand.seats[player - 1].bet = stake
                hand.seats[player - 1].foul = foul
            case Choice(player, _, foul):
                hand.seats[player - 1].foul = foul
            case HandOver(total):
                hand.house.total = total
                hands.append(hand)
            case Settlement(player, total, action, balance):
                seat = hand.seats[player - 1]
                seat.total, seat.result, seat.balance = total, Action(action).name.lower(), balance
            case GameOver(ended, standings):
                places = [
                    Place(name, end.chips, end.rank, sum(hand.seats[i].foul for hand in hands))
                    for i, (name, end) in enumerate(zip(names, standings, strict=True))
                ]
                return GameRecord(hands, Ending(ended).name.lower(), places)
    raise RuntimeError("the events stopped before the game was over")
