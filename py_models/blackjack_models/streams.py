"""The random streams behind the cards and behind the seats' `random` port."""

from collections.abc import Callable

from blackjack_models import constants as c
from blackjack_models.errors import check_range, look_up
from blackjack_models.signals import RANDOM_BITS, SEED_BITS

_WORD_MASK = (1 << c.WORD_BITS) - 1
_WORD_SHIFT = c.STREAM_BITS - c.WORD_BITS


def lfsr(state: int, mixing: bool) -> int:
    """The LFSR's state one word later."""
    feedback = 0
    for tap in c.LFSR_TAPS:
        feedback ^= state >> tap
    if mixing:
        feedback ^= (state >> c.LFSR_MIX_TAPS[0]) & (state >> c.LFSR_MIX_TAPS[1])
    return state >> c.WORD_BITS | (feedback & _WORD_MASK) << _WORD_SHIFT


def lcg(state: int, mixing: bool) -> int:
    """The LCG's next state."""
    if mixing:
        state ^= state >> c.STREAM_BITS // 2
    return (c.LCG_MULTIPLIER * state + c.LCG_INCREMENT) % (1 << c.STREAM_BITS)


GENERATORS: dict[str, Callable[[int, bool], int]] = {"lfsr": lfsr, "lcg": lcg}


def check_seed(seed: int) -> None:
    check_range("the seed", seed, 0, 2**SEED_BITS - 1)


class Streams:
    """Both streams of one seed, once it is mixed."""

    def __init__(self, rng: str, seed: int) -> None:
        check_seed(seed)
        self._next = look_up("generator", rng, GENERATORS)
        self.state = c.SEED_PADDING << SEED_BITS | seed
        self.noise = 1
        for _ in range(c.MIX_CLOCKS):
            self.step_noise()
            self.noise = self.noise ^ self.state >> _WORD_SHIFT | 1
            self.state = self._next(self.state, True)

    def take_word(self) -> int:
        """The bits for one try at a card."""
        word = self.state >> _WORD_SHIFT
        self.state = self._next(self.state, False)
        return word

    @property
    def random(self) -> int:
        return self.noise >> c.NOISE_BITS - RANDOM_BITS

    def step_noise(self) -> None:
        first, second, third = c.NOISE_SHIFTS
        mask = (1 << c.NOISE_BITS) - 1
        noise = (self.noise ^ self.noise << first) & mask
        noise ^= noise >> second
        self.noise = (noise ^ noise << third) & mask
