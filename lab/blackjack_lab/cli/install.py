"""`blackjack install`."""

from typing import Annotated

from typer import Argument

from blackjack_models.errors import look_up
from blackjack_tb import tools


def install(
    program: Annotated[str, Argument(metavar="iverilog|gtkwave|ghdl|verilator|openFPGALoader")],
) -> None:
    """Install an outside program, with apt, Homebrew or conda."""
    look_up("program", program, tools.PACKAGES)
    tools.install(program)
