"""Sums of the unseen cards, for players that count. Each is a register, so it takes a clock."""

from amaranth import Module, Signal, Value

from blackjack_hdl.players.player import Player
from blackjack_hdl.ports import unseen_counts
from blackjack_models.signals import RANKS, TEN


def unseen_cards(m: Module, player: Player) -> Signal:
    return _register(m, player, "unseen", unseen_counts(player))


def unseen_tens(m: Module, player: Player) -> Signal:
    return _register(m, player, "tens", unseen_counts(player)[TEN - 1 :])


def cards_that_fit(m: Module, player: Player) -> Signal:
    """Those whose value, with the ace as 1, brings the hand's total to 21 or less."""
    terms = [
        count & (player.hand.total <= 21 - min(rank, TEN)).replicate(len(count))
        for rank, count in zip(RANKS, unseen_counts(player), strict=True)
    ]
    return _register(m, player, "fitting", terms)


def _register(m: Module, player: Player, name: str, counts: list[Value]) -> Signal:
    total = Signal(range(len(counts) * player.rules.cards_per_rank + 1), name=name)
    m.d.sync += total.eq(sum(counts))
    return total
