import errno
import tracemalloc
from dataclasses import replace

import pytest

from blackjack_lab.entrants import Entrant, gather
from blackjack_lab.tournament import report
from blackjack_lab.tournament.contest import Contest
from blackjack_lab.tournament.outcome import Outcome
from blackjack_models.rules import ECE552, ORIGINAL
from blackjack_tb.toolchain.errors import ToolError

SHORT = replace(ECE552, hands=5)


def admitted(*players, rules=SHORT, **settings):
    contest = Contest(rules, **settings)
    contest.admit(gather(players))
    return contest


def outcome(contest, games):
    *_, results = contest.play(games)
    return Outcome(contest, results, games, seconds=0)


@pytest.mark.long
@pytest.mark.parametrize("rng", ["lfsr", "lcg"])
def test_a_billion_hands_agree_with_the_exact_value(rng):
    (basic,) = outcome(admitted("basic", rules=ORIGINAL, rng=rng), 10**7).ranking
    assert basic.hands == 10**9
    standard_error = basic.net_per_hand.margin / 1.96
    assert 3.1e-5 < standard_error < 3.4e-5  # a hand's standard deviation is just over a chip
    assert abs(basic.net_per_hand.value - -0.029786240) < 4 * standard_error


@pytest.mark.long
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


@pytest.mark.parametrize(
    "fault", [OSError(errno.ENOSPC, "full"), ToolError("GHDL is too old"), MemoryError()]
)
def test_a_fault_of_the_machine_leaves_nobody_out(monkeypatch, fault):
    def seat(entrant, rules):
        raise fault

    monkeypatch.setattr(Entrant, "seat", seat)
    with pytest.raises(type(fault)):
        admitted("basic")
