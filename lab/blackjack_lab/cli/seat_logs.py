"""The folder of `run --log`: a file for each seat of one game, and none from another game."""

from pathlib import Path

from blackjack_lab.cli.outputs import LOG
from blackjack_models.errors import InputError
from blackjack_models.player_log import hand_log
from blackjack_models.record import GameRecord
from blackjack_models.signals import MOST_SEATS

_IN_EVERY_HAND = b"receiving card1"


def prepare(folder: Path, seats: int) -> None:
    files = _files(folder)
    for file in files[:seats]:
        LOG.prepare(file)
    for file in filter(Path.is_file, files[seats:]):
        # It would pass for a log of this game, and isn't ours to delete.
        if not LOG.is_untouched(file) and _IN_EVERY_HAND in file.read_bytes():
            raise InputError(
                f"{file}: it is from an earlier game with more seats, and may have been edited; "
                "move it, or choose another folder"
            )


def write(folder: Path, record: GameRecord) -> None:
    files, seats = _files(folder), len(record.standings)
    LOG.write_all({file: _log(record, seat) for seat, file in enumerate(files[:seats])})
    for file in filter(LOG.is_untouched, files[seats:]):
        file.unlink()


def _files(folder: Path) -> list[Path]:
    return [folder / f"seat{seat}.txt" for seat in range(1, MOST_SEATS + 1)]


def _log(record: GameRecord, seat: int) -> str:
    dealt = (cards for hand in record.hands if (cards := hand.seats[seat].cards))
    return "".join(f"{line}\n" for cards in dealt for line in hand_log(cards))
