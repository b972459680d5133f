"""`blackjack run`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from blackjack_lab.cli import options, outputs
from blackjack_models.errors import InputError
from blackjack_models.rules import DEFAULT_SEATS


def run(
    engine: options.Engine = "icarus",
    rules: options.Rules = "ece552",
    seats: options.Seats = DEFAULT_SEATS,
    hands: options.Hands = None,
    seed: options.Seed = "1",
    rng: options.Rng = "lfsr",
    cards: options.Cards = None,
    log: Annotated[Path | None, Option(metavar="DIR", help="Write seat1.txt, seat2.txt...")] = None,
    vcd: Annotated[Path | None, Option(metavar="FILE", help="Write the game's waves.")] = None,
    as_json: options.Json = False,
    unconfined: options.Unconfined = False,
) -> None:
    """Play one game."""
    from blackjack_lab.cli import run_report, seat_logs
    from blackjack_lab.engines import icarus, model
    from blackjack_lab.engines.game import GameSetup
    from blackjack_models.card_list import CardList
    from blackjack_models.record import GameRecord

    engine = options.parse_engine(engine)
    design = options.parse_design(rules, seats, hands, rng, unconfined=unconfined)
    setup = GameSetup(design, options.parse_seed(seed), CardList.read(cards) if cards else None)
    if vcd and engine != "icarus":
        raise InputError(f"--vcd needs --engine icarus; the {engine} engine has no waves")
    outputs.VCD.prepare(vcd)
    if log:
        seat_logs.prepare(log, len(design.seats))

    def play(setup: GameSetup, waves: Path | None) -> GameRecord:
        if engine == "gates":
            from blackjack_lab.engines import gates

            return gates.play(setup)
        return icarus.play(setup, waves) if engine == "icarus" else model.play(setup)

    run_report.play_and_report(play, setup, vcd=vcd, log=log, json_only=as_json)
