"""`--seats` for the verbs that can seat a person."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack_lab.cli import options
from blackjack_models.errors import InputError, quote

if TYPE_CHECKING:
    from blackjack_tb.design import Design

Seats = Annotated[str, Option(metavar="A,B,...", help="One to six players; `human` is a person.")]


def parse_design(
    rules: str, seats: str, hands: str | None, rng: str, *, unconfined: bool = False
) -> "Design":
    from blackjack_lab.entrants import seat_list
    from blackjack_tb.design import Design
    from blackjack_tb.human import HUMAN

    chosen, names = options.parse_rules(rules, hands), seats.split(",")
    if (people := sum(map(options.is_human, names))) > 1:
        raise InputError(f"a board has one terminal, so --seats can't have {people} humans")
    if not all(map(str.strip, names)):
        raise InputError(f"--seats has an empty name: {quote(seats)}")
    # A folder fills several seats and a file's name may hold commas, so a name isn't a seat.
    seated = (
        seat
        for human, neighbours in groupby(names, options.is_human)
        for seat in (
            [HUMAN] if human else seat_list(",".join(neighbours), chosen, unconfined=unconfined)
        )
    )
    return Design(chosen, tuple(seated), rng.lower())
