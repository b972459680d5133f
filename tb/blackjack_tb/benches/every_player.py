"""The tests that every player's bench imports."""

from typing import Any

import cocotb

from blackjack_models.hands import hard_total
from blackjack_models.signals import KING, RANKS
from blackjack_models.signals import PlayerState as State
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.dealer import Dealer
from blackjack_tb.benches.stimulus import two_card_hands

__all__ = ["a_table_that_breaks_the_protocol", "every_total_against_every_up_card", "random_games"]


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
async def a_table_that_breaks_the_protocol(dut: Any) -> None:
    """Questions and results at any time, cards of rank 0, and hands with no `cgNewHand`."""
    async with Dealer(dut) as table:
        table.monitors.clear()
        table.fsms.clear()
        rng, asked = table.rng, False
        chances = {"reset": 0.02, "cgNewHand": 0.1, "enable": 0.9, "issued": 0.2, "balanceRdy": 0.1}
        for _ in range(2500):
            if not asked:  # a sum takes some clocks, so what a seat sees does hold still
                table.show(None, rng.randint(0, KING))
                near = table.player.stake << rng.randrange(2) ^ rng.randrange(4)
                chips = rng.choice([near, rng.randrange(table.rules.most_chips)])
                table.shown["balance"] = min(max(chips, 1), table.rules.most_chips - 1)
            inputs = table.noise(rng, **chances) | table.shown | {"card": rng.randint(0, KING)}
            await table.settle()
            opening = table.read("state") < State.PLAY
            if table.read("state") == State.BET or (opening and not inputs["card"]):
                inputs["issued"] = 0  # the model has no rule for such a hand
            inputs["enable"] &= not inputs["cgNewHand"]
            pins = await table.clock(**inputs)
            asked = pins.enable and not (pins.issued or pins.balanceRdy)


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
