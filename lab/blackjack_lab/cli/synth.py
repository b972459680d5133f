"""`blackjack synth`."""

import json
import sys
from typing import Annotated

from typer import Option

from blackjack_lab.cli import options, seating
from blackjack_models.errors import InputError


def synth(
    board: Annotated[
        str,
        Option(
            metavar="icebreaker|ulx3s|tangnano9k",
            help="A bigger ULX3S is ulx3s-25f, ulx3s-45f or ulx3s-85f.",
        ),
    ],
    program: Annotated[bool, Option("--program", help="Load it with openFPGALoader.")] = False,
    rules: options.Rules = "console",
    seats: seating.Seats = "human",
    hands: options.Hands = None,
    rng: options.Rng = "lfsr",
    as_json: options.Json = False,
    unconfined: options.Unconfined = False,
) -> None:
    """Build a bitstream of the game for an FPGA board."""
    from blackjack_lab import display
    from blackjack_lab.synth import bitstream, loader
    from blackjack_tb.human import HUMAN
    from blackjack_tb.toolchain import programs

    name = board.lower()
    chosen = bitstream.board_named(name)
    bitstream.withdraw(name)
    design = seating.parse_design(rules, seats, hands, rng, unconfined=unconfined)
    if design.rules.hands is None and HUMAN not in design.seats:
        raise InputError("these rules have no hand limit; give --hands N, or seat a human")
    if program:
        programs.find("openFPGALoader")  # say so now, and not after the build

    print(
        f"Building for the {name}: up to a few minutes, and each tool compiles on its first run.",
        file=sys.stderr,
    )
    built = bitstream.build(chosen, design)
    file = bitstream.publish(built, name)
    if as_json:
        figures = {key: value for key, value in vars(built).items() if key != "file"}
        print(json.dumps({"bitstream": str(file), **figures}))
    else:
        share = built.luts / built.luts_available
        clock = f"the board's clock is {built.clock_mhz:g} MHz"
        display.say(
            [
                f"LUTs        {built.luts:,} of {built.luts_available:,} ({share:.0%})",
                f"flip-flops  {built.flip_flops:,}",
                f"Fmax        {built.fmax_mhz:.1f} MHz; {clock}",
                f"bitstream   {file}",
            ]
        )
    if program:
        loader.program(chosen, built.file)  # another command may have replaced the copy
        print("Loaded. Play with `blackjack play --port DEVICE`, or any terminal.", file=sys.stderr)
