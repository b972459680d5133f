"""The HTML report: the numbers behind its three charts, in units of the space that each has."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from math import floor, log10

import numpy as np
from numpy.typing import NDArray

from blackjack_lab.tournament import report
from blackjack_lab.tournament.outcome import Equals, Outcome, Standing, short_name
from blackjack_lab.tournament.seeds import game_seeds
from blackjack_lab.tournament.table import Seeds
from blackjack_tb.templating import render

SAMPLE = 8192  # games that are played again, hand by hand, for the charts
_BARS = 50
_BANDS = (5, 25, 75, 95)  # percentiles


@dataclass(frozen=True)
class Axis:
    low: float
    high: float

    @classmethod
    def around(cls, low: float, high: float, *, fewest: float = 10) -> "Axis":
        """With a margin, and `fewest` chips wide or more."""
        room = max((high - low) / 20, (fewest - (high - low)) / 2)
        return cls(low - room, high + room)

    def at(self, value: float) -> float:
        """How far along, in per cent."""
        return round(100 * float(value - self.low) / (self.high - self.low), 2)

    @property
    def ticks(self) -> dict[str, float]:
        """A few round numbers, and where they are."""
        rough = (self.high - self.low) / 6
        unit = 10 ** floor(log10(rough))
        step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= rough)
        multiples = range(floor(self.low / step - 1e-9) + 1, floor(self.high / step) + 1)
        return {f"{n * step:,.10g}": self.at(n * step) for n in multiples}


@dataclass(frozen=True)
class Portrait:
    """One place's sample. Its charts have their own scales, since bets differ so widely."""

    equals: Equals
    final: Axis
    bars: list[tuple[float, float, float, str]]  # left, width, height and tooltip
    hands: Axis
    held: Axis
    bands: list[str]  # polygons, the outer first
    mean: str
    worst: tuple[int, int]  # a game's number and its final chips
    best: tuple[int, int]

    @classmethod
    def of(cls, equals: Equals, hands: list[int], chips: NDArray[np.int64]) -> "Portrait":
        finals = chips[-1]
        least, most = int(finals.min()), int(finals.max())
        width = (most - least) // _BARS + 1
        counts = np.bincount((finals - least) // width)
        final = Axis.around(least - 0.5, least + width * len(counts) - 0.5)
        bars = [
            (
                final.at(low - 0.5),
                final.at(final.low + width),
                round(100 * count / counts.max(), 2),
                f"{low:,}{f' to {low + width - 1:,}' * (width > 1)}: {count / len(finals):.2%}",
            )
            for low, count in zip(range(least, most + 1, width), counts, strict=True)
            if count
        ]

        lines = [*np.percentile(chips, _BANDS, axis=1), chips.mean(axis=1)]
        across, held = Axis(0, hands[-1]), Axis.around(np.min(lines), np.max(lines))
        lowest, low, high, highest, mean = (
            [f"{across.at(x)},{100 - held.at(y):.2f}" for x, y in zip(hands, line, strict=True)]
            for line in lines
        )
        bands = [" ".join(lowest + highest[::-1]), " ".join(low + high[::-1])]
        worst, best = (int(finals.argmin()) + 1, least), (int(finals.argmax()) + 1, most)
        return cls(equals, final, bars, across, held, bands, " ".join(mean), worst, best)


def as_html(outcome: Outcome) -> str:
    contest = outcome.contest
    seeds = game_seeds(contest.seed, range(1, min(outcome.games, contest.block, SAMPLE) + 1))
    start = contest.rules.starting_chips
    means = [equals[0].mean_chips for equals in outcome.places]
    ends = [start, *(end for mean in means for end in mean.interval or [mean.value])]
    return render(
        "tournament.html",
        outcome=outcome,
        report=report,
        short_name=short_name,
        unranked=_unranked_lines(outcome),
        start=start,
        axis=Axis.around(min(ends), max(ends), fewest=0.1),
        sample=len(seeds),
        portraits=list(_portraits(outcome, seeds)),
    )


def _portraits(outcome: Outcome, seeds: Seeds) -> Iterator[Portrait]:
    contest = outcome.contest
    shared = contest.tables[0].follow(seeds) if contest.shared and outcome.places else None
    for equals in outcome.places:
        entry = equals[0].entry
        paths = shared or contest.tables[entry].follow(seeds)
        yield Portrait.of(equals, paths.hands, paths.chips[entry if shared else 0])


def _unranked_lines(outcome: Outcome) -> dict[tuple[str, str | None], list[Standing]]:
    """The unranked, by their share of hands played and their reason."""
    lines = defaultdict(list)
    for standing in outcome.unranked:
        lines[report.share_played(standing), standing.unranked].append(standing)
    return lines
