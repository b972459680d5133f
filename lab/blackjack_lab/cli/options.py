"""The options that several verbs share, and what they mean."""

import secrets
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack_models.errors import whole_number
from blackjack_models.rules import HAND_LIMIT
from blackjack_models.signals import SEED_BITS

if TYPE_CHECKING:
    from blackjack_tb.design import Design

Rules = Annotated[
    str, Option(metavar="PRESET|FILE.toml", help="ece552, original, console, or a rules file.")
]
Seats = Annotated[str, Option(metavar="A,B,...", help="One to six players, each name[:key=N].")]
Hands = Annotated[str | None, Option(metavar="N", help="Hands in a game, in place of the rules'.")]
Rng = Annotated[str, Option(metavar="lfsr|lcg", help="The random number generator.")]
Seed = Annotated[str, Option(metavar="N|random", help="0 to 4294967295.")]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]


def parse_seed(text: str) -> int:
    if text.lower() == "random":
        return secrets.randbits(SEED_BITS)
    return whole_number("--seed", text, 0, 2**SEED_BITS - 1)


def parse_design(rules: str, seats: str, hands: str | None, rng: str) -> "Design":
    from blackjack_models.rules_file import load_rules
    from blackjack_tb.design import Design
    from blackjack_tb.roster import parse_seats

    chosen = load_rules(rules)
    if hands is not None:
        chosen = replace(chosen, hands=whole_number("--hands", hands, 1, HAND_LIMIT))
    return Design(chosen, parse_seats(seats), rng.lower())
