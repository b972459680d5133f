"""What `blackjack run` shows and writes."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import typer
from rich import box
from rich.console import Console
from rich.table import Column, Table

from blackjack_lab.engines.game import GameSetup
from blackjack_lab.printable import printable
from blackjack_models.errors import InputError
from blackjack_models.player_log import hand_log
from blackjack_models.record import GameRecord, SeatHand
from blackjack_models.signals import RANK_NAMES

_LOG_START = b"receiving card1"
_ENDINGS = {
    "max_chips": "a seat has the most chips",
    "broke": "the chips ran out",
    "hands": "that was the last hand",
    "cards": "the list of cards ran out",
}
_COLOURS = {"lose": "red", "push": "yellow", "win": "green", "blackjack": "bright_green"}
_RESULTS = {result: typer.style(f"{result:9}", colour) for result, colour in _COLOURS.items()}


def print_game(record: GameRecord, setup: GameSetup, *, json_only: bool) -> None:
    if json_only:
        print(json.dumps({"seed": setup.seed, **as_json(record)}))
    else:
        show(record, seed=None if setup.cards else setup.seed)


def as_json(record: GameRecord) -> dict[str, object]:
    hands = [
        {"seats": [vars(seat) for seat in hand.seats], "house": vars(hand.house)}
        for hand in record.hands
    ]
    standings = [vars(place) for place in record.standings]
    game: dict[str, object] = {"hands": hands, "ended": record.ended, "standings": standings}
    return game if record.clocks is None else game | {"clocks": record.clocks}


def log_files(folder: Path, seats: int) -> list[Path]:
    """A file for each seat. One that is there already must be an earlier log."""
    files = [folder / f"seat{seat}.txt" for seat in range(1, seats + 1)]
    for file in filter(Path.exists, files):
        with file.open("rb") as earlier:
            if not _LOG_START.startswith(earlier.read(len(_LOG_START))):
                raise InputError(f"{file}: it exists and is not a log, so it won't be replaced")
    folder.mkdir(parents=True, exist_ok=True)
    return files


def write_logs(record: GameRecord, files: Sequence[Path]) -> None:
    for index, file in enumerate(files):
        dealt = (cards for hand in record.hands if (cards := hand.seats[index].cards))
        with file.open("w") as log:
            log.writelines(f"{line}\n" for cards in dealt for line in hand_log(cards))


def show(record: GameRecord, *, seed: int | None) -> None:
    # Plain lines, because a Rich table of 100,000 hands would take minutes.
    typer.echo("".join(_hands(record)), nl=False)
    facts = [f"{len(record.hands):,} hand{'' if len(record.hands) == 1 else 's'}"]
    facts += [f"{record.clocks:,} clocks"] if record.clocks else []
    facts += [] if seed is None else [f"seed {seed}"]
    typer.echo(f"Game over: {_ENDINGS[record.ended]} ({', '.join(facts)}).")

    numbers = (Column(heading, justify="right") for heading in ("chips", "fouls"))
    table = Table("rank", "seat", "player", *numbers, box=box.SIMPLE_HEAD)
    for seat, place in sorted(enumerate(record.standings, 1), key=lambda pair: pair[1].rank):
        table.add_row(
            *map(str, (place.rank, seat, printable(place.name), place.chips, place.fouls))
        )
    Console(markup=False, highlight=False, emoji=False).print(table)


def _hands(record: GameRecord) -> Iterator[str]:
    for number, hand in enumerate(record.hands, 1):
        yield f"Hand {number}\n"
        for seat, held in enumerate(hand.seats, 1):
            yield f"  seat {seat}  {_seat(held)}{'  (foul)' if held.foul else ''}\n"
        yield f"  house   {_cards(hand.house.cards, hand.house.total).rstrip()}\n\n"


def _seat(held: SeatHand) -> str:
    if held.result is None:
        return f"{'sits out' if held.balance else 'broke':47} chips {held.balance}"
    result = _RESULTS[held.result]
    return f"{_cards(held.cards, held.total)} bet {held.bet:<5} {result} chips {held.balance}"


def _cards(cards: Sequence[int], total: int) -> str:
    names = " ".join(RANK_NAMES[card] for card in cards)
    return f"{names:19} {total:2} {'bust' if total > 21 else '':4}"
