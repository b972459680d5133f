"""The boards' figures for `blackjack bench`."""

import time
from collections.abc import Iterator

from blackjack_lab.benchmarks import Figure
from blackjack_lab.play.link import simulated
from blackjack_lab.synth import bitstream
from blackjack_models.rules import CONSOLE
from blackjack_tb.design import Design
from blackjack_tb.human import HUMAN
from blackjack_tb.roster import parse_seat

ALONE = Design(CONSOLE, (HUMAN,))
FULL_TABLE = Design(CONSOLE, (HUMAN, *[parse_seat("basic")] * 5))


def board_figures(seed: int) -> Iterator[Figure]:
    for design in (ALONE, FULL_TABLE):
        table = f"{len(design.seats)}-seat"
        for name in bitstream.BOARDS:
            built = bitstream.build(bitstream.board_named(name), design)
            wanted = 18 if (name, design) == ("icebreaker", ALONE) else built.clock_mhz
            yield Figure(f"{name}: LUTs, {table} game", built.luts, built.luts_available)
            yield Figure(f"{name}: flip-flops, {table} game", built.flip_flops)
            yield Figure(f"{name}: MHz, {table} game", built.fmax_mhz, at_least=wanted)
        yield Figure(f"play: ms for the slowest answer, {table} game", _slowest(design, seed), 200)


def _slowest(design: Design, seed: int) -> float:
    """Of 100 answers, each from the key to the end of the next question."""
    times = []
    with simulated(design, seed) as link:
        said = link.until_question()
        for _ in range(100):
            start = time.perf_counter()
            link.send(b"1\r" if "Your bet" in said else b"s\r" if "or stand" in said else b" ")
            said = link.until_question()
            times.append(time.perf_counter() - start)
    return 1000 * max(times)
