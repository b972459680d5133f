"""The benches are only worth their passes if they fail a faulty design. These plant the faults."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest


@pytest.fixture
def edit(root, folder):
    """Copies a package with one edit. Returns the environment in which Python takes that copy."""

    def run(file, old, new):
        package = Path(*Path(file).parts[:2])
        shutil.copytree(root / package, folder / package)
        source = Path(file).read_text()
        assert source.count(old) == 1
        Path(file).write_text(source.replace(old, new))
        others = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        return {
            "PYTHONPATH": os.pathsep.join([str(folder / package.parent), *filter(None, others)])
        }

    return run


@pytest.fixture
def plant(edit, blackjack):
    """Runs a bench on the source with one edit, and expects it to fail."""

    def run(bench, file, old, new, *options):
        return blackjack("sim", bench, *options, status=1, env=edit(file, old, new))

    return run


def fails_alone(bench, build, test, env):
    """What `blackjack sim` prints when it runs only this test, on only this build."""
    command = [sys.executable, Path(__file__).with_name("one_build.py"), bench, build, test]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | env)
    assert done.returncode == 1, done.stdout + done.stderr
    return done.stdout


def failed_tests():
    cases = ElementTree.parse("build/sim/junit.xml").iter("testcase")
    return {case.get("name"): case[0].text for case in cases if len(case)}


def test_a_bug_is_named_with_all_that_it_takes_to_find_it(plant):
    done = plant(
        "banker", "hdl/blackjack_hdl/banker.py", "gain.eq(stake)", "gain.eq(0)", "--seed", 7
    )
    found = re.search(r"at (\d+) ns, (balance|chips1) is 127, but the model has 128", done.stdout)
    assert found
    assert "blackjack sim banker --seed 7" in done.stdout
    assert f"\n#{found[1]}\n" in Path("waves/banker.vcd").read_text()
    assert re.search(rf"^\*\S+ {found[1]} ", Path("waves/banker.failed.gtkw").read_text(), re.M)


def test_a_late_failure_is_in_the_waves(edit):
    late = "self.hands.eq(self.hands + 1 + (self.hands == 95))"
    env = edit("hdl/blackjack_hdl/banker.py", "self.hands.eq(self.hands + 1)", late)
    said = fails_alone("table", "slides", "a_whole_game", env)
    time = int(re.search(r"at (\d+) ns, numHands is 3, but the model has 4", said)[1])
    times = [int(t) for t in re.findall(r"^#(\d+)$", Path("waves/table.vcd").read_text(), re.M)]
    assert 0 < times[0] < time < times[-1]


def test_a_dead_branch_is_reported_by_line(plant):
    file, live = "hdl/blackjack_hdl/card_counter.py", "        with m.If(self.refill):\n"
    dead = "        with m.If(self.numA > 40):\n            m.d.sync += self.recent.eq(0)\n"
    done = plant("card_counter", file, live, dead + live, "--json")
    line = Path(file).read_text().splitlines().index(dead.splitlines()[0]) + 1
    assert f"{file}:{line}: this branch is never taken" in done.stderr
    assert "never taken" in Path("build/sim/coverage.html").read_text()
    (bench,) = json.loads(done.stdout)["benches"]
    branches = bench["coverage"]["branch"]
    assert (bench["failures"], branches["total"] - branches["hit"]) == (0, 1)
    assert list(failed_tests()) == ["coverage"]


def test_an_undeclared_transition_fails(plant):
    done = plant("banker", "tb/blackjack_tb/benches/banker.py", "[State.OPEN]", "[]")
    assert "state took the undeclared transition PAID -> OPEN" in done.stdout


def test_a_test_that_runs_nowhere_fails(plant):
    file = "tb/blackjack_tb/benches/banker.py"
    done = plant("banker", file, '@only_on("original")', '@only_on("orignal")')
    assert "this test ran on no build" in done.stdout


@pytest.mark.parametrize(
    ("bench", "build", "file", "old", "new", "test", "says"),
    [
        # The faults of the 2005 design, each put back.
        ("house_player", "stands_on_soft_17", "hand.py", "self.hard + 10", "self.hard + 9", "an_ace_is_eleven", "pHit"),
        ("house_player", "stands_on_soft_17", "players/house.py", "wager.eq(0)", "wager.eq(1023)", "it_bets_nothing", "bet is 1023"),
        ("card_generator", "lcg", "shoe.py", "self.slot < left", "self.slot <= left", "a_whole_shoe_holds_each_card_once", "is 1"),
        ("card_generator", "lcg", "card_generator.py", "rank.eq(spare)", "rank.eq(first[:2] + 1)", "no_rank_is_favoured", "card is"),
        ("card_generator", "uninitialised", "streams.py", "                mixed.eq(0),\n", "", "one_reset_needs_no_initial_values", "cgReady"),
        ("card_counter", "one_deck", "card_counter.py", "m.If(self.issued)", "m.If(self.issued & (self.recent[12:16] != 12))", "the_houses_first_card_is_counted", "the model has"),
        ("score_keeper", "console", "score_keeper.py", "seat.hand.bust | house.blackjack", "seat.hand.bust | house.blackjack | self.losses1.any()", "a_house_blackjack_lasts_one_hand", "action is"),
        # A cell of baccarat's third-card rule.
        ("baccarat", "eight_decks", "baccarat.py", "third != 8", "third != 9", "every_cell_of_the_third_card_rule", "the model has"),
        # Faults that only the whole table shows.
        ("table", "six_seats", "table.py", '"action": actions[index]', '"action": actions[0]', "a_whole_game", "the model has"),
        ("table", "uninitialised", "table.py", 'self.banker, reset=gameReset', 'self.banker, reset=self.reset', "one_reset_needs_no_initial_values", "X or a Z"),
        ("table", "slides", "table.py", "self.enable.eq(0), ", "", "the_self_test_gives_its_verdict_and_leaves_a_new_game", "enable is high during the self-test"),
    ],
)  # fmt: skip
def test_a_fault_fails_the_test_that_guards_against_it(
    edit, bench, build, file, old, new, test, says
):
    fails_alone(bench, build, test, edit(f"hdl/blackjack_hdl/{file}", old, new))
    assert says in failed_tests()[test]
