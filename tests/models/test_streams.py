from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest
from scipy.stats import chi2_contingency, chisquare

from blackjack_models import constants as c
from blackjack_models.rules import ECE552
from blackjack_models.shoe import RandomCards, Shoe
from blackjack_models.signals import RANKS
from blackjack_models.streams import GENERATORS, Streams, lfsr

PERIOD = 2**64 - 1
PRIME_FACTORS = (3, 5, 17, 257, 641, 65537, 6700417)


def x_to_the(power, polynomial):
    result = 1
    for bit in f"{power:b}":
        result = int("0".join(f"{result:b}"), 2) << int(bit)  # squaring spreads the bits out
        while result >> 64:
            result ^= polynomial << result.bit_length() - 65
    return result


def is_primitive(taps):
    polynomial = sum(1 << tap for tap in (*taps, 64))
    powers = [x_to_the(PERIOD // factor, polynomial) for factor in (1, *PRIME_FACTORS)]
    return powers[0] == 1 and 1 not in powers[1:]


def test_the_lfsr_has_the_longest_period():
    assert is_primitive(c.LFSR_TAPS)
    assert not is_primitive((0, 18, 35, 44))
    assert all(c.WORD_BITS % factor for factor in PRIME_FACTORS)


def test_a_word_step_is_so_many_bit_steps():
    state = start = 0x0123_4567_89AB_CDEF
    for _ in range(c.WORD_BITS):
        state = state >> 1 | sum(state >> tap & 1 for tap in c.LFSR_TAPS) % 2 << 63
    assert lfsr(start, False) == state


def test_the_lcg_has_the_full_period():
    assert (c.LCG_MULTIPLIER % 4, c.LCG_INCREMENT % 2) == (1, 1)  # Hull and Dobell


@pytest.mark.parametrize("decks", range(1, 9))
def test_every_card_left_has_as_many_words(decks):
    """So draws are exactly uniform, and the chance of a miss doesn't depend on the rank drawn."""
    shoe = Shoe(replace(ECE552, decks=decks, refill_after=0))
    left = {rank: rank * decks % (4 * decks + 1) for rank in RANKS}
    words = Counter()
    for word in range(2**c.WORD_BITS):
        shoe.left = dict(left)
        words[shoe.try_word(word)] += 1
    assert set(words) <= {None, *(rank for rank in RANKS if left[rank])}
    assert len({words[rank] / count for rank, count in left.items() if count}) == 1


def independent(pairs):
    counts = Counter(pairs)
    rows, columns = (sorted({pair[side] for pair in counts}) for side in (0, 1))
    return chi2_contingency([[counts[r, c] for c in columns] for r in rows]).pvalue > 1e-4


def first_card(streams):
    return RandomCards(streams).draw(Shoe(ECE552))


@pytest.mark.parametrize("rng", GENERATORS)
def test_neighbouring_seeds_are_unrelated(rng):
    streams = [Streams(rng, seed) for seed in range(15_000)]
    noise = [stream.random >> 5 for stream in streams]
    cards = [first_card(stream) for stream in streams]
    assert chisquare([cards.count(rank) for rank in RANKS]).pvalue > 1e-4
    assert independent(pairwise(cards))
    assert independent(zip(noise, cards, strict=True))


def test_a_linear_mix_would_leave_them_related(monkeypatch):
    monkeypatch.setitem(GENERATORS, "lfsr", lambda state, mixing: lfsr(state, False))
    assert not independent(pairwise(first_card(Streams("lfsr", seed)) for seed in range(15_000)))


@pytest.mark.parametrize("rng", GENERATORS)
def test_a_card_says_nothing_of_later_ones(rng):
    streams = Streams(rng, 0)
    cards = [first_card(streams) for _ in range(100_000)]
    for lag in range(1, 11):
        assert independent(zip(cards, cards[lag:], strict=False)), lag
