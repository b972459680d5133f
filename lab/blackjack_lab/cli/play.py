"""`blackjack play`."""

from typing import Annotated

from typer import Context, Option

from blackjack_lab.cli import options, seating
from blackjack_models.errors import InputError


def play(
    context: Context,
    port: Annotated[
        str | None, Option(metavar="DEVICE", help="Play on a board, not in simulation.")
    ] = None,
    cards: options.Cards = None,
    rules: options.Rules = "console",
    seats: seating.Seats = "human",
    hands: options.Hands = None,
    seed: options.Seed = "random",
    rng: options.Rng = "lfsr",
    unconfined: options.Unconfined = False,
) -> None:
    """Play against the hardware, simulated or on a board."""
    from blackjack_lab.play import link
    from blackjack_lab.play.adviser import Adviser
    from blackjack_lab.play.session import Session
    from blackjack_models.card_list import CardList
    from blackjack_models.dialogue import Phrase
    from blackjack_tb.human import HUMAN

    def given(option: str) -> bool:
        source = context.get_parameter_source(option)
        return source is not None and source.name != "DEFAULT"

    if port is not None:
        for name in filter(given, ("cards", "seats", "hands", "seed", "rng")):
            raise InputError(f"--{name} can't go with --port: a board has its own")
        adviser = Adviser(options.parse_rules(rules, None), guessed=not given("rules"))
        with link.on_port(port) as board:
            Session(board, adviser).play()
        return

    design = seating.parse_design(rules, seats, hands, rng, unconfined=unconfined)
    if HUMAN not in design.seats:
        raise InputError("--seats needs a seat for you: add `human`, as in human,basic")
    listed = CardList.read(cards) if cards else None
    with link.simulated(design, options.parse_seed(seed), listed) as simulation:
        session = Session(simulation, Adviser(design.rules))
        session.play()
        if listed and session.sight.ending == Phrase.CARDS:
            listed.check_used_up(simulation.cards_drawn())
