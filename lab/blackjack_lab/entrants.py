"""Players as a command line names them: built-in names, files, and folders of files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from blackjack_lab.importer import LANGUAGES, import_player, prepare_tools
from blackjack_lab.importer.hardware import GatePlayer
from blackjack_models.errors import InputError
from blackjack_models.rules import Rules
from blackjack_tb.roster import PlayerKind, Seat, parse_seat

MOST_FILES = 2000
_NOT_SUBMISSIONS = {"__MACOSX", "__pycache__", "build"}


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


def gather(arguments: Sequence[str]) -> list[Entrant]:
    """One entrant for each name or file, and for each player's file in a folder."""
    found = [player for argument in arguments for player in _players(argument)]
    # A file may be in two of the folders. A built-in player that is named twice is meant twice.
    return _named([p for n, p in enumerate(found) if isinstance(p, str) or p not in found[:n]])


def seat_list(text: str, rules: Rules) -> tuple[Seat, ...]:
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
        seat = next((join for join in joins if _is_file(join)), pieces[0].strip())
        seats.append(seat)
        del pieces[: seat.count(",") + 1]
    return seats


def _is_file(name: str) -> bool:
    return len(name) < 256 and Path(name).is_file()


def _players(argument: str) -> Iterator[str | Path]:
    path = Path(argument).expanduser()
    try:
        yield parse_seat(argument).name
    except InputError:
        if argument and path.is_dir():
            yield from _files_in(path)
        elif path.is_file():
            yield path
        elif path.suffix or "/" in argument:
            raise InputError(f"{argument}: no such file or folder") from None
        else:
            raise


def _files_in(folder: Path) -> list[Path]:
    files = []
    for file in folder.rglob("*"):
        parts = file.relative_to(folder).parts
        hidden = any(part.startswith(".") or part in _NOT_SUBMISSIONS for part in parts)
        if file.suffix.lower() in LANGUAGES and file.is_file() and not hidden:
            files.append(file)
            if len(files) > MOST_FILES:
                raise InputError(f"{folder}: more than the limit of {MOST_FILES:,} players")
    if not files:
        raise InputError(f"{folder}: there is no player in it ({', '.join(LANGUAGES)})")
    return sorted(files)


def _named(players: Sequence[str | Path]) -> list[Entrant]:
    """A file goes by its name, with as many of its folders as it takes to tell it from others."""
    files = {player: player.absolute().parts for player in players if isinstance(player, Path)}
    prepare_tools(files)
    endings = Counter(parts[-n:] for parts in set(files.values()) for n in range(1, len(parts) + 1))
    entrants = []
    for player in players:
        if isinstance(player, Path):
            parts = files[player]
            depth = next(n for n in range(1, len(parts) + 1) if endings[parts[-n:]] == 1)
            entrants.append(Entrant(Path(*parts[-depth:]).as_posix(), player))
        else:
            entrants.append(Entrant(player))
    return entrants
