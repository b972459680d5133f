"""The spread player's bench."""

from typing import Any

import cocotb

from blackjack_models.signals import Action
from blackjack_models.signals import SpreadMode as Mode
from blackjack_tb.benches.dealer import EIGHT_DECKS, SEAT_BINS, SEAT_FSM, Dealer, alone
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.job import only_on
from blackjack_tb.plan import Plan

MODES = Fsm("mode", {mode: [other for other in Mode if other != mode] for mode in Mode})
PLAN = Plan(
    builds={"ece552": alone("spread"), "eight_decks": alone("spread", EIGHT_DECKS)},
    fsms=[SEAT_FSM, MODES],
    bins=SEAT_BINS,
)

FULL = [16] * 13
ONE_FIVE_GONE = [16, 16, 16, 16, 15, *[16] * 8]
ONE_KING_GONE = [*[16] * 12, 15]


@only_on("ece552", "exported")
@cocotb.test()
async def it_raises_only_when_a_blackjack_is_likelier(dut: Any) -> None:
    async with Dealer(dut) as table:
        for unseen, bet in ((FULL, 2), (ONE_FIVE_GONE, 6), (ONE_KING_GONE, 2)):
            assert (await table.hand(unseen=unseen, action=Action.PUSH)).bet == bet


@only_on("ece552", "exported")
@cocotb.test()
async def it_backs_off_until_it_is_safe(dut: Any) -> None:
    async with Dealer(dut) as table:
        for unseen, usual in ((FULL, 2), (ONE_FIVE_GONE, 6)):
            for table.chips, bet in ((15, usual), (14, 1), (29, 1), (30, usual)):
                assert (await table.hand(unseen=unseen)).bet == bet
