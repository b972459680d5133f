"""Your own cocotb bench, with the project's monitor and game model. See docs/your-own-bench.md."""

import sys
from pathlib import Path

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import RisingEdge
from cocotb_tools.runner import get_results, get_runner

from blackjack_models.events import Card
from blackjack_models.game import Game
from blackjack_models.rules import ECE552
from blackjack_models.strategies import Basic
from blackjack_models.streams import Streams
from blackjack_tb.watch import watch_protocol

SEED = 7


@cocotb.test(timeout_time=1, timeout_unit="ms")
async def the_table_plays_the_models_game(dut):
    table = dut.game
    cocotb.start_soon(watch_protocol(table))

    # These must be the export's --rules, --seats and --rng.
    model = Game(ECE552, [Basic(ECE552), Basic(ECE552, bet=3)], Streams("lfsr", SEED))
    *events, game_over = model.play()
    cards = (event for event in events if isinstance(event, Card))

    Clock(dut.clock, 10, "ns").start(start_high=False)
    dut.seed.value, dut.powerUp.value = SEED, 1
    await RisingEdge(dut.clock)
    dut.powerUp.value = 0

    while not dut.lamp.value:
        await RisingEdge(dut.clock)
        if table.issued.value:
            assert Card(int(table.playerID.value), int(table.card.value)) == next(cards, None)

    chips = [int(table.chips1.value), int(table.chips2.value)]
    assert chips == [standing.chips for standing in game_over.standings]


if __name__ == "__main__":
    here = Path(__file__)
    runner = get_runner("icarus")
    sources = [here.with_name("casino.v"), "build/verilog/blackjack_table.v"]
    runner.build(sources=sources, hdl_toplevel="casino", build_dir="build/casino", always=True)
    _, failures = get_results(runner.test(test_module=here.stem, hdl_toplevel="casino"))
    sys.exit(failures)
