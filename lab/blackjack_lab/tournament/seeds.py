"""Which seed each game of a tournament gets."""

import hashlib

import numpy as np

from blackjack_lab.tournament.table import Seeds
from blackjack_models.signals import SEED_BITS


def game_seeds(seed: int, games: range) -> Seeds:
    """Game 1 has the tournament's own seed, and no two of 2^32 games share one.

    The rest follow by an odd stride that depends on the seed. With a stride of 1, the tournaments
    of seeds 1 and 2 would play nearly all the same games.
    """
    stride = int.from_bytes(hashlib.sha256(str(seed).encode()).digest()[:4]) | 1
    earlier = np.arange(games.start - 1, games.stop - 1, dtype=np.uint64)
    seeds: Seeds = (seed + earlier * stride) & (2**SEED_BITS - 1)
    return seeds
