"""Cards for the statistical tests: from the card generator's gates, and from the 2005 design's."""

# mypy: allow-subclassing-any, disable-error-code="valid-type"

from dataclasses import dataclass
from functools import cache

import numpy as np
from amaranth import Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out
from numpy.typing import NDArray

from blackjack_hdl.card_generator import CardGenerator
from blackjack_lab.gates.build import build
from blackjack_lab.gates.machine import Machine, Program
from blackjack_models.constants import MIX_CLOCKS
from blackjack_models.signals import CARD_BITS, KING, RANKS, SEED_BITS
from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.trace import STALL_CLOCKS

Ranks = NDArray[np.uint8]
_STRIDE = 16  # clocks traced at a time


@dataclass(frozen=True)
class Deal:
    """The first half of many shoes, by position and shoe."""

    decks: int
    cards: Ranks
    tries: NDArray[np.uint8]  # the clocks that each draw took
    face_down: NDArray[np.bool_]  # by shoe: its cards were drawn as hole cards, and then shown


class Drawer(wiring.Component):
    """A card generator that is asked for one card after another, face up or as hole cards."""

    globalReset: In(1)
    reset: In(1)
    seed: In(SEED_BITS)
    faceDown: In(1)
    card: Out(CARD_BITS)

    def __init__(self, rng: str, decks: int) -> None:
        self.generator = CardGenerator(decks=decks, refill_after=0, rng=rng)
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.generator = generator = self.generator
        m.d.comb += [
            generator.globalReset.eq(self.globalReset),
            generator.reset.eq(self.reset),
            generator.seed.eq(self.seed),
            generator.cgIssue.eq(generator.cgReady & ~self.faceDown),
            generator.cgHole.eq(generator.cgReady & self.faceDown & ~generator.holeDrawn),
            generator.cgShow.eq(generator.holeDrawn),
            self.card.eq(generator.card),
        ]
        return m


def from_hardware(rng: str, decks: int, seed: int, *, seeds: int, shoes: int) -> Deal:
    """So many `shoes` from each of so many consecutive `seeds`. Every other shoe is face down."""
    machine = _seeded(rng, decks, seed, seeds)
    cards, tries = [], []
    for shoe in range(shoes):
        machine["faceDown"] = shoe % 2
        ranks, clocks = _draw(machine, 26 * decks)
        cards.append(ranks)
        tries.append((np.diff(clocks, axis=0, prepend=0) - shoe % 2).astype(np.uint8))  # 1 to show
        _pulse(machine, "reset")
    return Deal(decks, np.hstack(cards), np.hstack(tries), np.arange(shoes).repeat(seeds) % 2 == 1)


def first_cards(rng: str, decks: int, seed: int, *, seeds: int) -> Ranks:
    """The first card of each of so many consecutive seeds."""
    first: Ranks = _draw(_seeded(rng, decks, seed, seeds), 1)[0][0]
    return first


@cache
def _program(rng: str, decks: int) -> Program:
    return build(Drawer(rng, decks), quick=True)


def _seeded(rng: str, decks: int, seed: int, seeds: int) -> Machine:
    machine = Machine(_program(rng, decks), seeds)
    machine["seed"] = (seed + np.arange(seeds)) % 2**SEED_BITS
    _pulse(machine, "globalReset")
    machine.run(MIX_CLOCKS)
    return machine


def _pulse(machine: Machine, port: str) -> None:
    machine[port] = 1
    machine.run(1)
    machine[port] = 0


def _draw(machine: Machine, wanted: int) -> tuple[Ranks, NDArray[np.int16]]:
    """Each copy's next cards, and the clock on which each was issued."""
    ranks = np.zeros((wanted + 1, machine.copies), np.uint8)  # the last row takes any beyond those
    clocks = np.zeros(ranks.shape, np.int16)
    drawn, copies = np.zeros(machine.copies, int), np.arange(machine.copies)
    for start in range(0, STALL_CLOCKS, _STRIDE):
        for clock, card in enumerate(machine.trace(["card"], _STRIDE)[0], start):
            ranks[drawn, copies], clocks[drawn, copies] = card, clock
            drawn += (card > 0) & (drawn < wanted)
        if ranks.max() > KING:
            raise ToolError(f"the card generator issued rank {ranks.max()}")
        if drawn.min() == wanted:
            return ranks[:-1], clocks[:-1]
    raise ToolError(f"the card generator gave {drawn.min()} cards in {STALL_CLOCKS:,} clocks")


def original_shares() -> NDArray[np.float64]:
    """The chance of each rank from 0 to 13 after the 2005 fix-up, given perfectly random bits.

    Its VHDL was `if card > 12 then card := (14 - card) + sequence`, and then `card + 1`. The slides
    don't say how `sequence` ran. Here it takes each value that gives no rank above the king equally
    often, which spreads the fixed-up cards widest.
    """
    card, sequence = np.mgrid[:16, : KING - 1]
    ranks = np.where(card > 12, 14 - card + sequence, card) + 1
    shares: NDArray[np.float64] = np.bincount(ranks.ravel()) / ranks.size
    return shares


def from_original(decks: int, seed: int, *, shoes: int) -> Deal:
    """Its skew alone: it is spared rank 0 and its faults in counting the shoe."""
    random = np.random.default_rng(seed)
    shoe = np.repeat(np.array(RANKS, np.uint8), 4 * decks)
    # In a race of exponential waits, each card left comes next in proportion to its weight.
    waits = random.exponential(1 / original_shares()[shoe], (shoes, len(shoe)))
    cards = shoe[waits.argsort()[:, : 26 * decks].T]
    return Deal(decks, cards, np.ones_like(cards), np.zeros(shoes, bool))


def original_first_cards(seed: int, *, seeds: int) -> Ranks:
    shares = original_shares()[1:]
    return np.random.default_rng(seed).choice(RANKS, seeds, p=shares / sum(shares)).astype(np.uint8)
