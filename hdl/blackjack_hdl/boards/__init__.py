"""A file for each board, named as `--board` names it, that defines `BOARD`."""
