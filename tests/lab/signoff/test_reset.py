"""The reset checks fail when a reset is missing. `blackjack signoff` shows them passing."""

import pickle

from blackjack_hdl import shoe
from blackjack_lab.engines.baccarat import BaccaratSetup
from blackjack_lab.signoff import reset
from blackjack_tb.design import Design
from blackjack_tb.roster import PLAYERS


def test_one_register_without_a_reset_is_named():
    verdict = reset.a_missing_reset_is_caught(1)
    assert verdict.passed
    from_x, from_random = verdict.evidence.split("From random values")
    assert "wins1" in from_x and "holds an X" in from_x
    assert "wins1 is" in from_random


def test_a_baccarat_shoe_without_a_reset(monkeypatch):
    setup = BaccaratSetup(coups=3)  # too few to need a refill, so only the reset is missed
    assert reset.baccarat_from_x(setup).passed
    monkeypatch.setattr(shoe, "ResetInserter", lambda refill: lambda module: module)
    for verdict, cause in (
        (reset.baccarat_from_x(setup), "holds an X"),
        (reset.baccarat_from_random(setup, trials=8), "the table gave"),
    ):
        assert not verdict.passed
        assert cause in verdict.evidence


def test_every_player_meets_every_preset_and_each_generator():
    seen = set()
    for check in pickle.loads(pickle.dumps(reset.checks(1, quick=False))):
        if isinstance(design := check.args[min(1, len(check.args) - 1)], Design):
            seen |= {
                (check.func, seat.name, with_)
                for seat in design.seats
                for with_ in (check.args[0], design.rng)
            }
    assert len(seen) == 2 * len(PLAYERS) * (3 + 2)
