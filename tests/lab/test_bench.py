"""The benchmark's own workings. Nothing here is timed."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from blackjack_lab.bench import baselines, commands, inputs, parts
from blackjack_lab.bench.figure import Figure
from blackjack_lab.bench.growth import Cost
from blackjack_lab.bench.stopwatch import measure
from blackjack_lab.cli import app
from blackjack_models.rules_file import load_rules
from blackjack_tb.toolchain.errors import ToolError


@pytest.fixture
def bench(monkeypatch):
    """Runs the command, with `size` giving these figures."""

    def run(figures, *arguments):
        rows = [{"table": "`six`", "LUTs": figure} for figure in figures]
        monkeypatch.setitem(parts.PARTS, "size", parts.Part(lambda seed: rows))
        monkeypatch.setattr(parts, "prepare", lambda chosen: None)
        return CliRunner().invoke(app, ["bench", *arguments, "size", "--seed", "7"])

    return run


def test_it_prints_a_markdown_table_with_the_budgets(bench):
    done = bench([Figure(2235, 2500), Figure(0.8412, at_least=0.8), Figure(22_345.6)])
    assert done.exit_code == 0
    assert [line for line in done.stdout.splitlines() if line.startswith("|")] == [
        "| table | LUTs            |",
        "|-------|-----------------|",
        "| `six` | 2,235 (≤ 2,500) |",
        "|       | 0.84 (≥ 0.8)    |",
        "|       | 22,300          |",
    ]


@pytest.mark.parametrize("miss", [Figure(2501, 2500), Figure(17.9, at_least=18), Figure(1, 0)])
def test_a_miss_is_named_and_fails(bench, miss):
    done = bench([Figure(2500, 2500), miss])
    assert done.exit_code == 1
    assert done.stdout.splitlines()[-1].startswith(f"size: `six`: LUTs is {miss.value:,} (")


def test_json_is_alone_on_standard_output(bench):
    luts = {"value": 2501, "at_most": 2500, "at_least": None, "met": False}
    said = json.loads(bench([Figure(2501, 2500)], "--json").stdout)
    assert (said["seed"], len(said["misses"])) == (7, 1)
    assert said["parts"] == {"size": [{"table": "six", "LUTs": luts}]}


def test_a_part_that_fails_does_not_stop_the_next(bench, monkeypatch):
    def broken(seed):
        raise ToolError("no such luck")

    monkeypatch.setitem(parts.PARTS, "odds", parts.Part(broken))
    done = bench([Figure(2235)], "odds")
    assert done.exit_code == 1
    assert "2,235" in done.stdout and done.stdout.endswith("odds: no such luck\n")


def test_the_help_and_the_manual_name_every_part(root):
    said = " ".join(CliRunner().invoke(app, ["bench", "--help"]).stdout.split())
    assert ", ".join(parts.PARTS) in said
    manual = (root / "docs/performance.md").read_text()
    assert [part for part in parts.PARTS if f"(`{part}`)" not in manual] == []


def test_peak_memory_is_the_commands_and_not_ours():
    def peak(code):
        return measure([sys.executable, "-S", "-c", code], Path()).megabytes

    ours = b"x" * 100_000_000
    assert peak("pass") < 50 < len(ours) / 1e6 < peak("b'x' * 100_000_000") < 150


def test_a_command_that_fails_gives_no_figure():
    with pytest.raises(ToolError, match="failed with status 1:\ntyped"):
        measure([sys.executable, "-S", "-c", "import sys; sys.exit(input())"], Path(), "typed")


def test_each_size_starts_cold_and_is_then_warm(monkeypatch):
    def fake(command, folder, typed):
        cold = not (folder / "build").exists()
        (folder / "build").mkdir(exist_ok=True)
        return commands.Reading(100 * cold + int(command[-1]) ** 2, 50)

    monkeypatch.setattr(commands, "measure", fake)
    _, large = commands.timed("square", commands.Run("", "1"), commands.Run("", "10"))
    assert (large["cold, s"].value, large["warm, s"].value) == (200, 100)
    assert (large["time growth"].met, large["memory growth"].met) == (False, True)


def test_memory_that_grows_faster_than_the_work_is_a_miss():
    assert not Cost(1, 1, 101).growth_from(Cost(1, 1, 10))["memory growth"].met


def test_the_bench_is_held_to_its_share_of_bare_icarus():
    turns = {baselines.BARE: iter([90.0, 100.0]).__next__, baselines.BENCH: lambda: 79.0}
    _, ours = baselines.compare("one", turns)
    assert ours["times bare Icarus"] == Figure(0.79, at_least=0.8)


def test_the_players_differ_from_each_other_and_with_the_seed():
    players = inputs.players(1, 30)
    assert len(set(players.values())) == 30
    assert players == inputs.players(1, 30) != inputs.players(2, 30)


def test_the_rules_file_gives_the_rules():
    Path("deep.toml").write_text(inputs.RULES_FILE)
    assert replace(load_rules("deep.toml"), hands=7) == inputs.rules(7)
