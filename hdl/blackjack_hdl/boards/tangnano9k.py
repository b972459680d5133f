"""The Tang Nano 9K: a Gowin GW1NR-9C at 27 MHz."""

from amaranth.build import Attrs
from amaranth_boards.resources import ButtonResources, LEDResources
from amaranth_boards.tang_nano_9k import TangNano9kPlatform

from blackjack_hdl.board.chip import Board

# amaranth-boards declares the buttons and LEDs as 3.3 V, but their bank has 1.8 V.
_BANK_3 = Attrs(IO_TYPE="LVCMOS18", PULL_MODE="UP")


class Platform(TangNano9kPlatform):
    resources = (
        *(each for each in TangNano9kPlatform.resources if each.name in ("clk27", "uart")),
        *ButtonResources(pins="3 4", invert=True, attrs=_BANK_3),
        *LEDResources(pins="10 11 13 14 15 16", invert=True, attrs=_BANK_3),
    )


BOARD = Board(
    platform=Platform,
    hit_button=1,  # S1
    stand_button=0,  # S2
    leds=(0, 1, 2, 3, 4, 5),
    loader_name="tangnano9k",
)
