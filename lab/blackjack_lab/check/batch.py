"""Checks many players side by side. Whatever one does, the rest are still checked."""

from collections.abc import Iterator, Sequence
from functools import partial

from blackjack_lab.check import Report, check_player
from blackjack_lab.check.faults import Reference
from blackjack_lab.entrants import Entrant
from blackjack_models.rules import Rules
from blackjack_tb.toolchain.workers import worker_pool


def check_all(
    entrants: Sequence[Entrant], rules: Rules, like: Reference | None
) -> Iterator[Report]:
    check = partial(_check_alone, rules=rules, like=like)
    if len(entrants) == 1:
        yield check(entrants[0])
        return
    with worker_pool(len(entrants)) as pool:
        yield from pool.map(check, entrants)


def _check_alone(entrant: Entrant, rules: Rules, like: Reference | None) -> Report:
    try:
        return check_player(entrant, rules, like)
    except Exception as error:
        problem = f"{entrant.file}: it could not be checked: {type(error).__name__}: {error}"
        return Report(entrant.name, [problem])
