"""One hand through the pins at the iCEBreaker's real divisor: too slow for `blackjack sim`."""

from pathlib import Path
from typing import Any

import cocotb

from blackjack_models.dialogue import RESULT_PHRASES, Phrase
from blackjack_models.evening import Answer
from blackjack_tb.design import Design
from blackjack_tb.job import current_job
from blackjack_tb.launch import Launch, launch
from blackjack_tb.plan import Build, Plan
from blackjack_tb.serial_terminal import SerialTerminal

HERTZ = 12_000_000


def play(design: Design, verilog: Path, *, baud: int) -> str | None:
    """What went wrong, if anything, when a terminal at this rate played the module `board`."""
    vcd = verilog.with_suffix(".vcd")
    run = Launch("board", str(baud), Build(design), 1, vcd, verilog=verilog, tests=__name__)
    (case,) = launch(run).cases
    return case.failure


@cocotb.test()
async def one_hand(dut: Any) -> None:
    bit_clocks = HERTZ / int(current_job().build)
    async with SerialTerminal(dut, Plan({}), bit_clocks=bit_clocks) as terminal:
        await terminal.give(Answer(" "))
        await terminal.enter("125")
        while not set(terminal.evening.said) & set(RESULT_PHRASES.values()):
            await terminal.enter("hit" if terminal.heard.count("stand?") == 1 else "STAND")
        assert terminal.question == Phrase.ASK_BET
