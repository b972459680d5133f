"""The table's bench on one long run, with every check on. `blackjack bench` times it."""

from typing import Any

import cocotb

from blackjack_tb.bench import now
from blackjack_tb.benches.table import CoveredTable
from blackjack_tb.job import CLOCK_NS

CLOCKS = 100_000


@cocotb.test()
async def game_after_game(dut: Any) -> None:
    async with CoveredTable(dut) as table:
        await table.power_up(table.job.seed)
        while await table.run(CLOCKS - now() // CLOCK_NS):
            await table.reset()
