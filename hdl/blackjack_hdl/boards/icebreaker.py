"""The iCEBreaker: a Lattice iCE40 UP5K at 12 MHz, with its snap-off section attached."""

from amaranth_boards.icebreaker import ICEBreakerPlatform

from blackjack_hdl.board.chip import Board


class Platform(ICEBreakerPlatform):
    resources = (*ICEBreakerPlatform.resources, *ICEBreakerPlatform.break_off_pmod)


BOARD = Board(
    platform=Platform,
    hit_button=1,
    stand_button=3,
    leds=(1, 2, 3, 4, 5, 0),  # the main board's green, LED1 to LED4, and the main board's red
    loader_name="ice40_generic",
)
