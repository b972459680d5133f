"""What a tournament found, ready to be shown in any form."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby, pairwise

from blackjack_lab.tournament.contest import TRIAL, Contest
from blackjack_lab.tournament.results import Results, why_unranked
from blackjack_lab.tournament.statistics import Estimate


@dataclass(frozen=True)
class Standing:
    """Two compare equal if all their figures do."""

    name: str = field(compare=False)
    entry: int = field(compare=False)  # its place, from 0, in the order given
    rank: int | None
    unranked: str | None  # why it has no rank
    games: int
    hands: int
    played: float  # the share of its hands that it bet on
    mean_chips: Estimate
    net_per_hand: Estimate
    edge: float | None  # net chips for each chip bet, if it ever bet
    first_place: float
    ruined: float
    fouls: int


Equals = list[Standing]  # entrants with the same figures, and the same chips after every game


@dataclass(frozen=True)
class Gap:
    """Between neighbours in the ranking."""

    ahead: Standing
    behind: Standing
    lead: Estimate

    @property
    def clear(self) -> bool:
        return self.lead.margin is not None and self.lead.value > self.lead.margin


@dataclass(frozen=True)
class Outcome:
    contest: Contest
    results: Results
    games_asked: int
    seconds: float
    interrupted: bool = False

    @property
    def games(self) -> int:
        return self.results.totals.games

    @cached_property
    def standings(self) -> list[Standing]:
        """Of every entrant, in the order given."""
        return [self._standing(entry) for entry in range(len(self.contest.names))]

    @cached_property
    def places(self) -> list[Equals]:
        """The ranked entrants, best first."""
        ranked = sorted((each for each in self.standings if each.rank), key=lambda s: s.rank or 0)
        places: list[Equals] = []
        for _, tied in groupby(ranked, lambda standing: standing.rank):
            places += self._gather_equals(list(tied))
        return places

    @property
    def ranking(self) -> list[Standing]:
        return [standing for equals in self.places for standing in equals]

    @property
    def unranked(self) -> list[Standing]:
        return [standing for standing in self.standings if standing.unranked]

    @property
    def gaps(self) -> list[Gap]:
        return [self._gap(ahead, behind) for ahead, behind in pairwise(self.ranking)]

    @property
    def summary(self) -> str:
        contest = self.contest
        games = f"{self.games:,} game{'s' * (self.games != 1)}"
        if self.games < self.games_asked:
            games = f"Stopped early: {self.games:,} of {self.games_asked:,} games"
        seating = "at one table" if contest.shared else "each entrant alone on the same seeds"
        hands = f"{contest.rules.hands:,} hand{'s' * (contest.rules.hands != 1)}"
        return f"{games} of up to {hands}, {seating} ({contest.rng}, seed {contest.seed})."

    @property
    def ties(self) -> list[str]:
        """A line for each place that equals share."""
        return [
            f"{_listed([each.name for each in equals])} can't be told apart: "
            "they had the same chips after every game."
            for equals in self.places
            if len(equals) > 1
        ]

    @property
    def verdicts(self) -> list[str]:
        """A line for each run of places that can't be told apart."""
        if len(self.places) < 2:
            return []
        if self.games == 1:
            return ["One game can't tell any two entrants apart."]
        runs = [[self.places[0]]]
        for above, place in pairwise(self.places):
            if self._gap(above[0], place[0]).clear:
                runs.append([])
            runs[-1].append(place)
        lines = [self._verdict(run) for run in runs if len(run) > 1]
        return lines or ["Each rank is ahead of the next, with 95% confidence."]

    @property
    def notes(self) -> list[str]:
        contest, notes = self.contest, []
        if any(standing.games < self.games for standing in self.standings) or (
            self.games < self.games_asked and not self.interrupted
        ):
            notes.append(f"An entrant that fouls in the first {TRIAL:,} games plays no more.")
        if self.results.uncounted:
            counted = self.results.firsts.games
            notes.append(f"The shares of first place are from {counted:,} of the games.")
        if contest.left_out:
            entered = len(contest.left_out) + len(contest.names)
            notes.append(
                f"Left out, as they can't be built: {len(contest.left_out):,} of the {entered:,} "
                "entrants."
            )
        return notes

    def _standing(self, entry: int) -> Standing:
        totals, row = self.results.sums_of(entry)
        net, staked = totals.net_per_game(row), totals.staked[row]
        firsts, unranked = self.results.firsts, why_unranked(totals, row)
        return Standing(
            name=self.contest.names[entry],
            entry=entry,
            rank=None if unranked else 1 + int((totals.net[firsts.rows] > totals.net[row]).sum()),
            unranked=unranked,
            games=totals.games,
            hands=int(totals.hands[row]),
            played=float(totals.played[row] / totals.hands[row]),
            mean_chips=Estimate(self.contest.rules.starting_chips + net.value, net.margin),
            net_per_hand=totals.net_per_hand(row),
            edge=float(totals.net[row] / staked) if staked else None,
            first_place=0.0 if unranked else firsts.share(row),
            ruined=float(totals.ruins[row] / totals.games),
            fouls=int(totals.fouls[row]),
        )

    def _gather_equals(self, tied: Sequence[Standing]) -> list[Equals]:
        """Equal means may be chance, so the games are compared too."""
        places: list[Equals] = []
        for standing in tied:
            for equals in places:
                if standing == equals[0] and not self._gap(equals[0], standing).lead.margin:
                    equals.append(standing)
                    break
            else:
                places.append([standing])
        return places

    def _gap(self, ahead: Standing, behind: Standing) -> Gap:
        rows = (self.results.entries.index(standing.entry) for standing in (ahead, behind))
        return Gap(ahead, behind, self.results.totals.lead(*rows))

    def _verdict(self, run: Sequence[Equals]) -> str:
        names = _listed([short_name(equals) for equals in run])
        if len(run) > 2:
            return f"{names} can't be told apart, each from the next."
        lead = self._gap(run[0][0], run[1][0]).lead
        return f"{names} can't be told apart: the gap is {lead:.3f} chips a game."


def short_name(equals: Equals) -> str:
    others = len(equals) - 1
    return equals[0].name + (f" (and {others:,} equal{'s' * (others > 1)})" if others else "")


def _listed(names: Sequence[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}"
