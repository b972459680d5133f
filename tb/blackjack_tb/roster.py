"""The one list of built-in players, and how a seat is written."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from amaranth.lib import wiring

from blackjack_hdl.players.basic import BasicPlayer
from blackjack_hdl.players.chart import ChartPlayer
from blackjack_hdl.players.counter import CounterPlayer
from blackjack_hdl.players.improver import ImproverPlayer
from blackjack_hdl.players.martingale import MartingalePlayer
from blackjack_hdl.players.shark import SharkPlayer
from blackjack_hdl.players.spread import SpreadPlayer
from blackjack_hdl.players.streak import StreakPlayer
from blackjack_hdl.players.upcard import UpcardPlayer
from blackjack_hdl.players.watcher import WatcherPlayer
from blackjack_models.errors import InputError, look_up, quote, whole_number
from blackjack_models.rules import CHIP_LIMIT, ECE552, Rules
from blackjack_models.strategies import Basic, Strategy, class_players, shark


@dataclass(frozen=True)
class PlayerKind:
    """A player's hardware and the model that checks it. Both take the rules and the same keys."""

    hardware: Callable[..., wiring.Component]
    model: Callable[..., Strategy] | None = None  # a user's player has none

    @property
    def keys(self) -> dict[str, int]:
        """Each key, and its default. The model's signature declares them."""
        parameters = inspect.signature(self.model).parameters.values() if self.model else ()
        return {key.name: key.default for key in parameters if key.kind == key.KEYWORD_ONLY}


def _shark_player(rules: Rules, *, caution: int) -> SharkPlayer:
    book = shark.playbook(rules)
    return SharkPlayer(rules, chart=book.chart, tags=book.tags, caution=caution)


PLAYERS = {
    "basic": PlayerKind(BasicPlayer, Basic),
    "martingale": PlayerKind(MartingalePlayer, class_players.Martingale),
    "chart": PlayerKind(ChartPlayer, class_players.Chart),
    "spread": PlayerKind(SpreadPlayer, class_players.Spread),
    "upcard": PlayerKind(UpcardPlayer, class_players.Upcard),
    "counter": PlayerKind(CounterPlayer, class_players.Counter),
    "watcher": PlayerKind(WatcherPlayer, class_players.Watcher),
    "streak": PlayerKind(StreakPlayer, class_players.Streak),
    "improver": PlayerKind(ImproverPlayer, class_players.Improver),
    "shark": PlayerKind(_shark_player, shark.Shark),
}


@dataclass(frozen=True)
class Seat:
    name: str
    kind: PlayerKind
    keys: tuple[tuple[str, int], ...] = ()

    def hardware(self, rules: Rules) -> wiring.Component:
        return self.kind.hardware(rules, **self.kind.keys | dict(self.keys))

    def model(self, rules: Rules) -> Strategy:
        if self.kind.model is None:
            raise InputError(f"{self.name} is hardware and has no model; use another --engine")
        return self.kind.model(rules, **dict(self.keys))


def parse_seats(text: str) -> tuple[Seat, ...]:
    """Seats from `name,name:key=value:key=value`."""
    return tuple(parse_seat(seat.strip()) for seat in text.split(",")) if text.strip() else ()


def parse_seat(text: str) -> Seat:
    name, *settings = text.split(":")
    kind = look_up("player", name.strip().lower(), PLAYERS)
    keys: dict[str, int] = {}
    for setting in settings:
        key, _, value = (part.strip() for part in setting.lower().partition("="))
        look_up(f"{name.strip()} key", key, kind.keys)
        if key in keys:
            raise InputError(f"{key} is given twice in {quote(text)}")
        keys[key] = whole_number(f"{key} in {quote(text)}", value, 0, CHIP_LIMIT)
    seat = Seat(text, kind, tuple(keys.items()))
    try:
        seat.model(ECE552)  # it refuses keys that make no sense together
    except InputError as error:
        raise InputError(f"{text}: {error}") from error
    return seat
