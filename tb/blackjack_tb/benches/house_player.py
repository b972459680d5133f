"""The house player's bench."""

from dataclasses import replace
from typing import Any

import cocotb

from blackjack_models.modules.player import PlayerModel
from blackjack_models.rules import ECE552
from blackjack_models.signals import PlayerState as State
from blackjack_models.strategies import House
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.dealer import SEAT_FSM, Dealer
from blackjack_tb.benches.stimulus import OPEN_TOTALS, ranks, two_card_hands
from blackjack_tb.design import Design
from blackjack_tb.job import current_job
from blackjack_tb.plan import Build, Plan

PLAN = Plan(
    builds={
        "stands_on_soft_17": Build(Design.basic(ECE552, 1)),
        "hits_soft_17": Build(Design.basic(replace(ECE552, house_hits_soft_17=True), 1)),
    },
    # Where the rules let it skip its drawing, the next hand finds it still in PLAY.
    fsms=[
        replace(
            SEAT_FSM, transitions={**SEAT_FSM.transitions, State.PLAY: [State.SETTLE, State.BET]}
        )
    ],
    bins={"asked on": OPEN_TOTALS},
)


def dealer(dut: Any, seed: str = "fixed") -> Dealer:
    rules = current_job().design.rules
    return Dealer(dut, PLAN, PlayerModel(lambda: House(rules), house=True), seed)


@cocotb.test()
async def an_ace_is_eleven(dut: Any) -> None:
    """The 2005 house counted it as 10, and so hit on A 7 and on A K."""
    async with dealer(dut) as table:
        assert await table.hand(ranks("A 7")) == [1, 7]
        assert await table.hand(ranks("A K")) == [1, 13]
        soft_17 = await table.hand(ranks("A 6 2"))
        assert soft_17 == ([1, 6, 2] if table.rules.house_hits_soft_17 else [1, 6])


@cocotb.test()
async def it_bets_nothing(dut: Any) -> None:
    """The 2005 house bet 1023."""
    async with dealer(dut) as table:
        await table.tick(cgNewHand=1)
        pins = await table.ask()
        assert (pins.pStand, pins.bet) == (1, 0)


@cocotb.test()
async def it_may_be_spared_its_turn(dut: Any) -> None:
    async with dealer(dut) as table:
        table.monitors.clear()  # no seat is ever left like this, so the seat protocol forbids it
        await table.ask()
        for card in ranks("5 6"):
            await table.give(card, [])
        assert (await table.tick(cgNewHand=1)).state == State.PLAY
        assert await table.hand(ranks("K 7")) == [13, 7]


@cocotb.test()
async def every_total(dut: Any) -> None:
    async with dealer(dut) as table:
        for pair in two_card_hands():
            await table.hand(pair, on_choice=table.cover_choice)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_games(dut: Any, seed: str) -> None:
    async with dealer(dut, seed) as table:
        await table.random_games(clocks=1000)
