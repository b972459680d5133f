"""The generators' periods, worked out from what their logic does and not from its constants."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from amaranth import C, Module, Signal
from amaranth.sim import Simulator, SimulatorContext
from sympy import ZZ, primefactors
from sympy.polys.galoistools import gf_from_int_poly, gf_pow_mod

from blackjack_hdl.streams import GENERATORS
from blackjack_models.constants import STREAM_BITS, WORD_BITS
from blackjack_tb.verdict import Verdict

STEPS = 500
MODULUS = 2**STREAM_BITS


def lfsr_period(seed: int) -> Verdict:
    words = [state >> STREAM_BITS - WORD_BITS for state in _states("lfsr", _start(seed))[1:]]
    polynomials = {
        "Its bits": recurrence([word >> bit & 1 for word in words for bit in range(WORD_BITS)]),
        "Bits a word apart": recurrence([word & 1 for word in words]),
    }
    primitive = {what: is_primitive(polynomial) for what, polynomial in polynomials.items()}
    found = [
        f"{what} follow {_spell(polynomial)}, which is {'' if primitive[what] else 'not '}"
        f"primitive of degree {STREAM_BITS}"
        for what, polynomial in polynomials.items()
    ]
    return Verdict(
        f"The LFSR's period is 2^{STREAM_BITS} - 1 words",
        all(primitive.values()),
        ". ".join(found),
        f"Berlekamp-Massey on {STEPS} steps of the simulated logic",
    )


def lcg_period(seed: int) -> Verdict:
    name = f"The LCG's period is 2^{STREAM_BITS} words"
    increment = _states("lcg", 0, 1)[1]
    multiplier = (_states("lcg", 1, 1)[1] - increment) % MODULUS
    formula = f"X' = ({multiplier:#x} X + {increment}) mod 2^{STREAM_BITS}"
    states = _states("lcg", _start(seed))
    for state, following in pairwise(states):
        if following != (multiplier * state + increment) % MODULUS:
            return Verdict(name, False, f"{state:#x} steps to {following:#x}, against {formula}")
    return Verdict(
        name,
        multiplier % 4 == 1 and increment % 2 == 1,
        f"It steps by {formula}. Hull and Dobell's theorem asks that a mod 4 and c mod 2 be 1: "
        f"they are {multiplier % 4} and {increment % 2}",
        f"a and c are read from the simulated logic, and hold for {STEPS} more steps",
    )


def recurrence(bits: Sequence[int]) -> int:
    """The polynomial of the shortest LFSR that gives these bits, by Berlekamp and Massey."""
    taps = fallback = 1  # bit n is the tap n places back
    length = recent = 0
    for place, bit in enumerate(bits):
        recent, fallback = recent << 1 | bit, fallback << 1
        if (taps & recent).bit_count() % 2:
            before, taps = taps, taps ^ fallback
            if 2 * length <= place:
                length, fallback = place + 1 - length, before
    return int(f"{taps:0{length + 1}b}"[::-1], 2)


def is_primitive(polynomial: int) -> bool:
    """Whether it has the register's degree, and x has the greatest order modulo it."""
    if polynomial.bit_length() != STREAM_BITS + 1:
        return False
    modulus = gf_from_int_poly([int(bit) for bit in f"{polynomial:b}"], 2)
    order = MODULUS - 1
    whole, *parts = (
        gf_pow_mod([1, 0], order // factor, modulus, 2, ZZ) for factor in (1, *primefactors(order))
    )
    return whole == [1] and [1] not in parts


def _start(seed: int) -> int:
    return Random(seed).randrange(1, MODULUS)


def _states(rng: str, start: int, steps: int = STEPS) -> list[int]:
    """The states that the hardware's generator goes through, once the mixing is over."""
    m = Module()
    bits, following = Signal(STREAM_BITS), Signal(STREAM_BITS)
    m.d.comb += following.eq(GENERATORS[rng](m, bits, C(0)))
    states = [start]

    async def step(context: SimulatorContext) -> None:
        for _ in range(steps):
            context.set(bits, states[-1])
            states.append(context.get(following))

    simulator = Simulator(m)
    simulator.add_testbench(step)
    simulator.run()
    return states


def _spell(polynomial: int) -> str:
    powers = [n for n in reversed(range(polynomial.bit_length())) if polynomial >> n & 1]
    if len(powers) > 7:
        return f"{polynomial:#x}" if powers[0] <= STREAM_BITS else f"one of degree {powers[0]}"
    return " + ".join(f"x^{power}" if power else "1" for power in powers)
