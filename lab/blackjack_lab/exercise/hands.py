"""The models' rules as tables, so that one look-up serves every lane."""

from functools import cache

import numpy as np

from blackjack_lab.gates.machine import Values
from blackjack_models import chips, hands
from blackjack_models.rules import Rules
from blackjack_models.signals import ACE, KING, RANKS, Action

EMPTY = 0  # the kind of a hand with no cards


def _all_that_counts(cards: hands.Cards) -> tuple[int, bool, int]:
    return hands.hard_total(cards), ACE in cards, min(len(cards), 3)


class HandTables:
    """Hands that no rule tells apart are one *kind*. Each table is indexed by kind."""

    def __init__(self, rules: Rules) -> None:
        self.examples: list[tuple[int, ...]] = [()]
        kinds = {_all_that_counts(()): EMPTY}
        with_card = []
        for cards in self.examples:  # which grows until no card makes a new kind
            longer = [cards if hands.is_bust(cards) else (*cards, rank) for rank in RANKS]
            for hand in longer:
                if _all_that_counts(hand) not in kinds:
                    kinds[_all_that_counts(hand)] = len(self.examples)
                    self.examples.append(hand)
            with_card.append([kinds[_all_that_counts(hand)] for hand in (cards, *longer)])

        examples = self.examples
        self._with_card = np.array(with_card)  # by kind and rank; rank 0 is no card
        self.may_hit = np.array([hands.total(cards) < 21 for cards in examples])
        self.house_hits = np.array([hands.house_hits(rules, cards) for cards in examples])
        self.house_must_draw = np.array([hands.house_must_draw(rules, [c]) for c in examples])
        self.result = np.array(  # by the seat's kind and the house's
            [[hands.result(rules, cards, house) for house in examples] for cards in examples]
        )
        # What each result pays on a stake of `per` chips, at which nothing is rounded.
        self.per = rules.blackjack_pays.denominator
        self.pays = np.array([chips.winnings(rules, self.per, action) for action in Action])

    def after(self, kinds: Values, cards: Values) -> Values:
        """Each hand's kind once it has its card."""
        return self._with_card.take(kinds.astype(np.intp, copy=False) * (KING + 1) + cards)


hand_tables = cache(HandTables)
