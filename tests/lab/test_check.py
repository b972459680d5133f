import csv
import json
import re
import shlex
from pathlib import Path

import pytest

from blackjack_lab.check import check_player, reference, try_player
from blackjack_lab.cli import outputs
from blackjack_lab.entrants import Entrant
from blackjack_lab.importer import import_player
from blackjack_models.errors import InputError
from blackjack_models.rules import ECE552

CLEARS = "    pHit <= 0;\n    pStand <= 0;\n"
ANSWERS = "      if (betting || !hit) pStand <= 1; // a bet is answered with pStand too\n      else pHit <= 1;"
HIT, WAGER = "wire hit = total < 17;", "wire [9:0] wager = 1;"
MORE_PORTS = ("input reset,", "input reset, input [9:0] balance, input [1:0] action,")


def remembering(when, value):
    """Edits that make it bet one more than a value that it kept."""
    kept = f"reg [8:0] kept; always @(posedge clock) if (reset) kept <= 0; else if ({when}) kept <= {value};"
    return (*MORE_PORTS, WAGER, f"{kept} wire [9:0] wager = kept + 1;")


def check(file, like=None):
    model = like and reference(like if isinstance(like, Entrant) else Entrant(like), ECE552)
    return try_player(Entrant(file.name, file), import_player(file, ECE552), ECE552, model)


@pytest.mark.parametrize(
    ("edits", "says"),
    [
        ((CLEARS, "if (reset) {pHit, pStand} <= 0;", ANSWERS, "pStand <= betting || !hit; pHit <= !betting && hit;"), r"pStand was still high from the bet \(rule 1\) in hand \d+, holding"),
        ((CLEARS, "pStand <= 0; if (!enable) pHit <= 0;", ANSWERS, "pStand <= betting || !hit; pHit <= !betting && hit;"), "pHit was still high from the last question"),
        (("betting || !hit", "!hit"), r"a foul \(rule 6\) at the bet of hand 1, with 50 chips: pHit was high"),
        (("else pHit <= 1;", "else if (total != 13) pHit <= 1;"), r"a foul.*13\) against \w+: it gave no answer within 255 clocks"),
        (("else pHit <= 1;", "else begin pHit <= 1; pStand <= isSoft; end"), r"a foul.*\(soft \d+\).*both high"),
        (("wire [9:0] wager = 1;", "reg [1:0] n = 0; always @(posedge clock) n <= n + cgNewHand; wire [9:0] wager = n + 1;"), r"survives reset \(look at .*\bn\b.*\).*bets \d if a game came before"),
        (("    pHit <= 0;\n", "    if (pHit) pHit <= 0;\n"), r"pHit is X \(unknown\) at the bet of hand 1"),
        (("bet <= wager", "bet <= pStand ? wager : 0"), "it bet 0 on every hand.*a clock late"),
        # It takes the next seat's result for the start of a hand, which the last seat never sees.
        ((HIT, f"{HIT} reg paid, lost; always @(posedge clock) begin paid <= !reset && !cgNewHand && (paid || enable && balanceRdy); lost <= !reset && (lost || paid && balanceRdy); end", "if (question)", "if (question && !lost)"), "a foul.*at the bet of hand 2"),
        (remembering("balance > kept", "balance"), "depends on what balance showed.*with enable high"),
        (remembering("balanceRdy", "action"), "depends on what action showed.*enable and balanceRdy high"),
    ],
)  # fmt: skip
def test_a_students_mistake_is_explained(starter, edits, says):
    report = check(starter("p.v", *edits))
    assert re.search(says, report.problems[0]), report.problems


def test_a_foul_has_waves_of_its_moment(starter):
    (problem, *_) = check(starter("it's mine.v", "betting || !hit", "!hit")).problems
    waves = Path(shlex.split(problem.partition("See it: ")[2])[2]).read_text()
    code = {name: code for code, name in re.findall(r"\$var wire \d+ (\S+) (\w+)", waves)}
    assert "own_hard" in code
    assert f"\n1{code['question']}\n" in waves
    assert f"\n1{code['pHit']}\n" in waves


@pytest.mark.parametrize(
    "edits",
    [
        # It tells the bet by the up-card, so pStand may stay high from the bet to a stand.
        ("output reg pHit", "output pHit", "output reg pStand", "output pStand", CLEARS, "", ANSWERS, "", "endmodule", "assign pHit = dealerShow && hit; assign pStand = !pHit; endmodule"),
        # It takes up to the last clock allowed.
        ("else if (question)", "else if (question && t >= (total == 12 ? 253 : 2))", HIT, f"{HIT} reg [7:0] t; always @(posedge clock) t <= question ? t + 1 : 0;"),
    ],
)  # fmt: skip
@pytest.mark.long
def test_other_lawful_styles_pass(starter, edits):
    assert check(starter("p.v", *edits), like="basic").problems == []


@pytest.mark.long
def test_balance_and_action_may_be_read_when_they_are_its_own(starter):
    edits = remembering("enable && balanceRdy", "action + balance / 16")
    assert check(starter("p.v", *edits)).problems == []


def test_the_chart_that_it_played(starter):
    edit = "wire hit = total < 12 || (total == 12 && upCard == 11) || (total == 13 && random[0]);"
    file = starter("p.v", HIT, edit, "input reset,", "input reset, input [7:0] random,")
    report = check_player(Entrant("p.v", file), ECE552, None)
    assert report.passed
    assert (report.chart["hard 11"], report.chart["soft 12"]) == ("H" * 10, "SSSSSSSSSH")
    assert "?" in report.chart["hard 13"]
    assert report.answer_clocks == (2, 2)
    assert 10 < report.luts < 100


@pytest.mark.long
def test_like_finds_one_wrong_cell_or_bet(starter):
    one_cell = starter(
        "cell.v", HIT, "wire hit = total < 17 || (total == 19 && isSoft && upCard == 4);"
    )
    assert re.search(
        r"not like basic: .*soft 19\) against 4, it hits, and basic stands",
        check(one_cell, "basic").problems[0],
    )
    teacher = Entrant(
        "key.py", starter("key.py", "wager.eq(1)", "wager.eq(1 + (self.balance > 60))")
    )
    assert "it bets 1, and key.py bets 2" in check(starter("p.v"), teacher).problems[0]


@pytest.mark.long
def test_a_faulty_reference_is_not_compared_with(starter):
    key = Entrant("key.py", starter("key.py", "wager.eq(1)", "wager.eq(0)"))
    with pytest.raises(InputError, match=r"--like key.py fails the check itself.*\n.*bet 0"):
        reference(key, ECE552)


@pytest.mark.long
def test_like_a_counting_player():
    """The built-in hardware, as a user's file, against its own model."""
    Path("p.py").write_text(
        "from blackjack_hdl.players.counter import *\nclass P(CounterPlayer): pass"
    )
    assert check(Path("p.py"), "counter").passed
    assert not check(Path("p.py"), "improver").passed


def test_marking_a_folder(blackjack, refused, starter):
    starter("class/ann/player.vhd")
    starter("class/bob/player.vhd", "total < 17", "total < 16")
    starter("class/=cmd, Zoë.v")
    starter("class/crash.py", "class MyPlayer", "raise SystemExit\nclass MyPlayer")
    starter("class/.hidden/old.v")
    Path("class/empty.v").touch()
    Path("class/notes.txt").touch()

    done = blackjack("check", "class", "--like", "basic", "--csv", "marks.csv", "--json", status=1)
    verdicts = {p["name"]: p["passed"] for p in json.loads(done.stdout)["players"]}
    assert verdicts == {
        "=cmd, Zoë.v": True,
        "ann/player.vhd": True,
        "bob/player.vhd": False,
        "crash.py": False,
        "empty.v": False,
    }
    rows = list(csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["passed"]) for row in rows[:2]] == [
        ("'=cmd, Zoë.v", "yes"),
        ("ann/player.vhd", "yes"),
    ]
    assert "it stands, and basic hits" in rows[2]["problems"]

    sheet = Path("marks.csv")
    outputs.MARKS.prepare(sheet)
    sheet.write_bytes(sheet.read_bytes().replace(b"problems", b"problems,mark", 1))
    assert "won't be replaced" in refused("check", "class", "--csv", sheet)


@pytest.mark.empty_folder
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check missing.v", "missing.v: no such file"),
        ("check .", "there is no player in it"),
        ("check basic", "basic is built in"),
        ("new-player mine --lang c", "unknown language 'c'"),
        ("new-player mine.v --lang vhdl", "ends in .vhd"),
        ("run --seats watcher:quit=90", "quit (90) must be at most watch (35)"),
    ],
)
def test_bad_input_gets_one_line(refused, arguments, cause):
    assert cause in refused(*arguments.split())


def test_new_player_keeps_what_is_there(blackjack, refused):
    blackjack("new-player", "mine")
    Path("mine.py").write_text("my work")
    assert "exists already" in refused("new-player", "mine")
    assert Path("mine.py").read_text() == "my work"


def test_new_player_takes_every_ending_that_check_does(blackjack):
    blackjack("new-player", "mine.vhdl")
    assert "entity player" in Path("mine.vhdl").read_text()


def test_a_fault_of_ours_is_no_verdict_and_stops_nobody_else(blackjack, starter):
    # The importer takes this ending for one of its own, and loses the entity.
    starter("class/odd.vhd", " player", " player_bjkw")
    Path("class/empty.v").touch()
    said = blackjack("check", "class", "--csv", "marks.csv", status=2).stdout
    assert "FAIL empty.v" in said and "NO VERDICT odd.vhd" in said
    rows = csv.DictReader(Path("marks.csv").read_text("utf-8-sig").splitlines())
    assert [row["passed"] for row in rows] == ["no", ""]
