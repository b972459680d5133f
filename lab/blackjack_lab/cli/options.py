"""The options that several verbs share, and what they mean."""

import secrets
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack_models.errors import InputError, unknown, whole_number
from blackjack_models.rules import HAND_LIMIT
from blackjack_models.rules import Rules as RuleSet
from blackjack_models.signals import SEED_BITS

if TYPE_CHECKING:
    from blackjack_tb.design import Design

Rules = Annotated[
    str, Option(metavar="PRESET|FILE.toml", help="ece552, original, console, or a rules file.")
]
Seats = Annotated[
    str, Option(metavar="A,B,...", help="One to six players: name[:key=N], or a file.")
]
Hands = Annotated[str | None, Option(metavar="N", help="Hands in a game, in place of the rules'.")]
Rng = Annotated[str, Option(metavar="lfsr|lcg", help="The random number generator.")]
Seed = Annotated[str, Option(metavar="N|random", help="0 to 4294967295.")]
Cards = Annotated[Path | None, Option(metavar="FILE", help="Deal these cards in order.")]
ENGINES = ("icarus", "model", "gates")
Engine = Annotated[
    str, Option(metavar="|".join(ENGINES), help="The Verilog, the Python model, or the gates.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
Unconfined = Annotated[
    bool,
    Option("--unconfined", help="Take a folder of files even where they can't be confined."),
]


def parse_seed(text: str) -> int:
    if text.lower() == "random":
        return secrets.randbits(SEED_BITS)
    return whole_number("--seed", text, 0, 2**SEED_BITS - 1)


def parse_engine(text: str) -> str:
    if text.lower() not in ENGINES:
        raise unknown("engine", text, ENGINES)
    return text.lower()


def parse_rules(rules: str, hands: str | None) -> RuleSet:
    from blackjack_models.rules_file import load_rules

    chosen = load_rules(rules)
    if hands is None:
        return chosen
    return replace(chosen, hands=whole_number("--hands", hands, 1, HAND_LIMIT))


def parse_design(
    rules: str, seats: str, hands: str | None, rng: str, *, unconfined: bool = False
) -> "Design":
    from blackjack_lab.entrants import seat_list
    from blackjack_tb.design import Design

    refuse_human(seats.split(","))
    chosen = parse_rules(rules, hands)
    return Design(chosen, seat_list(seats, chosen, unconfined=unconfined), rng.lower())


def is_human(player: str) -> bool:
    return player.strip().lower() == "human"


def refuse_human(players: Iterable[str]) -> None:
    if any(map(is_human, players)):
        raise InputError("`human` sits only in `blackjack play`, or on a board: `blackjack synth`")
