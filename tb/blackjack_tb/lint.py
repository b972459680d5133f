"""Verilator's lint of the export, and what it is told to let pass."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from blackjack_tb.templating import render
from blackjack_tb.toolchain import tools

WAIVER_FILE = "waivers.vlt"

_FINDING = re.compile(r"^%Warning-(\w+): (\S+?):(\d+):\d+: (.*)", re.MULTILINE)


class Finding(NamedTuple):
    rule: str
    file: str
    line: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.rule}: {self.message}"


@dataclass(frozen=True)
class Waiver:
    """Lets one rule pass where its message is this one, with one of the names in place of {}."""

    rule: str
    message: str
    reason: str
    names: str = ""
    files: str = "*"

    def patterns(self) -> Iterator[tuple[str, str]]:
        for file in self.files.split():
            yield from ((file, self.message.format(n) + "*") for n in self.names.split() or [""])

    def unneeded(self, findings: set[Finding]) -> list[str]:
        """Its patterns that match none of these."""
        found = {(f.file, f.message) for f in findings if f.rule == self.rule}
        return [
            f'{self.rule} "{message}" in {file}'
            for file, message in self.patterns()
            if not any(fnmatchcase(f, file) and fnmatchcase(m, message) for f, m in found)
        ]

    def __str__(self) -> str:
        where = "" if self.files == "*" else f" in {self.files}"
        what = f" ({', '.join(self.names.split())})" if self.names else ""
        return f"{self.rule}{what}{where}: {self.reason}"


_UNUSED = "Signal is not used: '{}'"
_UNUSED_BITS = "Bits of signal are not used: '{}'"
_SYNCHRONISER = "A synchroniser has no reset, and the logic reads its output by another name."
WAIVERS = (
    Waiver(
        "DECLFILENAME",
        "Filename '*' does not match MODULE name: '*.*'",
        "A file holds a module's submodules too, so that it stands alone.",
    ),
    Waiver(
        "PROCASSINIT",
        "Procedural assignment to declaration with initial value",
        "A register's initialiser is its value when an FPGA powers up.",
    ),
    Waiver(
        "CASEINCOMPLETE",
        "Case values incompletely covered",
        "Each block assigns its default before the case. LATCH would report one that didn't.",
    ),
    Waiver(
        "WIDTHEXPAND",
        "Operator {} expects",
        "Amaranth sizes each result to hold any value, and leaves Verilog to extend the operands.",
        names="ADD SUB EQ NEQ LT LTE GT GTE GTS",
    ),
    Waiver(
        "WIDTHTRUNC",
        "Logical operator LOGNOT expects 1 bit",
        "Yosys writes x == 0 as !x, which tests every bit.",
    ),
    Waiver(
        "WIDTHTRUNC",
        "Operator ASSIGNW expects 8 bits on the Assign RHS, but Assign RHS's SHIFTR",
        "The line reader picks a letter of 'hit' or 'stand' by shifting the word.",
        files="*line_reader.v *console.v *board.v",
    ),
    Waiver(
        "WIDTHTRUNC",
        "Operator ASSIGNW expects 1 bits on the Assign RHS, but Assign RHS's SHIFTR",
        "The card log picks a player's bit by shifting.",
        files="*card_log.v",
    ),
    Waiver(
        "UNSIGNED",
        "Comparison is constant due to unsigned arithmetic",
        "Rules that refill the shoe before every hand compare the cards drawn with 0.",
        files="*card_generator.v *blackjack_table.v *console.v *board.v",
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED_BITS.format("$*"),
        "Amaranth's temporaries are wide enough for a carry that the design may not need.",
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED.format("*$*"),
        "Amaranth numbers the wire at each port of a submodule, and then connects past it.",
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED,
        "These names are kept for the waves. The logic reads the same value by another name.",
        names="cgHole cgNewHand cgShow clear fewer left nextBet ready settled? wager bistBet",
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED,
        "Every player and hand is built on one base, and not all need all that it offers.",
        names="betRead settled soft bust",
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED,
        "Every player has all of the seat protocol's ports, whichever it reads.",
        names="action balance dealerShow random numHands num? num10",
        files="*_player.v",
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED,
        "The console's names for its parts' ports. The logic reads them by another name, unless "
        "these seats have no use for them.",
        names="answered asking balance balanceRdy betting busy card issued key newGame number "
        "numHands refill ruined rxData seatAction stake store*__addr takeBet total waiting",
        files="*console.v *board.v",
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED,
        "The board has no list of cards, and a synchroniser has no reset. The rest are second "
        "names for the console's and the buttons' ports.",
        names="listCard listEnable listNext reset rxReady contact level pressed",
        files="*board.v",
    ),
    *(
        Waiver("UNUSEDSIGNAL", _UNUSED, reason, names=names, files=files)
        for files, names, reason in (
            ("*button.v", "reset level", _SYNCHRONISER),
            ("*receiver.v", "reset line", _SYNCHRONISER),
            ("*board.v", "line", _SYNCHRONISER),
            ("*line_reader.v", "store*__addr store__data", "Second names for a memory's ports."),
            ("*card_log.v", "take", "A second name for next."),
        )
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED.format("cgBist"),
        "Baccarat's cgBist is a second name for listEnable.",
        files="*baccarat.v",
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED.format("holeDrawn"),
        "The controller keeps this port under rules that have no hole card.",
        files="*controller.v",
    ),
    Waiver(
        "UNUSEDSIGNAL",
        _UNUSED_BITS,
        "A small shoe needs only part of a random word, shark divides the hands left by 4, and "
        "the printer shifts out the top bit of its digits.",
        names="word numHands adjusted",
    ),
)


def waiver_file() -> str:
    return render(WAIVER_FILE, waivers=WAIVERS)


def lint(file: Path, *, waived: bool) -> list[Finding]:
    """What `verilator --lint-only -Wall` says of a file, with or without the waivers beside it."""
    waivers = [WAIVER_FILE] if waived else []
    command = ["verilator", "--lint-only", "-Wall", "-Wno-fatal", *waivers, file.name]
    return [Finding(*found) for found in _FINDING.findall(tools.run(command, cwd=file.parent))]
