"""The board's top level at its real speed. The benches run it at four clocks a bit."""

from pathlib import Path

import pytest

from blackjack_hdl.board.top import Top
from blackjack_hdl.export import Netlist
from blackjack_models.dialogue import BAUD
from blackjack_models.rules import CONSOLE
from blackjack_tb import one_hand
from blackjack_tb.design import Design, verilog_of
from blackjack_tb.human import HUMAN


@pytest.mark.parametrize("error", [-0.02, 0.02])
@pytest.mark.long
def test_a_hand_with_a_terminal_whose_baud_rate_is_off(error):
    design, verilog = Design(CONSOLE, (HUMAN,)), Path("board.v")
    top = Top.at(design.console(), hertz=one_hand.HERTZ)
    verilog.write_text(verilog_of(Netlist.of(top, "board")))
    assert one_hand.play(design, verilog, baud=round(BAUD * (1 + error))) is None
