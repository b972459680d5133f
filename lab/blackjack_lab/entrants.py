"""Players as a command line names them: built-in names, files, and folders of files."""

# ruff: noqa: PTH112, PTH113  (the tests of `Path` raise at a name that is too long)

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from os.path import isdir, isfile
from pathlib import Path

from blackjack_lab.importer import LANGUAGES, helpers_of, import_player, prepare_tools
from blackjack_lab.importer.hardware import GatePlayer
from blackjack_lab.printable import printable
from blackjack_models.errors import InputError
from blackjack_models.rules import Rules
from blackjack_tb.roster import PlayerKind, Seat, parse_seat

MOST_FILES = 2000
# Hidden files, what archivers and Python leave behind, and what our own commands write.
_NOT_A_SUBMISSION = re.compile(
    r"/(\.|__MACOSX/|__pycache__/|build/(cache|scratch|sim|synth|signoff|verilog)/)"
)
# Probably a submission, but in a form that can't be read.
_WRAPPED = re.compile(r"(?i)\.(zip|tar|tgz|tar\.gz|7z|rar|(py|s?v|vhdl?)\.(txt|rtf|docx?|pdf))$")


@dataclass(frozen=True)
class Entrant:
    name: str
    file: Path | None = None  # None for a built-in player, which `name` spells out

    def seat(self, rules: Rules) -> Seat:
        """Raises `InputError` if this player's file is at fault."""
        if self.file is None:
            return parse_seat(self.name)
        circuit = import_player(self.file, rules).circuit
        return Seat(self.name, PlayerKind(partial(GatePlayer, circuit)))


def gather(arguments: Sequence[str], *, unconfined: bool = False) -> list[Entrant]:
    """One entrant for each name or file, and for each player's file in a folder."""
    found = [player for argument in arguments for player in _players(argument)]
    # A file may be in two of the folders. A built-in player that is named twice is meant twice.
    files = [player.file for player in found]
    return _named([p for n, p in enumerate(found) if p.file is None or p.file not in files[:n]])


def seat_list(text: str, rules: Rules, *, unconfined: bool = False) -> tuple[Seat, ...]:
    """The seats that `--seats` names."""
    arguments = _split_seats(text)
    rules.check_seats(len(arguments))
    found = [player for argument in arguments for player in _players(argument)]
    rules.check_seats(len(found))
    return tuple(entrant.seat(rules) for entrant in _named(found))


def _split_seats(text: str) -> list[str]:
    """Split at the commas, but for those inside a file's name, as in `Smith, Jo_player.vhd`."""
    pieces = text.split(",") if text.strip() else []
    seats = []
    while pieces:
        joins = (",".join(pieces[:count]).strip() for count in range(min(len(pieces), 8), 1, -1))
        seat = next((join for join in joins if isfile(join)), pieces[0].strip())
        seats.append(seat)
        del pieces[: seat.count(",") + 1]
    return seats


def _players(argument: str) -> Iterator[Entrant]:
    path = Path(argument).expanduser() if argument.startswith("~/") else Path(argument)
    try:
        yield Entrant(parse_seat(argument).name)
    except InputError:
        if argument and isdir(path):
            # The folders below may be all that says whose it is.
            yield from (Entrant(str(file.relative_to(path)), file) for file in _files_in(path))
        elif isfile(path):
            yield Entrant(path.name, path)
        elif meant := next(filter(isfile, (argument + suffix for suffix in LANGUAGES)), None):
            raise InputError(f"{argument}: no such player; did you mean {meant}?") from None
        elif re.search(r",\S", argument):
            problem = "no such player; put spaces between players here, and not commas"
            raise InputError(f"{argument}: {problem}") from None
        elif path.suffix or "/" in argument:
            raise InputError(f"{argument}: no such file or folder") from None
        else:
            raise


def _files_in(folder: Path) -> list[Path]:
    files = []
    for file in folder.rglob("*"):
        if _NOT_A_SUBMISSION.search(f"/{file.relative_to(folder).as_posix()}"):
            continue
        if _WRAPPED.search(file.name):
            advice = "unpack it, or save it as text that ends in " + ", ".join(LANGUAGES)
            print(printable(f"warning: {file} is passed over; {advice}"), file=sys.stderr)
        elif file.suffix.lower() in LANGUAGES and file.is_file():
            files.append(file)
            if len(files) > MOST_FILES:
                raise InputError(f"{folder}: more than the limit of {MOST_FILES:,} players")
    helpers = {helper for file in files for helper in helpers_of(file) if helper != file}
    files = [file for file in files if file not in helpers] or files
    if not files:
        raise InputError(f"{folder}: there is no player in it ({', '.join(LANGUAGES)})")
    return sorted(files)


def _named(players: Sequence[Entrant]) -> list[Entrant]:
    """A file's name gains as many of its folders as it takes to tell it from others."""
    files = {player.file: player.file.absolute().parts for player in players if player.file}
    prepare_tools(files)
    endings = Counter(parts[-n:] for parts in set(files.values()) for n in range(1, len(parts) + 1))

    def named(player: Entrant) -> Entrant:
        if player.file is None:
            return player
        parts = files[player.file]
        depths = range(len(Path(player.name).parts), len(parts) + 1)
        depth = next(n for n in depths if endings[parts[-n:]] == 1)
        return Entrant(Path(*parts[-depth:]).as_posix(), player.file)

    return [named(player) for player in players]
