"""A tournament's outcome as a table's cells, as JSON and as CSV."""

from math import floor
from typing import Any

from blackjack_lab.tournament.outcome import Outcome, Standing
from blackjack_lab.tournament.results import HANDS_TO_A_BET

HEADINGS = ("rank", "entrant", "final chips", "net a hand", "edge", "first", "ruined", "played")
KEY = (
    "± is a 95% interval. Edge is net chips for each chip bet. "
    "First and ruined are shares of the games, and played is the share of hands with a bet."
)
NOBODY = (
    "Nobody is ranked. That takes playing without a foul, "
    f"and betting on at least one hand in {HANDS_TO_A_BET}."
)


def cells(standing: Standing) -> tuple[str, ...]:
    """Under `HEADINGS`."""
    return (
        str(standing.rank),
        standing.name,
        f"{standing.mean_chips:,.2f}",
        f"{standing.net_per_hand:+,.4f}",
        "-" if standing.edge is None else f"{standing.edge:+.2%}",
        f"{standing.first_place:.1%}",
        f"{standing.ruined:.1%}",
        share_played(standing),
    )


def share_played(standing: Standing) -> str:
    """Rounded down, so that 5.0% is always enough for a rank and 100.0% is every hand."""
    return f"{floor(round(1000 * standing.played, 9)) / 1000:.1%}"


def as_json(outcome: Outcome) -> dict[str, Any]:
    contest = outcome.contest
    return {
        "seed": contest.seed,
        "games": outcome.games,
        "interrupted": outcome.interrupted,
        "seconds": outcome.seconds,
        "entrants": [_figures(standing) for standing in outcome.standings],
        "neighbours": [
            {
                "ahead": gap.ahead.name,
                "behind": gap.behind.name,
                "lead": gap.lead.value,
                "lead_ci95": gap.lead.interval,
                "told_apart": gap.clear,
            }
            for gap in outcome.gaps
        ],
        "left_out": [{"name": name, "problem": why} for name, why in contest.left_out.items()],
        "notes": outcome.notes,
    }


def as_rows(outcome: Outcome) -> list[list[object]]:
    """The ranking and then the unranked, with the JSON's keys and two columns to an interval."""
    rows = []
    for standing in outcome.ranking + outcome.unranked:
        row: dict[str, object] = {}
        for key, value in _figures(standing).items():
            if key.endswith("_ci95"):
                row[f"{key}_low"], row[f"{key}_high"] = value or (None, None)
            else:
                row[key] = value
        rows.append(row)
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def _figures(standing: Standing) -> dict[str, Any]:
    return {
        "name": standing.name,
        "rank": standing.rank,
        "hands": standing.hands,
        "net_per_hand": standing.net_per_hand.value,
        "net_per_hand_ci95": standing.net_per_hand.interval,
        "mean_chips": standing.mean_chips.value,
        "mean_chips_ci95": standing.mean_chips.interval,
        "edge": standing.edge,
        "first_place": standing.first_place,
        "ruined": standing.ruined,
        "fouls": standing.fouls,
        "played": standing.played,
        "games": standing.games,
        "unranked": standing.unranked,
    }
