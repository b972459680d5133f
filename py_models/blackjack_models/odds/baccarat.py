"""The exact odds of Punto Banco from a full shoe."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement
from math import perm

from blackjack_models.baccarat import coup
from blackjack_models.baccarat.signals import DEFAULT_DECKS, PAYS, Winner
from blackjack_models.errors import check_range
from blackjack_models.odds.pool import VALUES, Pool
from blackjack_models.rules import MOST_DECKS


def chances(decks: int = DEFAULT_DECKS) -> dict[Winner, Fraction]:
    check_range("decks", decks, 1, MOST_DECKS)
    shoe = Pool.of(decks)

    # Count the orders of the shoe's first six cards. After the deal only the totals matter, so a
    # hand is kept as a ten and one card that is worth its total.
    ways: Counter[tuple[int, int, int, int]] = Counter()
    for player, rest, player_ways in _pairs(shoe):
        for banker, left, banker_ways in _pairs(rest):
            totals, dealt = (coup.total(player), coup.total(banker)), player_ways * banker_ways
            for fifth, fifths in zip(VALUES, left.counts, strict=True):
                for sixth, sixths in zip(VALUES, left.counts, strict=True):
                    ways[*totals, fifth, sixth] += dealt * fifths * (sixths - (fifth == sixth))

    wins: Counter[Winner] = Counter()
    for (player_total, banker_total, *shoe_cards), count in ways.items():
        players, bankers = [10, player_total or 10], [10, banker_total or 10]
        if coup.player_draws(players, bankers):
            players.append(shoe_cards.pop(0))
        if coup.banker_draws(players, bankers):
            bankers.append(shoe_cards.pop(0))
        wins[coup.winner(players, bankers)] += count
    return {winner: Fraction(wins[winner], perm(shoe.size, 6)) for winner in Winner}


def edges(chances: dict[Winner, Fraction]) -> dict[Winner, Fraction]:
    """The mean gain for each chip bet on each outcome, with no pay rounded down."""
    stake = max(pays.denominator for pays in PAYS.values())
    return {
        backed: sum(chances[won] * coup.payout({backed: stake}, won) for won in Winner)
        / Fraction(stake)
        - 1
        for backed in Winner
    }


def _pairs(pool: Pool) -> Iterator[tuple[tuple[int, int], Pool, int]]:
    """Each two cards, what they leave, and the number of ways to draw them."""
    for first, second in combinations_with_replacement(VALUES, 2):
        rest = pool.without(first)
        ways = pool.counts[first - 1] * rest.counts[second - 1] * (1 if first == second else 2)
        yield (first, second), rest.without(second), ways
