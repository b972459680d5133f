"""The martingale player's bench."""

from typing import Any

import cocotb

from blackjack_tb.benches.dealer import SEAT_BINS, SEAT_FSM, Dealer, alone
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.plan import Plan

PLAN = Plan(builds={"ece552": alone("martingale")}, fsms=[SEAT_FSM], bins=SEAT_BINS)


@cocotb.test()
async def it_doubles_after_a_loss_and_starts_again_after_a_win(dut: Any) -> None:
    async with Dealer(dut) as table:
        assert await table.bets_after("LLPLWLBP") == [1, 2, 4, 4, 8, 1, 2, 1]


@cocotb.test()
async def it_doubles_what_the_banker_took_and_never_wraps(dut: Any) -> None:
    async with Dealer(dut) as table:
        await table.bets_after("LLL")
        for chips, bet in ((5, 8), (1000, 10)):
            table.chips = chips
            assert await table.bets_after("L") == [bet]
        for bet in (20, 40, 80, 160, 320, 640, 1023):
            table.chips = 1000
            assert await table.bets_after("L") == [bet]
