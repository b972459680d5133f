"""The game on an FPGA: the table, a croupier who talks, and the pins. See docs/boards.md."""
