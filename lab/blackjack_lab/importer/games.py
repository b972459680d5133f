"""The directed and random games that a user's player is tried on. They never change."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from blackjack_models.events import Event, NewHand
from blackjack_models.game import Game
from blackjack_models.rules import Rules
from blackjack_models.signals import RANKS
from blackjack_models.strategies import Basic, Strategy
from blackjack_models.streams import Streams
from blackjack_tb.benches.stimulus import two_card_hands

RANDOM_GAMES = 12


@dataclass(frozen=True)
class Trial:
    """One game. The player has the last seat, and `basic` any before it."""

    number: int
    rules: Rules
    hands: int
    seats: int = 1
    cards: tuple[int, ...] | None = None

    def game(self, player: Strategy) -> Game:
        others = [Basic(self.rules) for _ in range(self.seats - 1)]
        return Game(self.rules, [*others, player], Streams("lfsr", self.number), self.cards)

    def events(self, game: Game) -> Iterator[Event]:
        for event in game.play():
            if isinstance(event, NewHand) and game.hands_played == self.hands:
                return
            yield event


def trials(rules: Rules) -> list[Trial]:
    """Whole games, among single hands of every total against every up-card."""
    rng = Random(552)
    shoe = [*RANKS] * rules.cards_per_rank
    found = []
    for first, second in two_card_hands():
        for up_card in RANKS:
            opening = [first, up_card, second] if rules.hole_card else [first, second, up_card]
            rest = list(shoe)
            for card in opening:
                rest.remove(card)
            found.append(Trial(0, rules, 1, cards=(*opening, *rng.sample(rest, 30))))

    seats = 2 if _has_room(rules, 2) else 1
    for index in range(RANDOM_GAMES):
        chips = rng.choice([4, 20, rules.most_chips // 3, rules.most_chips - 30])
        chips = min(max(chips, 1), rules.most_chips - 1) if index % 2 else rules.starting_chips
        cards = None
        if index % 3 == 2:
            # High cards first, or low ones, for players that count. It stops in mid-hand.
            lean = rng.choice([-1, 1])
            cards = tuple(sorted(shoe, key=lambda rank: lean * min(rank, 10) + rng.gauss(0, 3)))
        whole = Trial(0, replace(rules, starting_chips=chips), 110, 1 + index % seats, cards)
        found.insert(index * len(found) // RANDOM_GAMES, whole)
    return [replace(trial, number=number) for number, trial in enumerate(found, 1)]


def _has_room(rules: Rules, seats: int) -> bool:
    try:
        rules.check_seats(seats)
    except ValueError:
        return False
    return True
