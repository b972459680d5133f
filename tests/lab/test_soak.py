import shlex
from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields
from fractions import Fraction
from random import Random

import pytest
from typer.testing import CliRunner

from blackjack_hdl import banker
from blackjack_lab.cli import app
from blackjack_lab.soak import tables
from blackjack_lab.soak.designs import random_design
from blackjack_models.errors import InputError
from blackjack_models.rules import Rules
from blackjack_tb import regression
from blackjack_tb.launch import Case
from blackjack_tb.plan import plan_of
from blackjack_tb.roster import PLAYERS


def soak(*arguments):
    return CliRunner().invoke(app, ["soak", *arguments], catch_exceptions=False)


def test_random_tables_vary_every_rule_and_seat():
    designs = [random_design(Random(seed)) for seed in range(100)]
    for field in fields(Rules):
        assert len({getattr(design.rules, field.name) for design in designs}) > 1, field.name
    assert {len(design.seats) for design in designs} == set(range(1, 7))
    assert {design.rng for design in designs} == {"lfsr", "lcg"}
    assert {seat.kind for design in designs for seat in design.seats} == set(PLAYERS.values())


def test_a_wrong_payout_is_found_and_its_command_repeats_it(monkeypatch):
    monkeypatch.setattr(tables, "worker_pool", ThreadPoolExecutor)  # so that the fault is seen
    times = banker.times
    monkeypatch.setattr(banker, "times", lambda stake, odds: times(stake, Fraction(3, 2)))
    found = soak("--seeds", "0", "--hands", "500", "--seats", "basic")
    assert found.exit_code == 1
    what, repeat, _ = found.stdout.splitlines()
    assert "balance is" in what

    again = soak(*shlex.split(repeat.partition("blackjack soak")[2]))
    assert (again.exit_code, again.stdout) == (1, found.stdout)


def test_the_benches_stop_at_the_first_seed_that_fails(monkeypatch):
    def run_benches(benches, seed, progress):
        cases = [Case("small", "pays", failure="wrong" if seed == 7 else None)]
        return [
            regression.BenchResult(bench, seed, plan_of(bench), cases=cases) for bench in benches
        ]

    monkeypatch.setattr(regression, "run_benches", run_benches)
    assert (
        "Seeds: 2. Tests: 2."
        in soak("banker", "--hands", "0", "--seed", "5", "--seeds", "2").stdout
    )
    failed = soak("banker", "--hands", "0", "--seed", "5")
    assert failed.exit_code == 1
    assert "blackjack sim banker --seed 7" in failed.stdout
    assert "Seed 8" not in failed.output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--seeds 0 --hands 0", "nothing to run"),
        ("bankr", "did you mean 'banker'"),
        ("--hands 1e6", "whole number"),
    ],
)
def test_bad_input(arguments, cause):
    with pytest.raises(InputError, match=cause):
        soak(*arguments.split())
