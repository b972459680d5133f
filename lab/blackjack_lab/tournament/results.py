"""What the games so far add up to, and which entrants that leaves in the ranking."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from blackjack_lab.tournament.statistics import FirstPlaces, Totals

HANDS_TO_A_BET = 20  # a ranked entrant bets on at least one hand in this many


@dataclass(frozen=True)
class Results:
    """An *entry* is an entrant's place, from 0, in the order given."""

    entries: Sequence[int]  # whose sums each row of `totals` holds
    totals: Totals
    firsts: FirstPlaces
    retired: Mapping[int, Totals]  # the entries that played only the trial, with a row each

    def sums_of(self, entry: int) -> tuple[Totals, int]:
        """The totals that hold this entry, and its row in them."""
        if entry in self.retired:
            return self.retired[entry], 0
        return self.totals, self.entries.index(entry)

    @property
    def uncounted(self) -> int:
        """How many games, from the first on, are missing from the shares of first place."""
        return self.totals.games - self.firsts.games if len(self.firsts.rows) > 1 else 0


def ranked_rows(totals: Totals) -> list[int]:
    return [row for row in range(len(totals.net)) if why_unranked(totals, row) is None]


def why_unranked(totals: Totals, row: int) -> str | None:
    fouls, played, hands = (int(sums[row]) for sums in (totals.fouls, totals.played, totals.hands))
    if fouls:
        game = int(totals.first_foul[row])
        if fouls == 1:
            return f"fouled once, in game {game}"
        games = f"{totals.games:,} game{'s' * (totals.games != 1)}"
        return f"fouled {fouls:,} times in {games}, first in game {game}"
    if not played:
        return "never bet"
    if played * HANDS_TO_A_BET < hands:
        return f"bet on {played:,} of {hands:,} hands, fewer than one in {HANDS_TO_A_BET}"
    return None
