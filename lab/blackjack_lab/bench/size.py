"""The table against its budgets for clocks, gates, LUTs and Fmax. Nothing here is timed."""

from collections.abc import Iterator

from blackjack_lab.bench import area, inputs
from blackjack_lab.bench.figure import Figure, Row
from blackjack_lab.engines import icarus
from blackjack_lab.engines.game import GameSetup
from blackjack_models.rules import ECE552
from blackjack_models.streams import GENERATORS
from blackjack_tb.design import Design
from blackjack_tb.roster import parse_seats
from blackjack_tb.toolchain.workers import worker_pool

_HANDS = 1000
_UP5K_LUTS = 5280
_LEAST_MHZ = 18


def rows(seed: int) -> Iterator[Row]:
    with worker_pool(2 * len(GENERATORS) + 1) as pool:
        jobs = [
            pool.submit(row, rng, seed) for row in (_one_seat, _six_seats) for rng in GENERATORS
        ]
        jobs.append(pool.submit(shark))
        yield from (job.result() for job in jobs)


def clocks_per_hand(seats: int, rng: str, *, hands: int, seed: int) -> float:
    record = icarus.play(GameSetup(Design.basic(inputs.rules(hands), seats, rng), seed))
    assert record.clocks is not None
    return record.clocks / len(record.hands)


def shark() -> Row:
    design = Design(ECE552, parse_seats("shark,basic:bet=3"))
    return {"table": "`shark,basic:bet=3`", "generator": "`lfsr`"} | _on_ice40(design, _UP5K_LUTS)


def _one_seat(rng: str, seed: int) -> Row:
    pruned = area.gates(Design.basic(ECE552, 1, rng))
    return {
        "table": "one seat, pruned",
        "generator": f"`{rng}`",
        "clocks a hand": Figure(clocks_per_hand(1, rng, hands=_HANDS, seed=seed), _budget(rng, 22)),
        "gates": Figure(pruned.logic, _budget(rng, 1700)),
        "flip-flops": Figure(pruned.flip_flops),
    }


def _six_seats(rng: str, seed: int) -> Row:
    return {
        "table": "six seats",
        "generator": f"`{rng}`",
        "clocks a hand": Figure(clocks_per_hand(6, rng, hands=_HANDS, seed=seed), _budget(rng, 66)),
        **_on_ice40(Design.basic(ECE552, 6, rng), 2500),
    }


def _on_ice40(design: Design, most_luts: int) -> Row:
    whole = area.luts(design)
    return {
        "iCE40 LUTs": Figure(whole.logic, _budget(design.rng, most_luts)),
        "Fmax, MHz": Figure(area.fmax_mhz(design), at_least=_budget(design.rng, _LEAST_MHZ)),
        "flip-flops": Figure(whole.flip_flops),
    }


def _budget(rng: str, limit: int) -> int | None:
    """Only the LFSR, the default, is held to one."""
    return limit if rng == "lfsr" else None
