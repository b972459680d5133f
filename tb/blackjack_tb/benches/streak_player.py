"""The streak player's bench."""

from typing import Any

import cocotb

from blackjack_tb.benches.dealer import SEAT_BINS, SEAT_FSM, Dealer, alone
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.plan import Plan

PLAN = Plan(builds={"ece552": alone("streak")}, fsms=[SEAT_FSM], bins=SEAT_BINS)


@cocotb.test()
async def its_bet_follows_its_luck(dut: Any) -> None:
    async with Dealer(dut) as table:
        assert await table.bets_after("LWBPWL") == [1, 1, 2, 3, 3, 4]
        table.chips = 1  # so the banker takes 1 of the 3
        assert await table.bets_after("WP") == [3, 2]


@cocotb.test()
async def a_long_streak_reaches_the_top_bit_of_its_bet(dut: Any) -> None:
    async with Dealer(dut) as table:
        table.hurry, wins = True, 1 << table.rules.chip_bits - 1
        assert await table.bets_after("W" * wins) == list(range(1, wins + 1))
