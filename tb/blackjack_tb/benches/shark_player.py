"""The shark's bench."""

from typing import Any

import cocotb

from blackjack_models.signals import RANKS, PlayerState
from blackjack_models.strategies.class_players import chart_hits
from blackjack_tb.benches.dealer import EIGHT_DECKS, SEAT_BINS, Dealer, alone, leaving_early
from blackjack_tb.benches.every_player import a_table_that_breaks_the_protocol, random_games  # noqa: F401
from blackjack_tb.benches.stimulus import ranks, two_card_hands
from blackjack_tb.job import only_on
from blackjack_tb.plan import Plan

PLAN = Plan(
    builds={"ece552": alone("shark"), "eight_decks": alone("shark", EIGHT_DECKS)},
    fsms=[leaving_early(PlayerState.FIRST_CARD)],
    bins=SEAT_BINS,
)


def shoe_without(cards: str) -> list[int]:
    return [16 - ranks(cards).count(rank) for rank in RANKS]


async def bet_on(table: Dealer, gone: str, *, chips: int = 1000, hands: int = 1) -> int:
    await table.tick(cgNewHand=1)
    table.show(shoe_without(gone), 0)
    table.shown["numHands"], table.chips = hands, chips
    bet: int = (await table.ask()).bet
    await table.restart()
    return bet


@only_on("ece552", "exported")
@cocotb.test()
async def it_bets_by_the_count(dut: Any) -> None:
    async with Dealer(dut) as table:
        bets = [await bet_on(table, gone) for gone in ("A A", "K", "8", "5", "5 5 4 6")]
        assert 0 == bets[0] < bets[1] < bets[2] < bets[3] < bets[4]


@cocotb.test()
async def in_a_shoe_that_is_nearly_even_every_card_counts(dut: Any) -> None:
    async with Dealer(dut) as table:
        rng, most = table.rng, table.rules.cards_per_rank
        for _ in range(250):
            level = rng.randint(1, most)
            await table.tick(cgNewHand=1)
            table.show([level - (rng.random() < 0.3) for _ in RANKS], 0)
            table.chips = rng.randrange(table.rules.most_chips)
            await table.ask()
            await table.restart()


@only_on("ece552", "exported")
@cocotb.test()
async def it_bets_more_as_the_hands_run_out(dut: Any) -> None:
    async with Dealer(dut) as table:
        bets = [await bet_on(table, "K", hands=hands) for hands in (127, 50, 1)]
        assert 0 == bets[0] < bets[1] < bets[2]


@only_on("ece552", "exported")
@cocotb.test()
async def it_never_bets_over_a_quarter_of_its_chips(dut: Any) -> None:
    async with Dealer(dut) as table:
        for chips, bet in ((3, 0), (4, 1), (51, 12), (1022, 255)):
            assert await bet_on(table, "3 4 5 6 " * 16, chips=chips) == bet


@only_on("ece552", "exported")
@cocotb.test()
async def under_ece552_the_odds_give_the_published_chart(dut: Any) -> None:
    async with Dealer(dut) as table:
        table.hurry = True
        rich = shoe_without("5 5 5")  # or it would sit the hand out
        for pair in two_card_hands():
            for up_card in RANKS:
                hits = await table.hits_on(pair, up_card=up_card, unseen=rich)
                assert hits == chart_hits(pair, up_card)
