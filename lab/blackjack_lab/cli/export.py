"""`blackjack export`."""

import re
import shutil
from dataclasses import replace
from pathlib import Path
from typing import Annotated
from zlib import crc32

from typer import Argument, Option

from blackjack_lab.cli import options
from blackjack_lab.cli.odds import Decks
from blackjack_models.baccarat.signals import DEFAULT_DECKS
from blackjack_models.errors import InputError, whole_number
from blackjack_models.rules import DEFAULT_SEATS, MOST_DECKS

WRITTEN_BY = "// Written by `blackjack export`"


def export(
    modules: Annotated[
        list[str] | None, Argument(metavar="[MODULE]...", help="All of them by default.")
    ] = None,
    out: Annotated[Path, Option(metavar="DIR", help="Where to write.")] = Path("build/verilog"),
    rules: options.Rules = "ece552",
    seats: options.Seats = DEFAULT_SEATS,
    hands: options.Hands = None,
    rng: options.Rng = "lfsr",
    baccarat_decks: Decks = str(DEFAULT_DECKS),
    waivers: Annotated[
        bool, Option("--waivers", help="Write waivers.vlt too, for Verilator's lint.")
    ] = False,
) -> None:
    """Write the table and its modules as Verilog."""
    from blackjack_tb.design import MODULES, elaborate, verilog_of
    from blackjack_tb.lint import WAIVER_FILE, waiver_file
    from blackjack_tb.toolchain.cache import scratch

    design = options.parse_design(rules, seats, hands, rng)
    decks = whole_number("--baccarat-decks", baccarat_decks, 1, MOST_DECKS)
    design = replace(design, baccarat_decks=decks)
    netlists = [elaborate(module, design) for module in modules or MODULES]
    files = {out / f"{netlist.name}.v": verilog_of(netlist) for netlist in netlists}
    if waivers:
        files[out / WAIVER_FILE] = waiver_file()
    for file in filter(Path.exists, files):
        _check_replaceable(file)

    out.mkdir(parents=True, exist_ok=True)
    with scratch() as work:  # half a file would look like an edited one
        for file, text in files.items():
            header = f"{WRITTEN_BY}, which replaces it unless it is edited (CRC {_crc(text)})."
            (work / file.name).write_text(f"{header}\n{text}")
            shutil.move(work / file.name, file)
    print(*files, sep="\n")


def _check_replaceable(file: Path) -> None:
    header, _, text = file.read_text("utf-8", "replace").partition("\n")
    if not header.startswith(WRITTEN_BY):
        raise InputError(f"{file}: it exists and is not an export; move it, or use --out")
    if (crc := re.search(r"CRC (\w+)", header)) and crc[1] != _crc(text):
        raise InputError(f"{file}: it was edited after its export; move it, or use --out")


def _crc(text: str) -> str:
    return f"{crc32(text.encode()):08x}"
