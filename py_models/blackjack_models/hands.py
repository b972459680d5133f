"""What a hand of cards is worth, and who wins."""

from collections.abc import Iterable, Sequence

from blackjack_models.rules import Rules
from blackjack_models.signals import ACE, Action

Cards = Sequence[int]

_POINTS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10)  # by rank


def hard_total(cards: Cards) -> int:
    """The sum with aces as 1."""
    points = 0
    for card in cards:  # twice as fast as `sum` on so few, and this is the models' inner loop
        points += _POINTS[card]
    return points


def total(cards: Cards) -> int:
    hard = hard_total(cards)
    return hard + 10 if hard <= 11 and ACE in cards else hard


def is_soft(cards: Cards) -> bool:
    return total(cards) != hard_total(cards)


def is_bust(cards: Cards) -> bool:
    return hard_total(cards) > 21


def is_blackjack(cards: Cards) -> bool:
    return len(cards) == 2 and total(cards) == 21


def high_value(rank: int) -> int:
    """A card's worth with the ace as 11, which is how strategies read the house's up-card."""
    return 11 if rank == ACE else _POINTS[rank]


def house_hits(rules: Rules, cards: Cards) -> bool:
    points = total(cards)
    return points < 17 or (points == 17 and rules.house_hits_soft_17 and is_soft(cards))


def house_must_draw(rules: Rules, seats: Iterable[Cards]) -> bool:
    """Whether the house plays its hand out, given the seats' finished hands."""
    return rules.house_always_draws or any(
        cards and not is_bust(cards) and not is_blackjack(cards) for cards in seats
    )


def result(rules: Rules, cards: Cards, house: Cards) -> Action:
    if is_blackjack(cards):
        return Action.PUSH if rules.blackjacks_push and is_blackjack(house) else Action.BLACKJACK
    if is_bust(cards) or is_blackjack(house):
        return Action.LOSE
    mine, theirs = total(cards), total(house)
    if theirs > 21 or mine > theirs:
        return Action.WIN
    return Action.PUSH if mine == theirs else Action.LOSE
