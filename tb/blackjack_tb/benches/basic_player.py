"""The basic player's bench."""

from typing import Any

import cocotb

from blackjack_models.hands import total
from blackjack_models.modules.player import PlayerModel
from blackjack_models.rules import CONSOLE, ECE552
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.dealer import SEAT_FSM, Dealer
from blackjack_tb.benches.stimulus import OPEN_TOTALS, ranks, two_card_hands
from blackjack_tb.design import Design
from blackjack_tb.job import current_job, only_on
from blackjack_tb.plan import Build, Plan
from blackjack_tb.roster import parse_seats

PLAN = Plan(
    builds={
        "bet_3": Build(Design(ECE552, parse_seats("basic:bet=3"))),
        "bet_0": Build(Design(CONSOLE, parse_seats("basic:bet=0"))),
    },
    fsms=[SEAT_FSM],
    bins={"asked on": OPEN_TOTALS},
)


def dealer(dut: Any, seed: str = "fixed") -> Dealer:
    design = current_job().design
    return Dealer(dut, PLAN, PlayerModel(lambda: design.seat_of("basic").model(design.rules)), seed)


@only_on("bet_3", "exported")
@cocotb.test()
async def the_slides_hand(dut: Any) -> None:
    async with dealer(dut) as table:
        assert await table.hand(ranks("A 2 J 4 5"), up_card=9) == [1, 2, 11, 4]


@only_on("bet_3", "exported")
@cocotb.test()
async def it_hits_below_17(dut: Any) -> None:
    async with dealer(dut) as table:
        for pair in two_card_hands():
            table.chips = table.rules.starting_chips
            cards = await table.hand(pair, on_choice=table.cover_choice)
            assert (len(cards) > 2) == (total(pair) < 17)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_games(dut: Any, seed: str) -> None:
    async with dealer(dut, seed) as table:
        await table.random_games(clocks=1200)
