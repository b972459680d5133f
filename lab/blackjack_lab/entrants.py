"""Players as a command line names them: built-in names, files, and folders of files."""

# ruff: noqa: PTH112, PTH113  (the tests of `Path` raise at a name that is too long)

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from os.path import isdir, isfile
from pathlib import Path

from blackjack_lab.importer import (
    LANGUAGES,
    WRAPPED,
    Imported,
    helpers_of,
    import_player,
    may_hold_a_design,
    prepare_tools,
)
from blackjack_lab.importer.hardware import GatePlayer
from blackjack_lab.printable import printable
from blackjack_models.errors import InputError
from blackjack_models.rules import Rules
from blackjack_tb.roster import PlayerKind, Seat, parse_seat
from blackjack_tb.toolchain import confinement
from blackjack_tb.toolchain.programs import DEV_CONTAINER

MOST_FILES = 2000
# Hidden files, what archivers and Python leave behind, and what our own commands write.
_NOT_A_SUBMISSION = re.compile(
    r"/(\.|__MACOSX/|__pycache__/|build/(cache|scratch|sim|synth|signoff|verilog)/)"
)


@dataclass(frozen=True)
class Entrant:
    name: str
    file: Path | None = None  # None for a built-in player, which `name` spells out
    own_folder: bool = True  # False if it lies directly in a folder of submissions

    def imported(self, rules: Rules) -> Imported:
        assert self.file
        return import_player(self.file, rules, own_folder=self.own_folder)

    def seat(self, rules: Rules) -> Seat:
        """Raises `InputError` if this player's file is at fault."""
        if self.file is None:
            return parse_seat(self.name)
        circuit = self.imported(rules).circuit
        return Seat(self.name, PlayerKind(partial(GatePlayer, circuit)))


def gather(arguments: Sequence[str], *, unconfined: bool = False) -> list[Entrant]:
    """One entrant for each name or file, and for each player's file in a folder."""
    found = [player for argument in arguments for player in _players(argument, unconfined)]
    # A file may be in two of the folders. A built-in player that is named twice is meant twice.
    files = [player.file for player in found]
    return _named([p for n, p in enumerate(found) if p.file is None or p.file not in files[:n]])


def seat_list(text: str, rules: Rules, *, unconfined: bool = False) -> tuple[Seat, ...]:
    """The seats that `--seats` names."""
    arguments = _split_seats(text)
    rules.check_seats(len(arguments))
    found = [player for argument in arguments for player in _players(argument, unconfined)]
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


def _players(argument: str, unconfined: bool) -> Iterator[Entrant]:
    path = Path(argument).expanduser() if argument.startswith("~/") else Path(argument)
    try:
        yield Entrant(parse_seat(argument).name)
    except InputError:
        if argument and isdir(path):
            if not unconfined and not confinement.available():
                raise InputError(
                    f"{argument}: this system can't confine other people's files; check them on "
                    f"Linux or in {DEV_CONTAINER}, or add --unconfined if you trust them"
                ) from None
            for file in _files_in(path):
                # The folders below may be all that says whose it is.
                yield Entrant(str(file.relative_to(path)), file, own_folder=file.parent != path)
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
    for file in _entries_under(folder):
        is_source = file.suffix.lower() in LANGUAGES
        if WRAPPED.search(file.name):
            _pass_over(file, "unpack it, or save it as text that ends in " + ", ".join(LANGUAGES))
        elif file.is_symlink() and (is_source or isdir(file)):
            _pass_over(file, "it is a link; put a copy in its place")
        elif is_source and file.is_file():
            files.append(file)
            if len(files) > MOST_FILES:
                raise InputError(f"{folder}: more than the limit of {MOST_FILES:,} players")

    designs = set(filter(may_hold_a_design, files))
    helpers = {helper for file in files for helper in helpers_of(file) if helper != file}
    for file in sorted(set(files) - designs - helpers):
        _pass_over(file, "there is no design in it")
    if not designs:
        raise InputError(f"{folder}: there is no player in it ({', '.join(LANGUAGES)})")
    return sorted(designs - helpers or designs)


def _entries_under(top: Path) -> Iterator[Path]:
    """`rglob` would pass in silence over a folder that we may not read."""
    folders = [top]
    while folders:
        for entry in sorted(folders.pop().iterdir()):
            is_folder = not entry.is_symlink() and entry.is_dir()
            name = f"/{entry.relative_to(top).as_posix()}{'/' if is_folder else ''}"
            if _NOT_A_SUBMISSION.search(name):
                continue
            if is_folder:
                folders.append(entry)
            else:
                yield entry


def _pass_over(file: Path, why: str) -> None:
    print(printable(f"warning: {file} is passed over; {why}"), file=sys.stderr)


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
        return replace(player, name=Path(*parts[-depth:]).as_posix())

    return [named(player) for player in players]
