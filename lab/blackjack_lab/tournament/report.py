"""A tournament's outcome as a table's cells, as JSON and as CSV."""

from typing import Any

from blackjack_lab.tournament.outcome import Outcome, Standing

HEADINGS = ("rank", "entrant", "final chips", "net a hand", "edge", "first", "ruined", "fouls")
KEY = (
    "± is a 95% interval. Edge is net chips for each chip bet. "
    "First and ruined are shares of the games."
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
        f"{standing.fouls:,}",
    )


def as_json(outcome: Outcome) -> dict[str, Any]:
    contest = outcome.contest
    return {
        "seed": contest.seed,
        "games": outcome.games,
        "interrupted": outcome.games < outcome.games_asked,
        "seconds": outcome.seconds,
        "entrants": [_figures(each) for each in sorted(outcome.ranking, key=lambda s: s.entry)],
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
    """A row for each entrant, best first, with the JSON's keys and two columns to an interval."""
    rows = []
    for standing in outcome.ranking:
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
    }
