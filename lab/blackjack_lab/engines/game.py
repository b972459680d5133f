"""What an engine is asked to play."""

from collections.abc import Iterable
from dataclasses import dataclass

from blackjack_models.card_list import CardList
from blackjack_models.errors import InputError
from blackjack_models.events import Event
from blackjack_models.record import GameRecord, record_game
from blackjack_models.streams import check_seed
from blackjack_tb.design import Design
from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.trace import TraceReader


@dataclass(frozen=True)
class GameSetup:
    design: Design
    seed: int = 1
    cards: CardList | None = None

    def __post_init__(self) -> None:
        check_seed(self.seed)
        if self.design.rules.hands is None and self.cards is None:
            raise InputError("these rules have no hand limit; give --hands N or --cards FILE")

    def record(self, events: Iterable[Event]) -> GameRecord:
        names = [seat.name for seat in self.design.seats]
        return record_game(events, names, self.design.rules.starting_chips)

    def record_trace(self, reader: TraceReader, lines: Iterable[str]) -> GameRecord:
        """The record of a game on the hardware."""
        try:
            record = self.record(reader.events(lines))
        except AssertionError as error:
            raise ToolError(f"the table is faulty: at {reader.time} ns, {error}") from error
        record.clocks = reader.clocks
        self.check_list(record, reader.cards_listed)
        return record

    def check_list(self, record: GameRecord, drawn: int) -> None:
        """Raise if the game stopped at a card that the shoe didn't hold."""
        if self.cards and record.ended == "cards":
            self.cards.check_used_up(drawn)
