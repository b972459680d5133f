"""The tests that every player's bench imports."""

from typing import Any

import cocotb

from blackjack_models.hands import hard_total
from blackjack_models.signals import RANKS, Action
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.dealer import Dealer
from blackjack_tb.benches.stimulus import two_card_hands

__all__ = ["a_result_is_never_a_question", "every_total_against_every_up_card", "random_games"]


@cocotb.test()
async def a_result_is_never_a_question(dut: Any) -> None:
    async with Dealer(dut) as table:
        table.monitors.clear()  # no table would tell a seat of a hand that it never bet on
        await table.tick(cgNewHand=1)
        for _ in range(5):
            assert not (await table.tick(enable=1, balanceRdy=1, action=Action.PUSH)).pStand


@cocotb.test()
async def every_total_against_every_up_card(dut: Any) -> None:
    async with Dealer(dut) as table:
        table.hurry = True
        for pair in two_card_hands():
            last = min(21 - hard_total(pair), 10)  # keeps the hand short
            for up_card in RANKS:
                await table.restart()
                await table.hand([*pair, last], up_card=up_card)


@cocotb.test(stage=1)
@cocotb.parametrize(seed=SEEDS)
async def random_games(dut: Any, seed: str) -> None:
    async with Dealer(dut, seed) as table:

        async def game() -> None:
            most = table.rules.most_chips
            table.chips = table.rng.choice([3, 20, 50, table.rng.randrange(1, most)])
            for _ in range(60):
                if 0 < table.chips < most:
                    await table.hand()

        await table.repeat(game, table.rng, clocks=700, reset_every=25)
        await table.repeat(game, table.rng, clocks=700, reset_every=500)
