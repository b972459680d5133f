"""The streak player's bench."""

from itertools import product
from typing import Any, cast

import cocotb

from blackjack_models.strategies.class_players import Streak
from blackjack_tb.benches.dealer import SEAT_BINS, SEAT_FSM, Dealer, alone
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.benches.stimulus import near_misses
from blackjack_tb.plan import Plan

PLAN = Plan(builds={"ece552": alone("streak")}, fsms=[SEAT_FSM], bins=SEAT_BINS)


@cocotb.test()
async def its_bet_follows_its_luck(dut: Any) -> None:
    async with Dealer(dut) as table:
        assert await table.bets_after("LWBPWL") == [1, 1, 2, 3, 3, 4]
        table.chips = 1  # so the banker takes 1 of the 3
        assert await table.bets_after("WP") == [3, 2]


@cocotb.test()
async def big_bets_step_by_one_too(dut: Any) -> None:
    async with Dealer(dut) as table:
        table.hurry, most, bits = True, table.rules.most_chips, table.rules.chip_bits
        edges = {bet for edge in (0, 1, most >> 1, most) for bet in near_misses(edge, bits)}
        bets = [*sorted(edges - {0, most}), *table.rng.sample(range(1, most), 30)]
        for bet, (result, step) in product(bets, {"W": 1, "L": -1}.items()):
            await table.restart()
            await table.settle()
            streak = cast(Streak, table.player.strategy)
            dut.wager.value = streak.next_bet = bet  # spares us the streak
            chips = table.chips = table.rng.choice([most, *near_misses(bet, bits)]) or 1
            await table.bets_after(result)
            table.chips = most - 1
            assert await table.bets_after("P") == [max(min(bet, chips) + step, 1)]
