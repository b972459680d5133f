"""Proofs of the table, by induction. docs/proofs.md lists them."""

from collections.abc import Callable
from functools import partial

from blackjack_hdl.streams import GENERATORS
from blackjack_models.rules import PRESETS
from blackjack_models.signals import MOST_SEATS
from blackjack_tb.proofs.balances import Balances
from blackjack_tb.proofs.cards import Cards
from blackjack_tb.proofs.counter import Counter
from blackjack_tb.proofs.generator import Generator
from blackjack_tb.proofs.hole_card import HoleCard
from blackjack_tb.proofs.never_dry import NeverDry
from blackjack_tb.proofs.open_table import TableProof
from blackjack_tb.proofs.progress import Progress
from blackjack_tb.proofs.protocol import Protocol
from blackjack_tb.proofs.results import Results
from blackjack_tb.proofs.runner import run
from blackjack_tb.verdict import Verdict

TABLE_PROOFS: dict[str, type[TableProof]] = {
    "cards": Cards,
    "counter": Counter,
    "results": Results,
    "balances": Balances,
    "protocol": Protocol,
    "progress": Progress,
    "never dry": NeverDry,
    "hole card": HoleCard,
}
# The most seats under each preset; the default table; and the smallest, whose covers go furthest.
TABLES = [*((preset, MOST_SEATS) for preset in PRESETS), ("ece552", 2), ("ece552", 1)]
QUICK = ("results", "balances", "protocol", "hole card")


def checks(*, quick: bool) -> list[Callable[[], Verdict]]:
    """Every proof on each of `TABLES`, or a few on the default table. Each uses one core."""
    if quick:
        return [table_check(name, "ece552", 2) for name in QUICK]
    tables = [
        table_check(name, preset, seats)
        for name, proof in TABLE_PROOFS.items()
        for preset, seats in TABLES
        if PRESETS[preset].hole_card or proof is not HoleCard
    ]
    return [*tables, *map(generator_check, GENERATORS)]


def table_check(name: str, preset: str, seats: int) -> Callable[[], Verdict]:
    title = f"{name}: {preset}, {seats} seat{'s' * (seats > 1)}"
    return partial(run, title, partial(TABLE_PROOFS[name], PRESETS[preset], seats))


def generator_check(rng: str) -> Callable[[], Verdict]:
    return partial(run, f"generator: {rng}", partial(Generator, rng))
