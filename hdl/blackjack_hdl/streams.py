"""The card generator's random streams."""

from collections.abc import Callable
from functools import reduce
from operator import xor

from amaranth import C, Cat, Module, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_models import constants as c
from blackjack_models.signals import RANDOM_BITS, SEED_BITS
from blackjack_models.signals import StreamState as State


def lfsr(m: Module, bits: Signal, mixing: Value) -> Value:
    """A Fibonacci LFSR that moves a whole word at a time, so that no two tries share a bit."""
    stir = Signal(c.WORD_BITS)
    with m.If(mixing):
        # Linear feedback would leave neighbouring seeds related, however long it ran.
        first, second = (bits[tap : tap + c.WORD_BITS] for tap in c.LFSR_MIX_TAPS)
        m.d.comb += stir.eq(first & second)
    feedback = reduce(xor, (bits[tap : tap + c.WORD_BITS] for tap in c.LFSR_TAPS))
    return Cat(bits[c.WORD_BITS :], feedback ^ stir)


def lcg(m: Module, bits: Signal, mixing: Value) -> Value:
    """X' = (aX + c) mod 2^64."""
    stir = Signal(c.STREAM_BITS // 2)
    with m.If(mixing):
        # Carries only move up. Folding the top half down lets every bit of the seed reach all.
        m.d.comb += stir.eq(bits[c.STREAM_BITS // 2 :])
    # Written with digits of -1 as well as 1, the multiplier needs a third fewer adders.
    half, one_and_a_half = c.LCG_MULTIPLIER >> 1, 3 * c.LCG_MULTIPLIER >> 1
    operand, product = bits ^ stir, C(c.LCG_INCREMENT)
    for place in range(one_and_a_half.bit_length()):
        term = operand.shift_left(place)[: c.STREAM_BITS]
        if digit := (one_and_a_half >> place & 1) - (half >> place & 1):
            product = (product + term if digit > 0 else product - term)[: c.STREAM_BITS]
    return product


GENERATORS: dict[str, Callable[[Module, Signal, Value], Value]] = {"lfsr": lfsr, "lcg": lcg}


class Streams(wiring.Component):
    """A `word` for each try at a card, and the seats' `random` bits.

    `globalReset` loads the seed, which is mixed for 32 clocks before `ready` rises. From then on
    each stream moves only when told to, so the cards don't depend on how long anybody takes.
    """

    globalReset: In(1)
    seed: In(SEED_BITS)
    ready: Out(State)
    step: In(1)
    word: Out(c.WORD_BITS)
    stepNoise: In(1)
    random: Out(RANDOM_BITS)

    def __init__(self, rng: str) -> None:
        self.generator = GENERATORS[rng]
        self.noise = Signal(c.NOISE_BITS, init=1)
        self.mixed = Signal(range(c.MIX_CLOCKS))
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        bits = Signal(c.STREAM_BITS, init=c.SEED_PADDING << SEED_BITS)
        noise, mixed = self.noise, self.mixed
        mixing = self.ready == State.MIXING
        nextBits = self.generator(m, bits, mixing)
        nextNoise = _xorshift(noise)

        m.d.comb += self.word.eq(bits[-c.WORD_BITS :])
        with m.If(self.step | mixing):
            m.d.sync += bits.eq(nextBits)

        with m.If(mixing):
            # The noise is a digest of the mixing, from which a player can't work out the cards.
            # The 1 keeps it off zero, where a xorshift would stay.
            m.d.sync += [noise.eq(nextNoise ^ self.word | 1), mixed.eq(mixed + 1)]
            with m.If(mixed == c.MIX_CLOCKS - 1):
                m.d.sync += self.ready.eq(State.RUNNING)
        with m.Else():
            m.d.comb += self.random.eq(noise[-RANDOM_BITS:])
            with m.If(self.stepNoise):
                m.d.sync += noise.eq(nextNoise)

        with m.If(self.globalReset):
            m.d.sync += [
                bits.eq(Cat(self.seed, C(c.SEED_PADDING, c.STREAM_BITS - SEED_BITS))),
                noise.eq(noise.init),
                mixed.eq(0),
                self.ready.eq(State.MIXING),
            ]
        return m


def _xorshift(noise: Value) -> Value:
    first, second, third = c.NOISE_SHIFTS
    noise = (noise ^ noise.shift_left(first))[: c.NOISE_BITS]
    noise ^= noise.shift_right(second)
    return (noise ^ noise.shift_left(third))[: c.NOISE_BITS]
