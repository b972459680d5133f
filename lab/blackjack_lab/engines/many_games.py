"""Many games at once on the gates, each compared with the game model event by event."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from blackjack_lab.engines.gates import TracedTable
from blackjack_lab.gates.build import build
from blackjack_lab.gates.machine import Machine, Values
from blackjack_models.events import GameOver, NewHand
from blackjack_models.streams import Streams
from blackjack_tb.design import Design
from blackjack_tb.scoreboard import difference
from blackjack_tb.trace import TraceReader

LANES = 64  # Python reads the traces far more slowly than the gates write them
_STRIDE = 256  # clocks traced at a time


@dataclass
class Mismatch(Exception):
    seed: int
    hand: int  # 0 before the first
    what: str

    def __str__(self) -> str:
        when = f"hand {self.hand}" if self.hand else "before the first hand"
        return f"seed {self.seed}, {when}: {self.what}"


def compare(design: Design, seed: int, reader: TraceReader, lines: Iterable[str]) -> int:
    """The hands in one game's trace. Raises `Mismatch` where it parts from the model's game."""
    expected = design.game(Streams(design.rng, seed)).play()
    hands = 0
    try:
        for event in reader.events(lines):
            due = next(expected)
            hands += isinstance(due, NewHand)
            if event != due:
                raise Mismatch(seed, hands, difference(event, due))
            if isinstance(event, GameOver):
                return hands
    except AssertionError as error:  # from the protocol monitor, or the check for X
        raise Mismatch(seed, hands, str(error)) from error
    raise Mismatch(seed, hands, "the table stopped before the game was over")


class CheckedTable:
    """A design on the gates. The quick build assumes nothing of the registers' first values."""

    def __init__(self, design: Design) -> None:
        self.design = design
        self._traced = TracedTable(design)
        self.program = build(self._traced, LANES, quick=True)

    def play(self, machine: Machine, seeds: Sequence[int]) -> Iterator[int]:
        """Give each copy its seed and one clock of `globalReset`. Yields each game's hands."""
        machine["seed"] = np.array(seeds)
        machine["globalReset"] = 1
        machine.run(1)
        machine["globalReset"] = 0
        strides: list[list[Values]] = []  # shared by the copies, and only as long as one needs

        def lines(copy: int) -> Iterator[str]:
            for stride in count():
                if stride == len(strides):
                    # The third word is read only once the game is over, when it stays still.
                    strides.append([*machine.trace(["control", "seen"], _STRIDE), machine["rest"]])
                control, seen, rest = (word[..., copy] for word in strides[stride])
                ending = f"{int(rest):x}"
                for words in zip(control.tolist(), seen.tolist(), strict=True):
                    yield f"{words[0]:x} {words[1]:x} {ending}"

        for copy, seed in enumerate(seeds):
            reader = TraceReader(self._traced.widths, len(self.design.seats))
            yield compare(self.design, seed, reader, chain(["the reset"], lines(copy)))
