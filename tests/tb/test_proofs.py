"""A proof fails if it is false or vacuous. `blackjack signoff` shows the real ones passing."""

from fractions import Fraction
from pathlib import Path

from amaranth.hdl import Assert, Assume

from blackjack_hdl import banker
from blackjack_tb import proofs
from blackjack_tb.proofs.generator import Generator


def test_a_wrong_payout_gives_its_line_and_a_game_that_shows_it(monkeypatch):
    times = banker.times
    monkeypatch.setattr(banker, "times", lambda stake, odds: times(stake, Fraction(3, 2)))
    verdict = proofs.table_check("balances", "ece552", 1)()
    trace = Path("build/signoff/proofs/balances-ece552-1-seat.vcd")
    assert not verdict.passed
    assert f"False: {trace} runs from reset and breaks" in verdict.evidence
    assert "balances.py:" in verdict.evidence and "account.after" in verdict.evidence
    assert " chips1 " in trace.read_text()


def test_an_assumption_that_rules_out_the_case_is_called_vacuous():
    class NeverDraws(Generator):
        def assumptions(self, m):
            m.d.comb += Assume(~self.streams.step & ~self.twin.step)

    verdict = proofs.run("never draws", lambda: NeverDraws("lfsr"))
    assert not verdict.passed
    assert "vacuous: nothing reached" in verdict.evidence
    assert "Cover(self.wereAlike" in verdict.evidence


def test_a_hint_cannot_help_a_claim():
    class ClaimsItsHint(Generator):
        def claims(self, m):
            m.d.comb += Assert(self.streams.seed == 0)

    verdict = proofs.run("claims its hint", lambda: ClaimsItsHint("lfsr"))
    assert not verdict.passed
    assert verdict.evidence.endswith("Assert(self.streams.seed == 0)")
