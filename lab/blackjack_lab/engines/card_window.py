"""A fixed list for a table on the gates: a ring of its next cards, which Python keeps filled."""

from amaranth import Module, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In

from blackjack_models.card_list import CardList
from blackjack_models.signals import CARD_BITS

CARDS = 128  # the most that a table may take between two visits from Python
PORT = In(CARDS * CARD_BITS)


def feed(m: Module, table: wiring.Component, window: Value) -> None:
    place = Signal(range(CARDS))
    m.d.sync += place.eq(place + table.listNext)
    m.d.comb += table.listCard.eq(window.word_select(place, CARD_BITS))


def contents(cards: CardList, taken: int) -> int:
    """The port's value once the table has taken so many."""
    ahead = enumerate(cards.ranks[taken : taken + CARDS], taken)
    return sum(card << at % CARDS * CARD_BITS for at, card in ahead)
