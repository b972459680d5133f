"""`--seats` for the verbs that can seat a person."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from blackjack_lab.cli import options
from blackjack_models.errors import InputError

if TYPE_CHECKING:
    from blackjack_tb.design import Design

Seats = Annotated[str, Option(metavar="A,B,...", help="One to six players; `human` is a person.")]


def parse_design(rules: str, seats: str, hands: str | None, rng: str) -> "Design":
    from blackjack_tb.human import HUMAN

    names = seats.split(",")
    people = [index for index, name in enumerate(names) if name.strip().lower() == HUMAN.name]
    if len(people) > 1:
        raise InputError(f"a board has one terminal, so --seats can't have {len(people)} humans")
    stand_ins = ["basic" if index in people else name for index, name in enumerate(names)]
    design = options.parse_design(rules, ",".join(stand_ins), hands, rng)
    seated = (HUMAN if index in people else seat for index, seat in enumerate(design.seats))
    return replace(design, seats=tuple(seated))
