"""The basic player's bench."""

from typing import Any

import cocotb

from blackjack_models.rules import CONSOLE
from blackjack_models.signals import PlayerState
from blackjack_tb.benches.dealer import SEAT_BINS, Dealer, alone, leaving_early
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.benches.stimulus import ranks
from blackjack_tb.job import only_on
from blackjack_tb.plan import Plan

PLAN = Plan(
    builds={"bet_3": alone("basic:bet=3"), "bet_0": alone("basic:bet=0", CONSOLE)},
    fsms=[leaving_early(PlayerState.FIRST_CARD)],
    bins=SEAT_BINS,
)


@only_on("bet_3", "exported")
@cocotb.test()
async def the_slides_hand(dut: Any) -> None:
    async with Dealer(dut) as table:
        assert (await table.hand(ranks("A 2 J 4 5"), up_card=9)).cards == [1, 2, 11, 4]
