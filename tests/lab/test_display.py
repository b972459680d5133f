"""In a narrow terminal every number is still there, whole, and on one line."""

import os
import pty
import re
import sys
import termios
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout, suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from rich.cells import cell_len

from blackjack_lab import display
from blackjack_lab.bench.figure import Figure
from blackjack_lab.cli import app, bench_report, signoff, sim_report
from blackjack_lab.play.screen import Screen
from blackjack_lab.play.sight import HOUSE, YOU
from blackjack_lab.signoff.run import MUTATION
from blackjack_tb.coverage.points import KINDS

NUMBER = re.compile(r"[-+]?\d(?:[\d,./]*\d)?%?")
TIME = re.compile(r"in\s+[\d.]+\s+s\.")
LONG_NAME = "watcher:favour=45:after=20:watch=35:quit=25"


def shown(show, columns):
    """What `show` prints on a terminal of this width."""
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, columns))

    def read():
        seen = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(screen, 65536):
                seen += more
        return seen

    with ThreadPoolExecutor() as pool, pytest.MonkeyPatch.context() as patch:
        patch.setenv("COLUMNS", str(columns))
        reading = pool.submit(read)
        with os.fdopen(terminal, "w", encoding="utf-8") as file, redirect_stdout(file):
            show()
        text = reading.result().decode()
    os.close(screen)
    return display.unstyled(text).replace("\r", "")


def command(line):
    return lambda: app(line.split(), standalone_mode=False)


def sim():
    coverage = SimpleNamespace(declared=True, score=lambda kind: (10_234, 10_234), holes=list)
    result = SimpleNamespace(
        name="martingale_player", cases=[0] * 1234, failures=[], coverage=coverage, passed=True,
        simulator="icarus", seed=4_294_967_295,
    )  # fmt: skip
    sim_report.show([result] * len(KINDS), [Path("junit.xml")], to_stderr=False)


def bench():
    row = {"command": "`tournament chart`", "cold, s": Figure(1234.5, 15), "LUTs": Figure(123_456)}
    bench_report.show("players", [row, row], 61, to_stderr=False)


def sign_off():
    verdicts = [SimpleNamespace(passed=True, evidence="Of 12,345 mutants, 12,340 were caught.")]
    result = SimpleNamespace(
        sections={MUTATION: verdicts * 1234}, survivors=[], failures=[], quick=True, seed=4_294_967_295, seconds=1234
    )  # fmt: skip
    signoff._show(result, "Report: quick.html", to_stderr=False)


def play():
    hand = SimpleNamespace(cards=[10, 2, 3, 10], total=25, bet="bets 123456789", result="lose", chips=987_654_321)  # fmt: skip
    screen = Screen()
    screen.table({HOUSE: hand, "Seat 2": hand, YOU: hand})
    screen.note("For each chip bet: hit -0.3444, stand -0.5275. Best: hit.")
    screen.ask("You have 1000000000 chips. Your bet (0 leaves)? ")


RICH = "--rules rich.toml"
SHOWS = {
    "run": command(f"run --engine model --hands 3 {RICH} --seats basic:bet=12345678,{LONG_NAME}"),
    "tournament": command("tournament basic basic:bet=0 basic --games 3000 --jobs 1"),
    "baccarat": command("baccarat --engine model --hands 9 --bet tie:1000"),
    "odds draw": command("odds draw K,5 --simulate 10000"),
    "odds decide": command("odds decide K,5"),
    "odds house": command("odds house 6"),
    "odds chart": command("odds chart"),
    "odds baccarat": command("odds baccarat"),
    "sim": sim,
    "bench": bench,
    "signoff": sign_off,
    "play": play,
}


@pytest.mark.parametrize("name", SHOWS)
def test_every_number_fits(name):
    Path("rich.toml").write_text("starting_chips = 987654321\nmost_chips = 1000000000\n")

    def numbers(text):
        return Counter(NUMBER.findall(TIME.sub("", text).replace(LONG_NAME, "")))

    wide = numbers(shown(SHOWS[name], 200))
    assert wide
    for columns in (40, 20):
        narrow = shown(SHOWS[name], columns)
        assert "…" not in narrow
        assert not wide - numbers(narrow), narrow
        # Only a single long word, such as a name, is left for the terminal to wrap.
        too_long = [line for line in narrow.splitlines() if len(line) > columns]
        assert [line for line in too_long if len(line.split()) > 1] == []


def test_a_table_folds_its_names_and_then_becomes_paragraphs():
    def show():
        rows = [("王小明_a_very_long_name.v", "1,234.5", "67%"), ("bo.v", "8.9", "100%")]
        display.say(display.table(("player", "chips", "first"), rows, ruled=True))

    for columns in range(30, 50):
        lines = shown(show, columns).splitlines()
        assert max(map(cell_len, lines)) <= columns
        assert cell_len(lines[0]) == cell_len(lines[2]) == cell_len(lines[-1])
    assert shown(show, 20).endswith("bo.v\n  chips 8.9\n  first 100%\n")


def test_a_pipe_gets_whole_lines(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "20")
    display.say(line := "many words  " * 20)
    assert capsys.readouterr().out == line + "\n"


@pytest.mark.parametrize("columns", [20, 40, 72])
def test_a_progress_bar_keeps_its_count(monkeypatch, columns):
    def show():
        monkeypatch.setattr(sys, "stderr", sys.stdout)
        with sim_report.progress_bar() as progress:
            progress(12_345, 67_890, "1,000,000,000 hands on the gates")

    monkeypatch.setenv("TERM", "xterm")
    said = shown(show, columns)
    assert "12345/67890" in said
    assert "…" not in said
