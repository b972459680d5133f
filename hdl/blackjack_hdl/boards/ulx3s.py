"""The ULX3S: a Lattice ECP5 at 25 MHz. For a bigger chip than the 12F, change the import."""

from amaranth_boards.ulx3s import ULX3S_12F_Platform as Platform

from blackjack_hdl.board.chip import Board

BOARD = Board(
    platform=Platform,
    hit_button=0,  # FIRE1
    stand_button=1,  # FIRE2
    leds=(0, 1, 2, 3, 4, 5),
    loader_name="ulx3s",
)
