"""`blackjack export`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated
from zlib import crc32

from typer import Argument, Option

from blackjack_lab.cli import options, outputs
from blackjack_lab.cli.odds import Decks
from blackjack_models.baccarat.signals import DEFAULT_DECKS
from blackjack_models.errors import whole_number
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
    unconfined: options.Unconfined = False,
) -> None:
    """Write the table and its modules as Verilog."""
    from blackjack_tb.design import MODULES, elaborate, verilog_of
    from blackjack_tb.lint import WAIVER_FILE, waiver_file

    design = options.parse_design(rules, seats, hands, rng, unconfined=unconfined)
    decks = whole_number("--baccarat-decks", baccarat_decks, 1, MOST_DECKS)
    design = replace(design, baccarat_decks=decks)
    netlists = [elaborate(module, design) for module in modules or MODULES]
    files = {out / f"{netlist.name}.v": verilog_of(netlist) for netlist in netlists}
    if waivers:
        files[out / WAIVER_FILE] = waiver_file()
    for file in files:
        EXPORT.prepare(file)
    EXPORT.write_all({file: f"{_header(text)}\n{text}" for file, text in files.items()})
    print(*files, sep="\n")


class _Export(outputs.Document):
    """Its first line has its checksum, so it is known even in a clone of a user's repository."""

    def is_untouched(self, file: Path) -> bool:
        header, _, text = file.read_text("utf-8", "replace").partition("\n")
        return header == _header(text)

    def refusal(self, file: Path) -> str:
        edited = file.is_file() and WRITTEN_BY.encode() in file.read_bytes()
        why = "it was edited after its export" if edited else f"it exists and is not {self.name}"
        return f"{why}; move it, or use --out"


EXPORT = _Export("an export")


def _header(text: str) -> str:
    return f"{WRITTEN_BY}, which replaces it unless it is edited (CRC {crc32(text.encode()):08x})."
