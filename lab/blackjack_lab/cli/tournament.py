"""`blackjack tournament`."""

import json
import os
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from blackjack_lab.cli import options, outputs
from blackjack_models.errors import InputError, whole_number
from blackjack_models.signals import SEED_BITS

MOST_GAMES = 2**SEED_BITS  # a seed each
MOST_JOBS = 1024
INTERRUPTED = 130  # a shell's status for Ctrl-C


def tournament(
    players: Annotated[
        list[str] | None,
        Argument(metavar="PLAYER|FILE|FOLDER", help="The built-in players, if none is given."),
    ] = None,
    games: Annotated[str, Option(metavar="N", help="Games for each entrant.")] = "1000000",
    shared: Annotated[bool, Option("--shared", help="Seat up to six at one table.")] = False,
    rules: options.Rules = "ece552",
    hands: options.Hands = None,
    seed: options.Seed = "1",
    rng: options.Rng = "lfsr",
    jobs: Annotated[str | None, Option(metavar="N", help="Cores to use; all by default.")] = None,
    lanes: Annotated[
        str | None,
        Option(metavar="64|128|256|512", help="Tables to a vector; the most by default."),
    ] = None,
    report: Annotated[Path | None, Option(metavar="FILE.html", help="Write a page.")] = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write the ranking as CSV.")] = None,
    as_json: options.Json = False,
    replay: Annotated[
        str | None, Option(metavar="GAME", help="Play only this game, under Icarus.")
    ] = None,
    vcd: Annotated[Path | None, Option(metavar="FILE", help="Write the replay's waves.")] = None,
    unconfined: options.Unconfined = False,
) -> None:
    """Rank players over many games, played on their gates."""
    from blackjack_lab.cli import run_report, tournament_display
    from blackjack_lab.engines import icarus
    from blackjack_lab.engines.game import GameSetup
    from blackjack_lab.entrants import gather
    from blackjack_lab.tournament import page
    from blackjack_lab.tournament import report as forms
    from blackjack_lab.tournament.contest import Contest
    from blackjack_lab.tournament.seeds import game_seeds
    from blackjack_tb.roster import PLAYERS

    contest = Contest(
        options.parse_rules(rules, hands),
        rng.lower(),
        options.parse_seed(seed),
        shared,
        whole_number("--jobs", jobs, 1, MOST_JOBS) if jobs is not None else os.cpu_count() or 1,
        whole_number("--lanes", lanes, 64, 512) if lanes is not None else None,
    )
    count = whole_number("--games", games, 1, MOST_GAMES)
    options.refuse_human(players or [])
    entrants = gather(players or list(PLAYERS), unconfined=unconfined)
    if vcd and replay is None:
        raise InputError("--vcd needs --replay GAME")
    if replay is not None and (report or csv):
        raise InputError("--replay plays one game, and writes no --report or --csv")
    if replay is not None and len(entrants) > 1 and not shared:
        raise InputError(f"--replay needs one entrant, or --shared; there are {len(entrants)}")
    if report and csv and report.resolve() == csv.resolve():
        raise InputError(f"--report and --csv both name {csv}")
    outputs.PAGE.prepare(report)
    outputs.RANKING.prepare(csv)
    outputs.VCD.prepare(vcd)

    if replay is not None:
        game = whole_number("--replay", replay, 1, MOST_GAMES)
        if shared:  # the seats are those that the tournament kept
            tournament_display.admit(contest, entrants)
            entrants = [entrant for entrant in entrants if entrant.name in contest.names]
        design = contest.design([entrant.seat(contest.rules) for entrant in entrants])
        setup = GameSetup(design, int(game_seeds(contest.seed, range(game, game + 1))[0]))
        run_report.play_and_report(icarus.play, setup, vcd=vcd, json_only=as_json)
        return

    outcome = tournament_display.hold(contest, entrants, count)
    # A reader such as `head` may hang up, or one file fail, and the files are still wanted.
    with ExitStack() as afterwards:
        if report:
            afterwards.callback(lambda: outputs.PAGE.write(report, page.as_html(outcome)))
        if csv:
            afterwards.callback(outputs.RANKING.write, csv, forms.as_rows(outcome))
        if as_json:
            print(json.dumps(forms.as_json(outcome)))
        else:
            tournament_display.show(outcome)
    raise Exit(INTERRUPTED if outcome.interrupted else 0)
