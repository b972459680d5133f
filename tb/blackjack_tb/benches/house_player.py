"""The house player's bench."""

from dataclasses import replace
from typing import Any

import cocotb

from blackjack_models.rules import ECE552
from blackjack_models.signals import PlayerState
from blackjack_tb.benches.dealer import SEAT_BINS, Dealer, alone, leaving_early
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.benches.stimulus import ranks
from blackjack_tb.plan import Plan

PLAN = Plan(
    builds={
        "stands_on_soft_17": alone("basic"),
        "hits_soft_17": alone("basic", replace(ECE552, house_hits_soft_17=True)),
    },
    fsms=[leaving_early(PlayerState.PLAY)],  # where the rules let it skip its drawing
    bins=SEAT_BINS,
)


@cocotb.test()
async def an_ace_is_eleven(dut: Any) -> None:
    """The 2005 house counted it as 10, and so hit on A 7 and on A K."""
    async with Dealer(dut) as table:
        assert not await table.hits_on(ranks("A 7"))
        assert not await table.hits_on(ranks("A K"))
        assert await table.hits_on(ranks("A 6")) == table.rules.house_hits_soft_17


@cocotb.test()
async def it_bets_nothing(dut: Any) -> None:
    """The 2005 house bet 1023."""
    async with Dealer(dut) as table:
        assert (await table.hand()).bet == 0


@cocotb.test()
async def it_may_be_spared_its_turn(dut: Any) -> None:
    async with Dealer(dut) as table:
        table.monitors.clear()  # no seat is ever left like this, so the seat protocol forbids it
        await table.ask()
        for card in ranks("5 6"):
            await table.give(card, [])
        assert (await table.tick(cgNewHand=1)).state == PlayerState.PLAY
        assert (await table.hand(ranks("K 7"))).cards == [13, 7]
