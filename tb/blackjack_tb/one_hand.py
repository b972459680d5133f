"""One hand through the pins at the iCEBreaker's real divisor. The build's label is the baud rate
of the terminal. It is too slow for `blackjack sim`, so the unit tests launch it."""

from typing import Any

import cocotb

from blackjack_models.dialogue import RESULT_PHRASES, Phrase
from blackjack_models.evening import Answer
from blackjack_tb.job import current_job
from blackjack_tb.plan import Plan
from blackjack_tb.serial_terminal import SerialTerminal

HERTZ = 12_000_000


@cocotb.test()
async def one_hand(dut: Any) -> None:
    bit_clocks = HERTZ / int(current_job().build)
    async with SerialTerminal(dut, Plan({}), bit_clocks=bit_clocks) as terminal:
        await terminal.give(Answer(" "))
        await terminal.enter("125")
        while not set(terminal.evening.said) & set(RESULT_PHRASES.values()):
            await terminal.enter("hit" if terminal.heard.count("stand?") == 1 else "STAND")
        assert terminal.question == Phrase.ASK_BET
