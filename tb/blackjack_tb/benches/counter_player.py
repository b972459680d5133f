"""The counter player's bench."""

from typing import Any

import cocotb

from blackjack_tb.benches.dealer import EIGHT_DECKS, SEAT_BINS, SEAT_FSM, Dealer, alone
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.plan import Plan

PLAN = Plan(
    builds={"ece552": alone("counter"), "eight_decks": alone("counter", EIGHT_DECKS)},
    fsms=[SEAT_FSM],
    bins=SEAT_BINS,
)


@cocotb.test()
async def exactly_half_is_enough(dut: Any) -> None:
    async with Dealer(dut) as table:
        for points in range(16, 21):
            for too_high, enough in ((9, True), (10, False)):
                unseen = [0] * 13
                unseen[20 - points], unseen[21 - points] = 9, too_high
                hits = await table.hits_on([10, points - 10], unseen=unseen)
                assert hits == (enough and points < 20)
