"""A file for each board, named as `--board` names it, that defines `BOARD`.

A board that is sold with several chips also defines `SIZES`, which `--board NAME-SIZE` picks from.
"""
