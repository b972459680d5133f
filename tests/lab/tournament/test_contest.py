import tracemalloc
from dataclasses import replace

import pytest

from blackjack_lab.entrants import gather
from blackjack_lab.tournament import report
from blackjack_lab.tournament.contest import HEARING, Contest
from blackjack_lab.tournament.outcome import Outcome
from blackjack_lab.tournament.seeds import game_seeds
from blackjack_lab.tournament.table import FOULS, Table
from blackjack_models.rules import ECE552, ORIGINAL

SHORT = replace(ECE552, hands=5)
MUTE = "module m(input clock, reset, enable, output pHit, pStand); assign {pHit, pStand} = 0; endmodule"


def admitted(*players, rules=SHORT, **settings):
    contest = Contest(rules, **settings)
    contest.admit(gather(players))
    return contest


def outcome(contest, games):
    *_, totals = contest.play(games)
    return Outcome.of(contest, totals, games, seconds=0)


@pytest.mark.parametrize("rng", ["lfsr", pytest.param("lcg", marks=pytest.mark.long)])
def test_a_billion_hands_agree_with_the_exact_value(rng):
    (basic,) = outcome(admitted("basic", rules=ORIGINAL, rng=rng), 10**7).ranking
    assert basic.hands == 10**9
    standard_error = basic.net_per_hand.margin / 1.96
    assert 3.1e-5 < standard_error < 3.4e-5  # a hand's standard deviation is just over a chip
    assert abs(basic.net_per_hand.value - -0.029786240) < 4 * standard_error


def test_jobs_lanes_and_company_change_nothing():
    def figures(*players, **settings):
        return report.as_json(outcome(admitted(*players, **settings), 100_001))["entrants"]

    expected = figures("streak", "basic")
    for jobs, lanes in ((3, 64), (1, 128), (1, 256), (1, 512)):
        assert figures("streak", "basic", jobs=jobs, lanes=lanes) == expected
    assert figures("basic") == [expected[1] | {"rank": 1, "first_place": 1}]
    assert figures("basic", seed=2)[0]["mean_chips"] != expected[1]["mean_chips"]


def test_memory_does_not_grow_with_the_games():
    contest = admitted("basic")

    def peak(games):
        tracemalloc.start()
        for _ in contest.play(games):
            pass
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert 1_000_000 < peak(5_000_000) < 1.3 * peak(200_000)


def test_only_an_entrant_that_never_answers_is_spared_its_games(folder, monkeypatch):
    (folder / "mute.v").write_text(MUTE)
    contest = admitted("mute.v", "basic:bet=0")
    mute, sits_out = contest.tables
    in_full = mute.play(game_seeds(1, range(1, 5001)))

    played, play = {mute: 0, sits_out: 0}, Table.play

    def counted(table, seeds, *stop):
        played[table] += len(seeds)
        return play(table, seeds, *stop)

    monkeypatch.setattr(Table, "play", counted)
    found = outcome(contest, 5000)
    assert played == {mute: HEARING, sits_out: HEARING + 5000}
    assert [each.fouls for each in found.ranking] == [in_full[FOULS].sum(), 0] == [25_000, 0]
    assert [(each.edge, each.first_place) for each in found.ranking] == [(None, 0.5)] * 2
    (note,) = found.notes
    assert note.startswith("mute.v fouled at every bet")
