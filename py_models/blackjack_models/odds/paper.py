"""The four models of Han, Peng and Zhao's paper, in exact fractions. docs/odds.md defines them.

There is one deck, and no card is put back. Impossible hands raise `InputError`.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from blackjack_models.errors import InputError, check_range
from blackjack_models.hands import Cards, is_bust, total
from blackjack_models.odds.pool import Pool, check_hand
from blackjack_models.rules import CHIP_LIMIT

Decision = Literal["draw", "stand"]
MOST_DEALER_CARDS = 5
MOST_DEALER_DRAWS = 3


@dataclass(frozen=True)
class Chances:
    win: Fraction = Fraction(0)
    lose: Fraction = Fraction(0)

    @property
    def payoff(self) -> Fraction:
        return self.win - self.lose


@dataclass(frozen=True)
class Choice:
    stand: Chances
    draw: Chances

    @property
    def decision(self) -> Decision:
        return "draw" if self.draw.payoff > self.stand.payoff else "stand"


@dataclass(frozen=True)
class DealerOdds:
    payoffs: tuple[Fraction, ...]  # for exactly 0, 1, 2 and 3 more cards
    best: Fraction  # when it looks after each card, and may hold five

    @property
    def decision(self) -> Decision:
        return "draw" if self.best > self.payoffs[0] else "stand"


def score(cards: Cards) -> int:
    return 0 if is_bust(cards) else total(cards)


def deck_less(*hands: Cards) -> Pool:
    pool = Pool.of(1, less=[card for hand in hands for card in hand])
    for hand in hands:
        check_hand(hand)
    return pool


def draw(hand: Cards) -> dict[int, Fraction]:
    """The chance of each score after one more card, lowest score first."""
    return dict(sorted(_scores(hand, deck_less(hand), 1).items()))


def up_and_down(hand: Cards) -> tuple[Fraction, Fraction]:
    """The chances that one more card raises, and lowers, a hand's score."""
    chances = _compare(draw(hand), score(hand))
    return chances.win, chances.lose


def duel(first: Cards, second: Cards) -> Fraction:
    """P(win) - P(lose) for `first`, when each takes a card with probability up / (up + down)."""
    pool = deck_less(first, second)
    payoff = Fraction(0)
    for their_draws, they_do in _mixed_strategy(second):
        for theirs, left, dealt in _deals(second, pool, their_draws):
            for my_draws, i_do in _mixed_strategy(first):
                chances = _compare(_scores(first, left, my_draws), score(theirs))
                payoff += they_do * dealt * i_do * chances.payoff
    return payoff


def decide(hand: Cards) -> Choice:
    """My chances against two unknown cards, whose holder takes a third if up > down."""
    pool = deck_less(hand)

    def after(my_draws: int) -> Chances:
        win = lose = Fraction(0)
        for theirs, left, dealt in opponents:
            chances = _compare(_scores(hand, left, my_draws), score(theirs))
            win, lose = win + dealt * chances.win, lose + dealt * chances.lose
        return Chances(win, lose)

    opponents = [
        (theirs, left, dealt * drawn)
        for pair, rest, dealt in _deals((), pool, 2)
        for up, down in [up_and_down(pair)]
        for theirs, left, drawn in _deals(pair, rest, 1 if up > down else 0)
    ]
    return Choice(stand=after(0), draw=after(1))


def dealer(hand: Cards, bets: Sequence[tuple[int, Cards]]) -> DealerOdds:
    """The dealer's payoffs against finished hands, each given as (bet, cards). It wins ties."""
    pool = deck_less(hand, *(cards for _, cards in bets))
    for bet, _ in bets:
        check_range("a bet", bet, 1, CHIP_LIMIT)
    if len(hand) > MOST_DEALER_CARDS:
        raise InputError(f"the dealer may hold {MOST_DEALER_CARDS} cards, not {len(hand)}")
    if pool.size < MOST_DEALER_DRAWS:
        raise InputError(f"those hands leave fewer than the {MOST_DEALER_DRAWS} cards it may draw")

    takings = [
        sum(bet if mine >= score(cards) else -bet for bet, cards in bets) for mine in range(22)
    ]

    def exactly(draws: int) -> Fraction:
        scores = _scores(hand, pool, draws)
        return sum((chance * takings[mine] for mine, chance in scores.items()), Fraction(0))

    def best(cards: Cards, left: Pool) -> Fraction:
        standing = Fraction(takings[score(cards)])
        if len(cards) == MOST_DEALER_CARDS or not left.size:
            return standing
        drawing = (chance * best(more, rest) for more, rest, chance in _deals(cards, left, 1))
        return max(standing, sum(drawing, Fraction(0)))

    return DealerOdds(tuple(map(exactly, range(MOST_DEALER_DRAWS + 1))), best(hand, pool))


def _deals(hand: Cards, pool: Pool, draws: int) -> Iterator[tuple[Cards, Pool, Fraction]]:
    """Each way to draw so many cards: the hand that it makes, what is left, and its chance."""
    if not draws:
        yield hand, pool, Fraction(1)
        return
    for cards, left, so_far in _deals(hand, pool, draws - 1):
        for value, chance in left.chances():
            yield (*cards, value), left.without(value), so_far * chance


def _scores(hand: Cards, pool: Pool, draws: int) -> dict[int, Fraction]:
    scores: dict[int, Fraction] = defaultdict(Fraction)
    for cards, _, chance in _deals(hand, pool, draws):
        scores[score(cards)] += chance
    return scores


def _compare(scores: dict[int, Fraction], rival: int) -> Chances:
    return Chances(
        win=sum((chance for mine, chance in scores.items() if mine > rival), Fraction(0)),
        lose=sum((chance for mine, chance in scores.items() if mine < rival), Fraction(0)),
    )


def _mixed_strategy(hand: Cards) -> list[tuple[int, Fraction]]:
    """The chances of taking no card and of taking one. No card changes a bust hand: it stands."""
    up, down = up_and_down(hand)
    draws = up / (up + down) if up else Fraction(0)
    return [(0, 1 - draws), (1, draws)]
