"""Checks many players side by side."""

from collections.abc import Iterator, Sequence
from functools import partial

from blackjack_lab.check import Report, check_player
from blackjack_lab.check.scoreboard import Reference
from blackjack_lab.entrants import Entrant
from blackjack_models.rules import Rules
from blackjack_tb.toolchain.workers import worker_pool


def check_all(
    entrants: Sequence[Entrant], rules: Rules, like: Reference | None
) -> Iterator[Report]:
    check = partial(check_player, rules=rules, like=like)
    if len(entrants) == 1:
        yield check(entrants[0])
        return
    with worker_pool(len(entrants)) as pool:
        yield from pool.map(check, entrants)
