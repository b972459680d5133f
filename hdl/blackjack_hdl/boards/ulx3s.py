"""The ULX3S: a Lattice ECP5 at 25 MHz. For a bigger chip than the 12F, change the import."""

from amaranth.build import Attrs, Pins, Resource
from amaranth_boards.ulx3s import ULX3S_12F_Platform as ULX3SPlatform

from blackjack_hdl.board.chip import Board


class Platform(ULX3SPlatform):
    resources = (
        *ULX3SPlatform.resources,
        Resource("wifi_gpio0", 0, Pins("L2", dir="o"), Attrs(IO_TYPE="LVCMOS33")),
    )


BOARD = Board(
    platform=Platform,
    hit_button=0,  # FIRE1
    stand_button=1,  # FIRE2
    leds=(0, 1, 2, 3, 4, 5),
    loader_name="ulx3s",
    held_high=("wifi_gpio0",),  # or the board's ESP32 reprograms the FPGA after a few seconds
)
