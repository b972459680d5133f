"""The card log's bench."""

from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

import cocotb

from blackjack_models.hands import hard_total, total
from blackjack_models.modules.card_log import CardLogModel
from blackjack_models.signals import ACE, HOUSE
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.stimulus import random_card
from blackjack_tb.design import Design
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan

PLAYERS = range(HOUSE + 1)
PLAN = Plan(
    builds={"log": Build(Design())},
    bins={"listed for": PLAYERS, "hand": ["soft", "bust", "as long as can be"]},
)


async def deal(bench: Lockstep, rng: Random, draw: Callable[[], int], *, listing: float) -> None:
    """Until every hand is full. Now and then, hear one listed."""
    hands: dict[int, list[int]] = defaultdict(list)
    while open_hands := [player for player in PLAYERS if hard_total(hands[player]) < 21]:
        player = rng.choice(open_hands)
        cards = hands[player]
        cards.append(draw())
        await bench.clock(add=1, playerID=player, card=cards[-1])
        if rng.random() < listing or len(cards) == 21:
            assert await listed(bench, rng, player) == cards
            assert (await bench.clock(playerID=rng.randrange(8))).total == total(cards)
            bench.cover("listed for", player)
            bench.cover("hand", "soft", total(cards) > hard_total(cards))
            bench.cover("hand", "bust", total(cards) > 21)
            bench.cover("hand", "as long as can be", len(cards) == 21)


async def listed(bench: Lockstep, rng: Random, player: int) -> list[int]:
    cards: list[int] = []
    while True:
        await bench.settle()
        take = bench.read("found") and rng.random() < 0.7
        pins = await bench.clock(playerID=player, next=take, card=rng.randrange(16))
        cards += [pins.rank] * take
        if pins.over:
            return cards


@cocotb.test()
async def a_table_full_of_aces_fits(dut: Any) -> None:
    async with Lockstep(dut, PLAN, CardLogModel()) as bench:
        await deal(bench, bench.random("fixed"), lambda: ACE, listing=0)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_hands(dut: Any, seed: str) -> None:
    async with Lockstep(dut, PLAN, CardLogModel()) as bench:
        rng = bench.random(seed)

        async def hand() -> None:
            await deal(bench, rng, lambda: random_card(rng), listing=0.6)

        await bench.repeat(hand, rng, clocks=2000, reset_every=500)
        await bench.repeat(hand, rng, clocks=500, reset_every=15)
