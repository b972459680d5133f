"""The rules of one coup: who draws, who wins, and what the bets are paid."""

from collections.abc import Mapping

from blackjack_models.baccarat.signals import PAYS, Winner
from blackjack_models.hands import Cards
from blackjack_models.signals import TEN

Bets = Mapping[Winner, int]

# By Banker's total: the values of Player's third card against which it draws.
_BANKER_DRAWS_AGAINST = {
    **dict.fromkeys((0, 1, 2), frozenset(range(10))),
    3: frozenset(range(10)) - {8},
    4: frozenset(range(2, 8)),
    5: frozenset(range(4, 8)),
    6: frozenset((6, 7)),
    7: frozenset(),
}


def total(cards: Cards) -> int:
    points = 0
    for card in cards:
        if card < TEN:
            points += card
    return points % 10


def is_natural(player: Cards, banker: Cards) -> bool:
    return total(player[:2]) >= 8 or total(banker[:2]) >= 8


def player_draws(player: Cards, banker: Cards) -> bool:
    """Asked when each side has two cards."""
    return not is_natural(player, banker) and total(player) <= 5


def banker_draws(player: Cards, banker: Cards) -> bool:
    """Asked once Player has drawn or stood."""
    if is_natural(player, banker):
        return False
    if len(player) == 2:
        return total(banker) <= 5
    return total(player[2:]) in _BANKER_DRAWS_AGAINST[total(banker)]


def winner(player: Cards, banker: Cards) -> Winner:
    lead = total(player) - total(banker)
    return Winner.PLAYER if lead > 0 else Winner.BANKER if lead < 0 else Winner.TIE


def payout(bets: Bets, won: Winner) -> int:
    """The chips that come back, stakes included."""
    stake = bets.get(won, 0)
    returned = sum(bets.values()) if won == Winner.TIE else stake
    return returned + stake * PAYS[won].numerator // PAYS[won].denominator
