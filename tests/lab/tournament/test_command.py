import csv
import json
import os
import pty
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from blackjack_lab.cli import outputs


def test_the_ranking_in_every_form(blackjack):
    hostile = "=1+1 <script>[red].v"
    blackjack("new-player", f"class/{hostile}")
    Path("class/<i>\x1b[2Jbroken.v").write_text("module broken(;")
    command = ["tournament", "basic", "class", "chart", "--games", 3000]

    done = blackjack(*command, "--json", "--csv", "out/a.csv", "--report", "out/a.html")
    result = json.loads(done.stdout)
    basic, twin, chart = result["entrants"]
    assert twin == basic | {"name": hostile}
    assert [each["rank"] for each in result["entrants"]] == [2, 2, 1]
    assert sum(each["first_place"] for each in result["entrants"]) == pytest.approx(1)
    assert chart["hands"] == 300_000
    assert chart["mean_chips"] == pytest.approx(50 + 100 * chart["net_per_hand"])
    assert chart["edge"] == chart["net_per_hand"]
    assert chart["net_per_hand_ci95"][0] < chart["net_per_hand"] < chart["net_per_hand_ci95"][1]
    assert [gap["told_apart"] for gap in result["neighbours"]] == [True, False]
    assert [each["name"] for each in result["left_out"]] == ["<i>\x1b[2Jbroken.v"]
    assert r"<i>\x1b[2Jbroken.v is left out" in done.stderr

    with Path("out/a.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["name"] for row in rows] == ["chart", "basic", f"'{hostile}"]
    assert float(rows[0]["mean_chips_ci95_high"]) == chart["mean_chips_ci95"][1]

    page = Path("out/a.html").read_text("utf-8")
    assert "=1+1 &lt;script&gt;[red].v" in page
    assert not re.search("<script|<i>|src=|href=|url\\(|\\bnan\\b", page)
    assert (page.count("<circle"), page.count("<polyline")) == (2, 2)  # the twins share one
    assert page.index("<h2>Ranking") < page.index("1 of the 4") < page.index("broken.v")
    outputs.PAGE.prepare(Path("out/a.html"))
    outputs.RANKING.prepare(Path("out/a.csv"))

    said = blackjack(*command, env={"COLUMNS": "40"}).stdout
    assert f"{chart['mean_chips']:.2f} ± " in said
    assert f"basic and {hostile} can't be told apart" in said
    assert "\x1b" not in said


@pytest.mark.parametrize("shared", [[], pytest.param(["--shared"], marks=pytest.mark.long)])
def test_those_who_never_play_are_listed_and_not_ranked(blackjack, root, shared):
    idle = [root / "tests/lab/cases/verdicts" / name for name in ("silent.v", "sitout.v")]
    command = ["tournament", *idle, "upcard", "--games", 1100, *shared]
    done = blackjack(*command, "--json", "--csv", "a.csv", "--report", "a.html")
    silent, sitout, upcard = entrants = json.loads(done.stdout)["entrants"]
    assert [(each["rank"], each["first_place"], each["played"]) for each in entrants] == [(None, 0, 0), (None, 0, 0), (1, 1, 1)]  # fmt: skip
    assert silent["unranked"].startswith(f"fouled {100 * silent['games']:,} times")
    assert (sitout["unranked"], upcard["unranked"]) == ("never bet", None)

    with Path("a.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["name"], row["rank"], row["unranked"]) for row in csv.DictReader(file)]
    assert rows == [("upcard", "1", ""), ("silent.v", "", silent["unranked"]), ("sitout.v", "", "never bet")]  # fmt: skip
    for text in (Path("a.html").read_text("utf-8"), blackjack(*command).stdout):
        ranking, rest = text.split("Not ranked")
        assert ("upcard" in ranking, "100.0%" in ranking, ".v" in ranking.split("</style>")[-1]) == (True, True, False)  # fmt: skip
        assert silent["unranked"] in rest
        assert "never bet" in rest


def test_a_page_with_nobody_ranked(blackjack):
    blackjack("tournament", *["basic:bet=0"] * 2, "--games", 9, "--jobs", 1, "--report", "a.html")
    page = Path("a.html").read_text("utf-8")
    assert (page.count("Nobody is ranked"), page.count("never bet"), page.count("<svg")) == (
        1,
        1,
        0,
    )


def test_the_files_are_written_though_nobody_reads_the_ranking():
    program = Path(sys.executable).with_name("blackjack")
    command = [program, "tournament", "basic", "--games", "9", "--hands", "1", "--csv", "a.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert "basic,1,9," in Path("a.csv").read_text("utf-8-sig")


@pytest.mark.long
def test_a_shared_game_and_its_replay(blackjack):
    Path("broken.v").write_text("module broken(")
    command = [
        "tournament",
        "basic",
        "broken.v",
        "basic",
        "streak",
        "--shared",
        "--hands",
        20,
        "--json",
    ]

    def chips_after(games):
        result = json.loads(blackjack(*command, "--games", games, "--report", "a.html").stdout)
        return [round(games * each["mean_chips"]) for each in result["entrants"]]

    second = [both - first for both, first in zip(chips_after(2), chips_after(1), strict=True)]
    replay = json.loads(blackjack(*command, "--replay", 2, "--vcd", "game.vcd").stdout)
    assert [place["chips"] for place in replay["standings"]] == second
    assert len(set(second)) > 1
    assert "cgIssue" in Path("game.vcd").read_text()


def test_ctrl_c_reports_the_games_that_were_finished(blackjack):
    command = ["tournament", "basic", "--json", "--games"]
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        [Path(sys.executable).with_name("blackjack"), *command, "100000000"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while not re.search(rb"Playing[^\n\r]* [1-9]%", shown):
            shown += os.read(screen, 10_000)
        process.send_signal(signal.SIGINT)
        result = json.loads(process.stdout.read())
    os.close(screen)
    assert process.returncode == 130
    assert result["interrupted"]
    assert 0 < result["games"] < 100_000_000
    assert result["entrants"] == json.loads(blackjack(*command, result["games"]).stdout)["entrants"]


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("chrat", "did you mean 'chart'"),
        ("basic --games 0", "--games must be"),
        ("basic --jobs 0", "--jobs must be"),
        ("basic --lanes 100", "not 100"),
        ("basic --rng dice", "unknown generator"),
        ("basic --rules console", "--hands"),
        ("--shared", "--shared seats at most 6"),
        ("basic chart --replay 1", "one entrant"),
        ("basic --vcd a.vcd", "--replay"),
        ("basic --csv mine.v", "won't be replaced"),
        ("basic --report index.html", "won't be replaced"),
        ("basic --csv a --report ./a", "both name"),
        ("human", "only in `blackjack play`"),
        ("mine.v", "no entrant could be built: mine.v"),
    ],
)
def test_bad_input(refused, arguments, named):
    Path("mine.v").write_text("module mine(;")
    Path("index.html").write_text("<title>The course</title>")
    assert named in refused("tournament", *arguments.split())
