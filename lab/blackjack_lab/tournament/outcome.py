"""What a tournament found, ready to be shown in any form."""

from dataclasses import dataclass
from itertools import pairwise

from blackjack_lab.tournament.contest import HEARING, Contest
from blackjack_lab.tournament.statistics import Estimate, Totals


@dataclass(frozen=True)
class Standing:
    name: str
    entry: int  # its place, from 0, in the order given
    rank: int
    hands: int
    mean_chips: Estimate
    net_per_hand: Estimate
    edge: float | None  # net chips for each chip bet, if it ever bet
    first_place: float
    ruined: float
    fouls: int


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
    games: int
    games_asked: int
    seconds: float
    ranking: list[Standing]
    gaps: list[Gap]

    @classmethod
    def of(cls, contest: Contest, totals: Totals, games_asked: int, seconds: float) -> "Outcome":
        standings = (_standing(contest, totals, entry) for entry in range(len(contest.names)))
        ranking = sorted(standings, key=lambda standing: standing.rank)
        gaps = [Gap(a, b, totals.lead(a.entry, b.entry)) for a, b in pairwise(ranking)]
        return cls(contest, totals.games, games_asked, seconds, ranking, gaps)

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
    def verdicts(self) -> list[str]:
        """Which neighbours can't be told apart."""
        lines = []
        for gap in self.gaps:
            pair = f"{gap.ahead.name} and {gap.behind.name} can't be told apart"
            if gap.lead.margin is None:
                return ["One game can't tell any two entrants apart."]
            if gap.lead == Estimate(0, 0):
                lines.append(f"{pair}: they had the same chips after every game.")
            elif not gap.clear:
                lines.append(f"{pair}: the gap is {gap.lead:.3f} chips a game.")
        if self.gaps and not lines:
            return ["Each entrant is ahead of the next, with 95% confidence."]
        return lines

    @property
    def notes(self) -> list[str]:
        contest = self.contest
        notes = [
            f"{name} fouled at every bet of the first {HEARING:,} games. "
            "Its other games are counted the same way, unplayed."
            for name, table in zip(contest.names, contest.tables, strict=False)
            if table in contest.mute
        ]
        if contest.left_out:
            entered = len(contest.left_out) + len(contest.names)
            notes.append(
                f"Left out, as they can't be built: {len(contest.left_out):,} of the {entered:,} "
                "entrants."
            )
        return notes


def _standing(contest: Contest, totals: Totals, entry: int) -> Standing:
    net, staked = totals.net_per_game(entry), totals.staked[entry]
    return Standing(
        name=contest.names[entry],
        entry=entry,
        rank=1 + int((totals.net > totals.net[entry]).sum()),
        hands=int(totals.hands[entry]),
        mean_chips=Estimate(contest.rules.starting_chips + net.value, net.margin),
        net_per_hand=totals.net_per_hand(entry),
        edge=float(totals.net[entry] / staked) if staked else None,
        first_place=float(totals.firsts[entry] / totals.games),
        ruined=float(totals.ruins[entry] / totals.games),
        fouls=int(totals.fouls[entry]),
    )
