"""The card counter's bench."""

from dataclasses import replace
from typing import Any

import cocotb

from blackjack_models.modules.card_counter import CardCounterModel
from blackjack_models.modules.model import Pins
from blackjack_models.rules import CONSOLE, ECE552
from blackjack_models.signals import COUNT_NAMES, RANKS
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.stimulus import ranks
from blackjack_tb.design import Design
from blackjack_tb.job import current_job
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan

PLAN = Plan(
    builds={
        "one_deck": Build(Design.basic(CONSOLE, 1)),
        "eight_decks": Build(Design.basic(replace(ECE552, decks=8), 1)),
    },
    bins={
        "rank exhausted": COUNT_NAMES,
        "event": ["refill of a used shoe", "reset of a used shoe", "more than ten cards"],
    },
)


def counter_bench(dut: Any) -> Lockstep:
    bench = Lockstep(dut, PLAN, CardCounterModel(current_job().design.rules))

    def watch(pins: Pins) -> None:
        counts = {name: getattr(pins, name) for name in COUNT_NAMES}
        for name, count in counts.items():
            bench.cover("rank exhausted", name, count == 0)
        used = min(counts.values()) < bench.rules.cards_per_rank
        bench.cover("event", "refill of a used shoe", pins.refill and used)
        bench.cover("event", "reset of a used shoe", pins.reset and used)
        bench.cover("event", "more than ten cards", pins.issued and pins.recent >> 36)

    bench.monitors.append(watch)
    return bench


@cocotb.test()
async def the_houses_first_card_is_counted(dut: Any) -> None:
    """The 2005 counter missed it. Here it is the 9 of the slides' hand."""
    async with counter_bench(dut) as bench:
        for card in ranks("Q 3 A 2 9"):
            await bench.clock(issued=1, card=card)
        pins = await bench.clock()
        assert pins.num9 == bench.rules.cards_per_rank - 1
        assert pins.recent == 0xC3129


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_shoes(dut: Any, seed: str) -> None:
    async with counter_bench(dut) as bench:
        rng = bench.random(seed)

        async def game() -> None:
            for _ in range(2):
                shoe = [*RANKS] * bench.rules.cards_per_rank
                for card in rng.sample(shoe, rng.choice([len(shoe), rng.randrange(len(shoe))])):
                    await bench.clock(issued=1, card=card)
                    if rng.random() < 0.2:
                        await bench.clock(card=rng.randrange(16))  # not issued, so not counted
                await bench.clock(refill=1)

        await bench.repeat(game, rng, clocks=1200, reset_every=500)
