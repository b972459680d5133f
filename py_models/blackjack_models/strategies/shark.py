"""`shark`, and the playbook that the exact odds write for it. docs/odds.md explains both."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from statistics import fmean

from blackjack_models.errors import check_range
from blackjack_models.events import View
from blackjack_models.hands import Cards, is_soft, total
from blackjack_models.rules import Rules
from blackjack_models.signals import RANKS, TEN
from blackjack_models.strategies import Strategy

COUNT_PER_EDGE = 52 * 256  # what a full shoe counts to, for each unit of its edge
MOST_CAUTION = 8


@dataclass(frozen=True)
class Playbook:
    chart: Mapping[tuple[bool, int], tuple[int, ...]]  # (soft, total): the up-cards to hit against
    tags: tuple[int, ...]  # what an unseen card of each rank adds to the count


@cache
def playbook(rules: Rules) -> Playbook:
    from blackjack_models.odds.table import Odds  # NumPy is slow to import, and few tables need it

    full = Odds(rules)
    gains = full.chart()
    chart = {
        (soft, points): tuple(up for up in RANKS if gains[soft, points, min(up, TEN)] > 0)
        for soft, points, _ in gains
    }

    # To first order a shoe's edge is the mean of a weight for each card in it, and taking one
    # card out shows that card's weight.
    cards, without = full.pool.size, [Odds(rules, [rank]).edge() for rank in RANKS[:TEN]]
    usual = fmean(without, weights=full.pool.counts)
    edge = full.edge()
    weights = [edge + (cards - 1) * (usual - less) for less in without]
    *others, ten = (weight * COUNT_PER_EDGE / cards for weight in weights)
    # Each tag takes up the rounding of those before it, so that a full shoe still counts true.
    tags, owed = [], 4 * (ten - round(ten))
    for exact in others:
        tags.append(round(exact + owed))
        owed += exact - tags[-1]
    return Playbook(chart, (*tags, *[round(ten)] * 4))


class Shark(Strategy):
    bet_clocks = 2

    def __init__(self, rules: Rules, *, caution: int = 0) -> None:
        super().__init__(rules)
        check_range("caution", caution, 0, MOST_CAUTION)
        self.caution = caution

    def bet(self, view: View) -> int:
        tags = playbook(self.rules).tags
        count = sum(tag * cards for tag, cards in zip(tags, view.unseen, strict=True))
        surplus = max(count - view.numHands // 4, 0)
        thirty_seconds = min(surplus // 16, 8)
        return view.balance * thirty_seconds // 32 >> self.caution

    def hits(self, cards: Cards, view: View) -> bool:
        return view.dealerShow in playbook(self.rules).chart[is_soft(cards), total(cards)]
