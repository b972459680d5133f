import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from blackjack_lab.cli import app
from blackjack_lab.signoff import mutation, run
from blackjack_tb.mutation.campaign import Batch, Fate, Trial
from blackjack_tb.mutation.mutants import Mutant
from blackjack_tb.verdict import Verdict


def trials(**counts):
    batch, mutant = Batch("banker", "original", 1, 1), Mutant(1, "banker.py:57", "a < b", "", "")
    return [Trial(batch, mutant, Fate(fate), "") for fate, n in counts.items() for _ in range(n)]


@pytest.mark.parametrize(
    ("counts", "passes"),
    [
        ({"caught": 990, "survived": 10}, True),
        ({"caught": 989, "survived": 10, "equivalent": 500}, False),
        ({"caught": 999}, False),
        ({"equivalent": 1000}, False),
    ],
)
def test_99_in_100_of_a_thousand_mutants_must_be_caught(counts, passes):
    assert mutation.verdict(trials(**counts), quick=False).passed == passes


def test_a_failure_is_in_the_status_the_json_and_the_page(monkeypatch):
    tried = trials(caught=5, equivalent=2, survived=1)
    proofs = [Verdict("cards: a", False, "broke <this>"), Verdict("counter: a", True, "proved")]
    sections = {run.MUTATION: [mutation.verdict(tried, quick=True)], run.PROOFS: proofs}
    monkeypatch.setattr(run, "sign_off", lambda *_, **__: run.Signoff(1, True, 9, sections, tried))

    done = CliRunner().invoke(app, ["signoff", "--quick", "--json"])
    assert done.exit_code == 1
    report = json.loads(done.stdout)
    assert report["mutants"] == {"total": 8, "caught": 5, "equivalent": 2, "survived": 1}
    assert [proof["status"] for proof in report["proofs"]] == ["fail", "pass"]
    assert "banker.py:57" in done.stderr
    page = Path("build/signoff/quick.html").read_text()
    assert "banker.py:57" in page
    assert "broke &lt;this&gt;" in page
