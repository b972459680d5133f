"""Arm Linux has no Yices, so the proofs must hold, and fail, under Z3 too."""

from fractions import Fraction

import pytest

from blackjack_hdl import banker
from blackjack_tb import proofs
from blackjack_tb.proofs.runner import solver
from blackjack_tb.toolchain import programs

pytestmark = pytest.mark.long


@pytest.fixture(autouse=True)
def without_yices(monkeypatch):
    locate = programs.locate
    monkeypatch.setattr(programs, "locate", lambda name: None if "yices" in name else locate(name))
    assert solver() == "z3"


@pytest.mark.parametrize("name", proofs.QUICK)
def test_z3_proves_the_quick_proofs(name):
    verdict = proofs.table_check(name, "ece552", 2)()
    assert verdict.passed, verdict.evidence


def test_z3_finds_a_wrong_payout(monkeypatch):
    times = banker.times
    monkeypatch.setattr(banker, "times", lambda stake, odds: times(stake, Fraction(3, 2)))
    assert "runs from reset and breaks" in proofs.table_check("balances", "ece552", 1)().evidence
