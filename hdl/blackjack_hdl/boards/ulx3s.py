"""The ULX3S: a Lattice ECP5 at 25 MHz, in four sizes. A bitstream loads on only one of them."""

from amaranth.build import Attrs, Pins, Platform, Resource
from amaranth_boards import ulx3s

from blackjack_hdl.board.chip import Board

# Unless its GPIO0 is held high, the board's ESP32 reprograms the FPGA after a few seconds. That pin
# is L2 up to v3.0.x, and F1 from v3.1.6. On the older boards F1 is the ESP32's enable, which a
# jumper may ground, so it is only pulled up.
_ESP32_PINS = (
    Resource("wifi_gpio0_v30", 0, Pins("L2", dir="o"), Attrs(IO_TYPE="LVCMOS33", DRIVE="4")),
    Resource("wifi_gpio0_v316", 0, Pins("F1", dir="oe"), Attrs(IO_TYPE="LVCMOS33", PULLMODE="UP")),
)


def _board(chip: type[Platform]) -> Board:
    class WithEsp32(chip):
        resources = (*chip.resources, *_ESP32_PINS)

    return Board(
        platform=WithEsp32,
        hit_button=0,  # FIRE1
        stand_button=1,  # FIRE2
        leds=(0, 1, 2, 3, 4, 5),
        loader_name="ulx3s",
        held_high=("wifi_gpio0_v30",),
        pulled_up=("wifi_gpio0_v316",),
    )


SIZES = {
    "12f": _board(ulx3s.ULX3S_12F_Platform),
    "25f": _board(ulx3s.ULX3S_25F_Platform),
    "45f": _board(ulx3s.ULX3S_45F_Platform),
    "85f": _board(ulx3s.ULX3S_85F_Platform),
}
BOARD = SIZES["12f"]
