"""The judging of what Verilator reports. Verilator itself runs in the full sign-off."""

from pathlib import Path

import pytest

from blackjack_lab.signoff.second_simulator import bench_verdict
from blackjack_lab.signoff.toggles import Waiver, toggle_verdict
from blackjack_tb import lint
from blackjack_tb.coverage.points import Coverage
from blackjack_tb.coverage.toggles import read_toggles, toggles_of
from blackjack_tb.launch import Case
from blackjack_tb.plan import Plan
from blackjack_tb.regression import BenchResult
from blackjack_tb.toolchain import installer


def counted(*, top_bit_falls):
    counts = {"go:0->1": 9, "go:1->0": 10, "bet[0]:0->1": 2, "bet[0]:1->0": 1, "bet[1]:0->1": 1, "bet[1]:1->0": top_bit_falls}  # fmt: skip
    lines = (f"C '\x01t\x02toggle\x01o\x02{name}\x01h\x02.m' {n}\n" for name, n in counts.items())
    Path("coverage.dat").write_text("".join(lines))
    return {"m": Coverage(dict.fromkeys(toggles_of({"go": 1, "bet": 2})), read_toggles(Path()))}


@pytest.mark.parametrize(
    ("falls", "waived", "passed", "evidence"),
    [
        (1, None, True, "6 of 6"),
        (0, None, False, "m: bet[1] never falls"),
        (0, ("bet", 1), True, "5 of 6"),
        (1, ("bet", 1), False, "the waiver of bet[1] is no longer needed"),
        (0, ("bet", 0), False, "the waiver of bet[0] is no longer needed"),
        (1, ("gone", 0), False, "the waiver of gone is no longer needed"),
    ],
)
def test_waivers_must_fit_the_holes(falls, waived, passed, evidence):
    waivers = [Waiver(["m"], *waived, "a reason")] if waived else []
    verdict = toggle_verdict(counted(top_bit_falls=falls), waivers)
    assert verdict.passed == passed
    assert evidence in verdict.evidence
    assert ("a reason" in verdict.scope) == bool(waived)


def test_a_lint_waiver_knows_which_of_its_names_are_not_needed():
    waiver = lint.Waiver("UNUSEDSIGNAL", "Not used: '{}'", "why", names="a b", files="*_player.v")
    findings = {
        lint.Finding("UNUSEDSIGNAL", "my_player.v", "1", "Not used: 'a'"),
        lint.Finding("UNUSEDSIGNAL", "banker.v", "1", "Not used: 'b'"),
    }
    (unneeded,) = waiver.unneeded(findings)
    assert "'b'" in unneeded


def test_the_export_writes_the_waivers_with_their_reasons(blackjack):
    blackjack("export", "card_counter", "--waivers", "--out", ".")
    text = " ".join(Path("waivers.vlt").read_text().replace("//", "").split())
    assert all(waiver.reason in text for waiver in lint.WAIVERS)


def test_a_failure_names_the_simulator(monkeypatch):
    monkeypatch.setattr(installer, "version", lambda program: "5.052")
    failed = [Case("console", "a_test", failure="hands is 0")]
    verdict = bench_verdict([BenchResult("banker", 7, Plan({}), None, "verilator", failed)])
    assert not verdict.passed
    assert "blackjack sim banker --seed 7 --sim verilator" in verdict.evidence
    assert "SEED=7 SIM=verilator" in verdict.evidence
