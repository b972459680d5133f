"""The improver player's bench."""

from typing import Any

import cocotb

from blackjack_tb.benches.dealer import EIGHT_DECKS, SEAT_BINS, SEAT_FSM, Dealer, alone
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.benches.stimulus import ranks
from blackjack_tb.plan import Plan

PLAN = Plan(
    builds={"ece552": alone("improver"), "eight_decks": alone("improver", EIGHT_DECKS)},
    fsms=[SEAT_FSM],
    bins=SEAT_BINS,
)


@cocotb.test()
async def a_tie_stands_and_a_ten_leaves_a_soft_hand_alone(dut: Any) -> None:
    async with Dealer(dut) as table:
        for cards, fours, kings, hits in (
            ("K 7", 5, 0, False),
            ("K 7", 6, 0, True),
            ("K 7", 6, 1, False),
            ("A 6", 6, 16, True),
            ("A 6", 5, 16, False),
        ):
            unseen = [0, 0, 0, fours, 5, *[0] * 7, kings]
            assert await table.hits_on(ranks(cards), unseen=unseen) == hits
