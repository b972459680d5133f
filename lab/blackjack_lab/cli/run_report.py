"""What `blackjack run` shows and writes."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import typer

from blackjack_lab import display
from blackjack_lab.cli import outputs, seat_logs
from blackjack_lab.engines.game import GameSetup
from blackjack_lab.printable import printable
from blackjack_models.record import GameRecord, SeatHand
from blackjack_models.signals import RANK_NAMES
from blackjack_tb.toolchain.whole_file import draft_for

_ENDINGS = {
    "max_chips": "a seat has the most chips",
    "broke": "the chips ran out",
    "hands": "that was the last hand",
    "cards": "the list of cards ran out",
}
_COLOURS = {"lose": "red", "push": "yellow", "win": "green", "blackjack": "bright_green"}
_RESULTS = {result: typer.style(f"{result:9}", colour) for result, colour in _COLOURS.items()}


def play_and_report(
    play: Callable[[GameSetup, Path | None], GameRecord],
    setup: GameSetup,
    *,
    vcd: Path | None,
    log: Path | None = None,
    json_only: bool,
) -> None:
    """Once the game is played its files are written, even if the reader hangs up or one fails."""
    with ExitStack() as afterwards:
        waves = afterwards.enter_context(draft_for(vcd)) if vcd else None
        record = play(setup, waves)
        if vcd and waves:
            afterwards.callback(outputs.VCD.put, {vcd: waves})
        if log:
            afterwards.callback(seat_logs.write, log, record)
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


def show(record: GameRecord, *, seed: int | None) -> None:
    facts = [f"{len(record.hands):,} hand{'' if len(record.hands) == 1 else 's'}"]
    facts += [f"{record.clocks:,} clocks"] if record.clocks else []
    facts += [] if seed is None else [f"seed {seed}"]
    ending = f"Game over: {_ENDINGS[record.ended]} ({', '.join(facts)})."

    rows = [
        (place.rank, seat, printable(place.name), place.chips, place.fouls)
        for seat, place in sorted(enumerate(record.standings, 1), key=lambda pair: pair[1].rank)
    ]
    table = display.table(("rank", "seat", "player", "chips", "fouls"), rows, labels=3, ruled=True)
    display.say([*_hands(record), ending, "", *table])


def _hands(record: GameRecord) -> Iterator[str]:
    for number, hand in enumerate(record.hands, 1):
        yield f"Hand {number}"
        for seat, held in enumerate(hand.seats, 1):
            yield f"  seat {seat}  {_seat(held)}{'  (foul)' if held.foul else ''}"
        yield f"  house   {_cards(hand.house.cards, hand.house.total).rstrip()}"
        yield ""


def _seat(held: SeatHand) -> str:
    if held.result is None:
        return f"{'sits out' if held.balance else 'broke':47} chips {held.balance}"
    result = _RESULTS[held.result]
    return f"{_cards(held.cards, held.total)} bet {held.bet:<5} {result} chips {held.balance}"


def _cards(cards: Sequence[int], total: int) -> str:
    names = " ".join(RANK_NAMES[card] for card in cards)
    return f"{names:19} {total:2} {'bust' if total > 21 else '':4}"
