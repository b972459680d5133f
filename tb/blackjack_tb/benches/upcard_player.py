"""The upcard player's bench."""

from typing import Any

import cocotb

from blackjack_tb.benches.dealer import SEAT_BINS, SEAT_FSM, Dealer, alone
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.benches.stimulus import ranks
from blackjack_tb.plan import Plan

PLAN = Plan(builds={"ece552": alone("upcard")}, fsms=[SEAT_FSM], bins=SEAT_BINS)


@cocotb.test()
async def an_ace_is_not_a_low_up_card(dut: Any) -> None:
    async with Dealer(dut) as table:
        assert await table.hits_on(ranks("K 7"), up_card=1)
        assert not await table.hits_on(ranks("K 4"), up_card=6)
