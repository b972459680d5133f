"""Spreads the checks over the cores: a player to each, or the parts of one player's check."""

from collections.abc import Iterator, Sequence
from functools import partial

from blackjack_lab.check import Report, check_player, import_or_refuse, reference, report_on
from blackjack_lab.entrants import Entrant
from blackjack_models.rules import Rules
from blackjack_tb.toolchain.workers import worker_pool


def check_all(entrants: Sequence[Entrant], rules: Rules, like: Entrant | None) -> Iterator[Report]:
    with worker_pool(len(entrants)) as pool:
        preparing = pool.submit(reference, like, rules) if like else None
        if len(entrants) > 1:
            model = preparing.result() if preparing else None
            yield from pool.map(partial(check_player, rules=rules, like=model), entrants)
        else:
            imported = import_or_refuse(entrants[0], rules)
            model = preparing.result() if preparing else None
            yield report_on(entrants[0], imported, rules, model, helper=pool)
