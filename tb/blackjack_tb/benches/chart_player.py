"""The chart player's bench."""

from typing import Any

import cocotb

from blackjack_tb.benches.dealer import SEAT_BINS, SEAT_FSM, Dealer, alone
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.benches.stimulus import ranks
from blackjack_tb.plan import Plan

PLAN = Plan(builds={"ece552": alone("chart")}, fsms=[SEAT_FSM], bins=SEAT_BINS)


@cocotb.test()
async def pairs_go_by_their_total(dut: Any) -> None:
    """The S in the pair rows of the slide's chart means split, not stand."""
    async with Dealer(dut) as table:
        assert await table.hits_on(ranks("A A"), up_card=6)
        assert await table.hits_on(ranks("8 8"), up_card=10)
        assert not await table.hits_on(ranks("8 8"), up_card=6)
