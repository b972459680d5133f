"""`blackjack baccarat`."""

import json
from collections import Counter
from importlib import import_module
from typing import Annotated

from typer import Option

from blackjack_lab.cli import options
from blackjack_lab.cli.odds import Decks
from blackjack_models.baccarat.signals import DEFAULT_DECKS, MOST_BET, Winner
from blackjack_models.errors import InputError, look_up, quote, whole_number
from blackjack_models.rules import HAND_LIMIT, MOST_DECKS

DEFAULT_COUPS = 100
MOST_TALLIED = 1_000_000_000


def baccarat(
    engine: options.Engine = "icarus",
    decks: Decks = str(DEFAULT_DECKS),
    hands: Annotated[
        str | None, Option(metavar="N", help=f"Coups: {DEFAULT_COUPS}, or all that --cards makes.")
    ] = None,
    bet: Annotated[
        list[str] | None,
        Option(metavar="SIDE:CHIPS", help="On player, banker or tie, in every coup. Repeatable."),
    ] = None,
    seed: options.Seed = "1",
    rng: options.Rng = "lfsr",
    cards: options.Cards = None,
    tally: Annotated[
        bool, Option("--tally", help="On the gates, only count the winners: up to a billion coups.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Play Punto Banco."""
    from blackjack_lab import display
    from blackjack_lab.cli import baccarat_report as report
    from blackjack_lab.engines.baccarat import BaccaratSetup
    from blackjack_models.card_list import CardList

    engine = options.parse_engine(engine)
    if tally and (engine != "gates" or cards):
        raise InputError(
            "--tally deals at random on the gates: give --engine gates, and no --cards"
        )
    coups = HAND_LIMIT if cards else DEFAULT_COUPS
    if hands is not None:
        coups = whole_number("--hands", hands, 1, MOST_TALLIED)
    if coups > HAND_LIMIT and not tally:
        raise InputError(
            f"over {HAND_LIMIT:,} coups are too many to list; use --engine gates --tally"
        )
    setup = BaccaratSetup(
        coups=min(coups, HAND_LIMIT),
        decks=whole_number("--decks", decks, 1, MOST_DECKS),
        rng=rng.lower(),
        seed=options.parse_seed(seed),
        bets=_parse_bets(bet or []),
        cards=CardList.read(cards) if cards else None,
    )

    module = import_module(f"blackjack_lab.engines.baccarat.{engine}")
    if tally:
        won: Counter[Winner] = module.tally(
            coups, decks=setup.decks, rng=setup.rng, seed=setup.seed
        )
        answer = report.tally(setup, won)
    else:
        answer = report.game(setup, module.play(setup), listing=not as_json)
    if as_json:
        print(json.dumps(answer.data))
    else:
        display.say(answer.lines)


def _parse_bets(texts: list[str]) -> dict[Winner, int]:
    bets = {}
    for text in (text for group in texts for text in group.split(",")):
        name, colon, chips = text.partition(":")
        side = look_up("bet", name.strip().lower(), {side.label: side for side in Winner})
        if not colon:
            raise InputError(f"the bet {quote(text)} has no chips; write it like {side.label}:20")
        if side in bets:
            raise InputError(f"there are two bets on {side.label}")
        bets[side] = whole_number(f"the bet on {side.label}", chips, 1, MOST_BET)
    return bets
