"""The budgets that the boards and the tournaments depend on. Nothing here is timed."""

import pytest

from blackjack_lab.bench import area
from blackjack_lab.bench.size import clocks_per_hand
from blackjack_models.rules import ECE552
from blackjack_tb.design import Design


@pytest.mark.parametrize(("seats", "most"), [(1, 22), (6, 66)])
def test_clocks_a_hand(seats, most):
    assert clocks_per_hand(seats, "lfsr", hands=400, seed=1) <= most


def test_gates_at_one_seat():
    assert 500 < area.gates(Design.basic(ECE552, 1)).logic <= 1700


def test_six_seats_on_an_ice40():
    assert 500 < area.luts(Design.basic(ECE552, 6)).logic <= 2500


@pytest.mark.long
def test_the_speed_of_six_seats_on_an_ice40():
    assert area.fmax_mhz(Design.basic(ECE552, 6)) >= 18
