"""The watcher player's bench."""

from dataclasses import replace
from itertools import combinations_with_replacement, product
from typing import Any, cast

import cocotb

from blackjack_models.signals import PlayerState
from blackjack_models.strategies.class_players import Watcher
from blackjack_tb.benches.dealer import EIGHT_DECKS, SEAT_BINS, Dealer, alone, leaving_early
from blackjack_tb.benches.every_player import *  # noqa: F403
from blackjack_tb.job import only_on
from blackjack_tb.plan import Plan

PLAN = Plan(
    # A short game has short tallies, which the bench can fill.
    builds={"quick": alone("watcher:after=4:watch=50:quit=25", replace(EIGHT_DECKS, hands=15))},
    fsms=[leaving_early(PlayerState.FIRST_CARD)],
    bins=SEAT_BINS,
)


@only_on("quick")
@cocotb.test()
async def it_watches_and_then_quits(dut: Any) -> None:
    async with Dealer(dut) as table:
        assert await table.bets_after("WBLP") == [1, 1, 1, 1]
        assert await table.bets_after("L") == [1]  # at exactly a half
        assert await table.bets_after("LL" * 4) == [0, 1] * 4  # the last is at exactly a quarter
        assert await table.bets_after("WWW") == [0, 0, 0]


@only_on("quick")
@cocotb.test()
async def its_tallies_stop_when_full(dut: Any) -> None:
    async with Dealer(dut) as table:
        assert await table.bets_after("W" * 15 + "L" * 20) == [1] * 35


@only_on("quick")
@cocotb.test()
async def every_record_gives_the_right_bet(dut: Any) -> None:
    async with Dealer(dut) as table:
        table.hurry = True
        for won, played in combinations_with_replacement(range(1 << table.rules.tally_bits), 2):
            await table.restart()
            await table.settle()
            watcher = cast(Watcher, table.player.strategy)
            dut.won.value, dut.played.value = watcher.won, watcher.played = won, played
            await table.bets_after("PP")


@cocotb.test()
async def it_hits_high_totals_only_when_favoured(dut: Any) -> None:
    async with Dealer(dut) as table:
        for points in range(17, 21):
            for fitting, hits in ((9, False), (10, True)):  # 9 in 20 is exactly 45%
                unseen = [fitting, *[0] * 11, 11]
                assert await table.hits_on([10, points - 10], unseen=unseen) == hits
        for aces, level in product(range(1, 17), range(-1, 2)):
            unseen = [aces, *[0] * 11, aces * 11 // 9 + level]
            await table.hits_on([10, 10], unseen=unseen)
