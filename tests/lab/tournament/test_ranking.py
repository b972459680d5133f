"""Who is ranked, on tables whose scores are made up, so that a foul can be put in any game."""

from dataclasses import replace

import numpy as np
import pytest

from blackjack_lab.cli import tournament_display
from blackjack_lab.tournament import report
from blackjack_lab.tournament.contest import TRIAL, Contest
from blackjack_lab.tournament.seeds import game_seeds
from blackjack_models.rules import ECE552

MILLION = 1_000_000


class Scripted:
    """Its chips follow from the seed: `least`, and up to 10 more."""

    def __init__(self, luck, least=45, foul_in=None, played=100):
        self.luck, self.least, self.played, self.games = luck, least, played, 0
        self.foul_seed = game_seeds(1, range(foul_in, foul_in + 1))[0] if foul_in else -1

    def play(self, seeds, stop=None):
        self.games += len(seeds)
        chips = self.least + (seeds >> np.uint64(self.luck)) % 11
        played = np.full(len(seeds), self.played)
        figures = chips, np.full(len(seeds), 100), played, seeds == self.foul_seed, played
        return np.array(figures, float)[:, None]


class Together:
    def __init__(self, tables):
        self.tables = tables

    def play(self, seeds, stop=None):
        return np.concatenate([table.play(seeds) for table in self.tables], axis=1)


@pytest.fixture
def hold(monkeypatch):
    monkeypatch.setattr(Contest, "admit", lambda *_: None)

    def hold(games, *, shared=False, jobs=1, **tables):
        contest = Contest(ECE552, shared=shared, jobs=jobs)
        contest.names = list(tables)
        contest.tables = [Together(tables.values())] if shared else list(tables.values())
        return tournament_display.hold(contest, [], games)

    return hold


def interrupt(monkeypatch, method, after):
    """Ctrl-C comes once the contest's method has given so many results."""
    whole = getattr(Contest, method)

    def cut_short(*arguments):
        steps = whole(*arguments)
        for _ in range(after):
            yield next(steps)
        steps.close()
        raise KeyboardInterrupt

    monkeypatch.setattr(Contest, method, cut_short)


def figures(outcome):
    return {each["name"]: each for each in report.as_json(outcome)["entrants"]}


@pytest.mark.parametrize("shared", [False, True], ids=["alone", "shared"])
@pytest.mark.parametrize("game", [1, TRIAL + 1, 500_000, MILLION])
def test_one_foul_in_any_game_leaves_the_others_as_if_it_never_entered(hold, game, shared):
    without = hold(MILLION, a=Scripted(3), b=Scripted(9, 44))
    rich = Scripted(5, least=90, foul_in=game)
    outcome = hold(MILLION, shared=shared, jobs=2, rich=rich, a=Scripted(3), b=Scripted(9, 44))

    found = figures(outcome)
    assert (found["rich"]["rank"], found["rich"]["first_place"]) == (None, 0)
    assert found["rich"]["unranked"] == f"fouled once, in game {game}"
    for name, expected in figures(without).items():
        assert found[name] == expected | {"first_place": pytest.approx(expected["first_place"])}
    assert report.as_json(outcome)["neighbours"] == report.as_json(without)["neighbours"]


def test_games_are_played_again_only_up_to_the_last_change_of_who_is_ranked(hold):
    a, early, late = Scripted(3), Scripted(4, foul_in=9), Scripted(5, foul_in=40_000)
    outcome = hold(200_000, a=a, b=Scripted(9), early=early, late=late)
    block = outcome.contest.block
    assert block < 40_000 < 2 * block
    assert (a.games, early.games, late.games) == (TRIAL + 200_000 + block, TRIAL, TRIAL + 200_000)
    assert [each.games for each in outcome.standings] == [200_000, 200_000, TRIAL, 200_000]
    assert outcome.notes == ["An entrant that fouls in the first 1,024 games plays no more."]


def test_one_hand_in_twenty_is_just_enough(hold):
    outcome = hold(10, five=Scripted(3, played=5), four=Scripted(3, 90, played=4))
    five, four = outcome.standings
    assert (five.rank, five.played, five.first_place, five.unranked) == (1, 0.05, 1, None)
    assert (four.rank, four.unranked) == (None, "bet on 40 of 1,000 hands, fewer than one in 20")
    shown = [report.share_played(replace(four, played=n)) for n in (0.04999, 0.05, 0.29, 0.9999)]
    assert shown == ["4.9%", "5.0%", "29.0%", "99.9%"]


def test_when_all_foul_nobody_is_ranked_and_nothing_is_made_up(hold, capsys):
    outcome = hold(MILLION, a=Scripted(3, foul_in=1), b=Scripted(9, foul_in=TRIAL))
    result = report.as_json(outcome)
    assert (result["games"], result["interrupted"], result["neighbours"]) == (TRIAL, False, [])
    assert [(each["rank"], each["hands"]) for each in result["entrants"]] == [(None, 102_400)] * 2
    tournament_display.show(outcome)
    assert "Nobody is ranked" in capsys.readouterr().out


def test_ctrl_c_gives_what_fewer_games_would_and_a_second_says_what_is_missing(hold, monkeypatch):
    def tables():
        return {"a": Scripted(3), "b": Scripted(9), "rich": Scripted(5, 90, foul_in=70_000)}

    expected = hold(3 * 32_768, **tables())
    interrupt(monkeypatch, "play", after=3)
    once = hold(MILLION, **tables())
    assert (once.interrupted, figures(once), once.notes) == (True, figures(expected), [])

    interrupt(monkeypatch, "recount", after=1)
    twice = hold(MILLION, **tables())
    assert twice.notes == ["The shares of first place are from 65,536 of the games."]
    assert sum(each.first_place for each in twice.ranking) == pytest.approx(1)


def test_equals_share_a_place_and_close_neighbours_a_verdict(hold):
    twins = {name: Scripted(3, 60) for name in ("x", "y", "z")}
    outcome = hold(300, a=Scripted(7), **twins, b=Scripted(11), c=Scripted(15), d=Scripted(3, 10))
    assert [len(equals) for equals in outcome.places] == [3, 1, 1, 1, 1]
    assert outcome.ties == ["x, y and z can't be told apart: they had the same chips after every game."]  # fmt: skip
    first, second, third = (each.name for each in outcome.ranking[3:6])
    assert outcome.verdicts == [f"{first}, {second} and {third} can't be told apart, each from the next."]  # fmt: skip
