"""`blackjack new-player`."""

import shlex
from importlib.resources import files
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from blackjack_models.errors import InputError, look_up, quote
from blackjack_tb.toolchain.whole_file import write_whole

SUFFIXES = {"amaranth": ".py", "verilog": ".v", "vhdl": ".vhd"}
_ALSO = {".sv": ".v", ".vhdl": ".vhd"}


def new_player(
    name: Annotated[str, Argument(metavar="NAME", help="Its file is NAME.py, NAME.v or NAME.vhd.")],
    lang: Annotated[
        str | None,
        Option(metavar="|".join(SUFFIXES), help="By default NAME's ending, or amaranth."),
    ] = None,
) -> None:
    """Write a working player for you to edit."""
    ending = Path(name).suffix.lower()
    suffix = look_up("language", lang.lower(), SUFFIXES) if lang else ".py"
    starter = _ALSO.get(ending, ending)
    if starter not in SUFFIXES.values():
        starter = suffix
    else:
        if lang and starter != suffix:
            raise InputError(f"{name}: a {lang} player's file ends in {suffix}")
        name, suffix = name[: -len(ending)], ending
    if not name.strip() or name.endswith("/"):
        raise InputError(f"{quote(name)} is not a name for a player")

    file = Path(name + suffix)
    if file.exists():
        raise InputError(f"{file} exists already; choose another name")
    write_whole(file, (files("blackjack_lab") / "starters" / f"player{starter}").read_text())

    path = shlex.quote(f"./{file}" if str(file).startswith("-") else str(file))
    print(f"Wrote {file}, which bets 1 and hits below 17. Edit it, and then:")
    print(f"  blackjack check {path}")
    print(f"  blackjack run --seats {path},chart --vcd game.vcd")
    print("  blackjack waves game.vcd")
