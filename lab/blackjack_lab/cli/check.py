"""`blackjack check`."""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from blackjack_lab.cli import options, outputs
from blackjack_models.errors import InputError


def check(
    players: Annotated[list[str], Argument(metavar="FILE|FOLDER...", show_default=False)],
    like: Annotated[
        str | None,
        Option(
            metavar="PLAYER", help="A built-in name or a file that each must play exactly like."
        ),
    ] = None,
    rules: options.Rules = "ece552",
    hands: options.Hands = None,
    csv: Annotated[Path | None, Option(metavar="FILE", help="Write a row for each player.")] = None,
    unconfined: options.Unconfined = False,
    as_json: options.Json = False,
) -> None:
    """Check players against the seat protocol."""
    from blackjack_lab.check.batch import check_all
    from blackjack_lab.cli import check_report
    from blackjack_lab.entrants import gather

    chosen = options.parse_rules(rules, hands)
    outputs.MARKS.prepare(csv)
    # "./" keeps a folder called chart from being taken for the built-in player.
    entrants = gather(
        [f"./{name}" if Path(name).is_dir() and "/" not in name else name for name in players],
        unconfined=unconfined,
    )
    if built_in := next((entrant.name for entrant in entrants if entrant.file is None), None):
        raise InputError(f"{built_in} is built in and has a bench; `check` takes files and folders")
    model, *others = gather([like], unconfined=unconfined) if like else [None]
    if others:
        raise InputError(f"{like}: --like takes one player, not a folder of them")

    reports = []
    for report in check_all(entrants, chosen, model):
        reports.append(report)
        check_report.show(report, like, in_full=len(entrants) == 1, to_stderr=as_json)
    if as_json:
        print(json.dumps({"players": [check_report.as_json(report) for report in reports]}))
    elif len(reports) > 1:
        print(f"\n{sum(report.passed for report in reports)} of {len(reports)} players passed.")
    if csv:
        outputs.MARKS.write(csv, check_report.rows(reports))
    if not all(report.judged for report in reports):
        raise typer.Exit(2)
    raise typer.Exit(0 if all(report.passed for report in reports) else 1)
