"""How the house's hand ends, for each up-card and each hand that a seat might hold."""

import numpy as np
from threadpoolctl import threadpool_limits

from blackjack_models.hands import Cards, house_hits, is_blackjack, total
from blackjack_models.odds.lattice import Floats, Ints, Lattice
from blackjack_models.odds.pool import VALUES, Pool
from blackjack_models.rules import Rules

# Each way to end, and a hand that ends so.
ENDINGS: dict[str, Cards] = {
    **{str(points): (10, 5, points - 15) for points in range(17, 22)},
    "blackjack": (10, 1),
    "bust": (10, 6, 10),
}
_LOG_ZERO = -1000.0  # `exp` makes it 0, and unlike -inf it can be multiplied by 0
_ROWS_AT_ONCE = 128  # few enough to stay in the processor's cache


def endings(rules: Rules, pool: Pool, every: Lattice) -> Floats:
    """[hand, up-card, ending]: its chance, once that hand and that up-card have left the pool.

    Nobody peeks at the hole card, so it may as well be drawn after the seat's cards.
    """
    finals, orders = _final_hands(rules, every)
    left = pool.counts - every.counts
    size = left.sum(axis=1, keepdims=True)

    # Any one order of a final hand's cards is as likely as another: a falling factorial for each
    # value, over one for the whole pool. In logarithms, all pairs of hands are one matrix product.
    available = np.hstack([left, size])
    needed = np.hstack([finals, finals.sum(axis=1, keepdims=True)])
    column, earlier = np.nonzero(np.arange(needed.max()) < needed.max(axis=0)[:, None])
    factors = available[:, column] - earlier
    divides = column == len(VALUES)
    logs = np.where(factors > 0, np.log(np.maximum(factors, 1)) * (1 - 2 * divides), _LOG_ZERO)
    used = (needed[:, column] > earlier).T.astype(float)
    blocks = np.array_split(logs, len(logs) // _ROWS_AT_ONCE + 1)
    with threadpool_limits(1):  # on a busy machine, threads make these products ten times slower
        joint = np.vstack([np.exp(block @ used) @ orders for block in blocks])

    # That counted the up-card's own chance, which is given.
    chances = joint.reshape(*left.shape, -1) * (size / np.maximum(left, 1))[:, :, None]
    return np.dstack([chances, np.maximum(1 - chances.sum(axis=2), 0)])


def _final_hands(rules: Rules, every: Lattice) -> tuple[Ints, Floats]:
    """The hands on which the house stands, and their orders of drawing by up-card and ending."""
    hits = np.array([house_hits(rules, hand) for hand in every.hands])
    up_cards = np.zeros(every.counts.shape)
    up_cards[every.layers[1]] = every.counts[every.layers[1]]
    orders = every.spread(up_cards, hits[:, None, None].astype(float))

    (rows,) = np.nonzero(~hits & orders.any(axis=1))
    names = np.array([_ending(every.hands[row]) for row in rows])
    ends = names[:, None] == list(ENDINGS)[:-1]
    return every.counts[rows], (orders[rows, :, None] * ends[:, None, :]).reshape(len(rows), -1)


def _ending(cards: Cards) -> str:
    return "blackjack" if is_blackjack(cards) else str(total(cards))
