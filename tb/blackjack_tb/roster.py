"""The one list of built-in players, and how a seat is written."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from amaranth.lib import wiring

from blackjack_hdl.players.basic import BasicPlayer
from blackjack_models.errors import InputError, look_up, quote, whole_number
from blackjack_models.rules import CHIP_LIMIT, Rules
from blackjack_models.strategies import Basic, Strategy


@dataclass(frozen=True)
class PlayerKind:
    """A player's hardware and the model that checks it. Both take the rules and the same keys."""

    hardware: Callable[..., wiring.Component]
    model: Callable[..., Strategy]

    @property
    def keys(self) -> dict[str, int]:
        """Each key, and its default."""
        parameters = inspect.signature(self.model).parameters.values()
        return {key.name: key.default for key in parameters if key.kind == key.KEYWORD_ONLY}


PLAYERS = {
    "basic": PlayerKind(BasicPlayer, Basic),
}


@dataclass(frozen=True)
class Seat:
    name: str
    kind: PlayerKind
    keys: tuple[tuple[str, int], ...] = ()

    def hardware(self, rules: Rules) -> wiring.Component:
        return self.kind.hardware(rules, **dict(self.keys))

    def model(self, rules: Rules) -> Strategy:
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
    return Seat(text, kind, tuple(keys.items()))
