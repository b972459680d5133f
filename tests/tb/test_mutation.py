"""The campaign must not flatter the benches. `blackjack signoff --quick` runs it for real."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from blackjack_tb.design import MODULES, Design, elaborate
from blackjack_tb.mutation import campaign
from blackjack_tb.mutation.campaign import Batch, Fate, batches, try_batch
from blackjack_tb.mutation.equivalence import is_equivalent
from blackjack_tb.mutation.mutants import build_mutants
from blackjack_tb.toolchain.errors import ToolError


@pytest.fixture
def bench_of_one_line(monkeypatch):
    def use(line):
        Path("lazy.py").write_text(f"import cocotb\n@cocotb.test()\nasync def lazy(dut): {line}\n")
        monkeypatch.syspath_prepend(Path.cwd())
        run_tests = campaign.run_tests
        lazy = {"tests": f"{campaign.switch.__name__},lazy"}
        monkeypatch.setattr(campaign, "run_tests", lambda *a, **k: run_tests(*a, **k | lazy))

    return use


def test_the_full_campaign_has_a_thousand_mutants_in_every_module():
    counts = Counter()
    for batch in batches(1, quick=False):
        counts[batch.bench] += batch.count
    assert set(counts) == set(MODULES)
    assert counts.total() >= 1000


def test_mutants_survive_a_bench_that_checks_nothing(bench_of_one_line, root):
    bench_of_one_line("pass")
    trials = try_batch(Batch("transmitter", "uart", 3, seed=1))
    assert Fate.SURVIVED in {trial.fate for trial in trials}
    assert Fate.CAUGHT not in {trial.fate for trial in trials}
    for trial in trials:
        file, line = trial.mutant.line.split(":")
        assert (root / "hdl/blackjack_hdl" / file).read_text().splitlines()[int(line) - 1].strip()


def test_a_bench_that_always_fails_catches_nothing(bench_of_one_line):
    bench_of_one_line("assert False")
    with pytest.raises(ToolError, match="fails with no mutant"):
        try_batch(Batch("transmitter", "uart", 1, seed=1))


def test_no_clock_is_mutated(folder):
    """The proofs take no notice of clocks, and would call such a mutant equivalent."""
    mutants = build_mutants(elaborate("button", Design()), count=200, seed=1, work=folder)
    assert not [each for each in mutants if re.search("-port (clock|CLK)", each.command)]


def test_only_a_mutant_that_changes_nothing_is_equivalent(folder):
    netlist = elaborate("transmitter", Design())
    (mutant,) = build_mutants(netlist, count=1, seed=1, work=folder)
    assert is_equivalent(netlist, replace(mutant, command="mutate -mode none"), folder)
    never_idle = "cd transmitter; connect -set txReady 1'0; cd"
    assert not is_equivalent(netlist, replace(mutant, command=never_idle), folder)
