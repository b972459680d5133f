"""The directed and random games that a user's player is tried on. They never change."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from blackjack_models.events import Event, NewHand
from blackjack_models.game import Game
from blackjack_models.rules import Rules
from blackjack_models.signals import RANKS
from blackjack_models.strategies import Basic, Strategy
from blackjack_models.streams import Streams
from blackjack_tb.benches.stimulus import two_card_hands

# The player's seat and how many seats there are, in each whole game.
PLACES = [
    (1, 1), (1, 3), (2, 3), (2, 2), (1, 1), (3, 3), (1, 2), (1, 1), (4, 6), (1, 1), (1, 1), (2, 4),
]  # fmt: skip
BALANCES = 100  # how many are tried, from the least to the most


@dataclass(frozen=True)
class Trial:
    """One game. The player has `seat`, counted from 1, and `basic` has any others."""

    number: int
    rules: Rules
    hands: int
    cards: tuple[int, ...] | None = None
    seat: int = 1
    seats: int = 1

    def game(self, player: Strategy) -> Game:
        seated = [player if n == self.seat else Basic(self.rules) for n in range(1, self.seats + 1)]
        return Game(self.rules, seated, Streams("lfsr", self.number), self.cards)

    def events(self, game: Game) -> Iterator[Event]:
        for event in game.play():
            if isinstance(event, NewHand) and game.hands_played == self.hands:
                return
            yield event


@cache
def trials(rules: Rules) -> tuple[Trial, ...]:
    """Each kind is spread among the rest, so that a player that gets only the first has some."""
    rng = Random(552)
    shoe = [*RANKS] * rules.cards_per_rank
    found = list(_every_total(rules, shoe, rng))
    for others in (list(_every_balance(rules)), list(_whole_games(rules, shoe, rng))):
        for index, trial in enumerate(others):
            found.insert(index * len(found) // len(others), trial)
    return tuple(replace(trial, number=number) for number, trial in enumerate(found, 1))


def _every_total(rules: Rules, shoe: list[int], rng: Random) -> Iterator[Trial]:
    for first, second in two_card_hands():
        for up_card in RANKS:
            opening = [first, up_card, second] if rules.hole_card else [first, second, up_card]
            rest = list(shoe)
            for card in opening:
                rest.remove(card)
            yield Trial(0, rules, 1, (*opening, *rng.sample(rest, 30)))


def _every_balance(rules: Rules) -> Iterator[Trial]:
    for step in range(BALANCES):
        chips = 1 + (rules.most_chips - 2) * step // (BALANCES - 1)
        yield Trial(0, replace(rules, starting_chips=chips), 1)


def _whole_games(rules: Rules, shoe: list[int], rng: Random) -> Iterator[Trial]:
    most = rules.most_chips
    banks = [4, most // 2, most - 30, 20, most // 3, 2 * most // 3]
    for index, (seat, seats) in enumerate(PLACES):
        chips = min(max(banks[index // 2], 1), most - 1) if index % 2 else rules.starting_chips
        cards = None
        if index % 3 == 2:
            # High cards first, or low ones, for players that count. It stops in mid-hand.
            lean = 1 if index % 2 else -1
            cards = tuple(sorted(shoe, key=lambda rank: lean * min(rank, 10) + rng.gauss(0, 3)))
        while not _has_room(rules, seats):
            seat, seats = max(seat - 1, 1), seats - 1
        yield Trial(0, replace(rules, starting_chips=chips), 110, cards, seat, seats)


def _has_room(rules: Rules, seats: int) -> bool:
    try:
        rules.check_seats(seats)
    except ValueError:
        return False
    return True
