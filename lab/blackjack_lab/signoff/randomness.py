"""The hardware's cards are fair, by tests that the 2005 generator fails."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from blackjack_lab.signoff import deals, fairness, periods
from blackjack_lab.signoff.fairness import Fit, Grouping
from blackjack_lab.signoff.histogram import histogram
from blackjack_models.rules import ECE552
from blackjack_models.signals import KING
from blackjack_models.streams import GENERATORS
from blackjack_tb.verdict import Verdict

FALSE_ALARM = 1e-6  # the chance that fair cards fail any of a run's tests

FREQUENCIES = "Every rank is as frequent as any other"
GROUPINGS: dict[str, Grouping] = {
    FREQUENCIES: fairness.all_together,
    "A card says nothing of the next": fairness.by_card_before,
    "Ranks are fair at every position in the shoe": fairness.by_position,
    "The time of a draw says nothing of its rank": fairness.by_time,
}


@dataclass(frozen=True)
class Sample:
    """How much is dealt, by each generator."""

    seed: int  # the first of the consecutive seeds
    decks: tuple[int, ...]
    seeds: int
    shoes: int  # from each seed
    first_cards: int

    @property
    def level(self) -> float:
        """Each test's share of the false alarms, by Bonferroni's rule."""
        return FALSE_ALARM / (len(GENERATORS) * (len(GROUPINGS) * len(self.decks) + 1))


def checks(seed: int, *, quick: bool) -> list[Callable[[], Verdict]]:
    if quick:
        sample = Sample(seed, (ECE552.decks,), seeds=2**12, shoes=2, first_cards=2**18)
    else:  # six decks leave some of the slots' codes unused
        sample = Sample(seed, (ECE552.decks, 1, 6), seeds=2**14, shoes=4, first_cards=2**20)
    return [
        partial(frequencies, sample),
        *(partial(fair_draws, claim, sample) for claim in GROUPINGS if claim != FREQUENCIES),
        partial(unrelated_seeds, sample),
        partial(original_is_rejected, sample),
        partial(periods.lfsr_period, seed),
        partial(periods.lcg_period, seed),
    ]


def fair_draws(claim: str, sample: Sample) -> Verdict:
    dealt = {
        f"{rng}, {decks} deck{'s' * (decks > 1)}": _deal(rng, decks, sample)
        for rng in GENERATORS
        for decks in sample.decks
    }
    fits = {label: fairness.fit(deal, GROUPINGS[claim]) for label, deal in dealt.items()}
    cards = sum(deal.cards.size for deal in dealt.values())
    source = f"{cards:,} cards from the gates, half of them drawn as hole cards"
    return _judge(claim, fits, sample, source)


def frequencies(sample: Sample) -> Verdict:
    panels = {}
    for rng in GENERATORS:
        cards = _deal(rng, sample.decks[0], sample).cards.ravel()
        shares = np.bincount(cards, minlength=KING + 1) / cards.size
        panels[f"{rng}, {cards.size:,} cards from the gates"] = shares
    picture = histogram(panels, deals.original_shares())
    return replace(fair_draws(FREQUENCIES, sample), picture=picture)


def unrelated_seeds(sample: Sample) -> Verdict:
    draw = partial(
        deals.first_cards, decks=ECE552.decks, seed=sample.seed, seeds=sample.first_cards
    )
    fits = {rng: fairness.fit_neighbours(draw(rng)) for rng in GENERATORS}
    source = f"{sample.first_cards:,} seeds from {sample.seed} up, on the gates"
    return _judge("Consecutive seeds give unrelated first cards", fits, sample, source)


def original_is_rejected(sample: Sample) -> Verdict:
    deal = deals.from_original(sample.decks[0], sample.seed, shoes=sample.seeds * sample.shoes)
    first_cards = deals.original_first_cards(sample.seed, seeds=sample.first_cards)
    fits = {
        "frequencies": fairness.fit(deal, fairness.all_together),
        "pairs": fairness.fit(deal, fairness.by_card_before),
        "position": fairness.fit(deal, fairness.by_position),
        "first cards": fairness.fit_neighbours(first_cards),
    }
    return Verdict(
        "The same tests reject the 2005 generator",
        all(fit.p < sample.level for fit in fits.values()),
        _list(fits),
        f"{deal.cards.size:,} cards from a model of its fix-up of values above 12, with perfect "
        f"random bits, a true shoe and no rank 0; each p must be below {sample.level:.1g}",
    )


@cache
def _deal(rng: str, decks: int, sample: Sample) -> deals.Deal:
    return deals.from_hardware(rng, decks, sample.seed, seeds=sample.seeds, shoes=sample.shoes)


def _judge(claim: str, fits: dict[str, Fit], sample: Sample, source: str) -> Verdict:
    return Verdict(
        claim,
        all(fit.p >= sample.level for fit in fits.values()),
        _list(fits),
        f"{source}; each p must reach {sample.level:.1g}, so that fair cards fail one run in "
        f"{1 / FALSE_ALARM:,.0f} at most",
    )


def _list(fits: dict[str, Fit]) -> str:
    return "; ".join(f"{label}: {fit}" for label, fit in fits.items())
