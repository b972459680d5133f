from fractions import Fraction

import pytest
from amaranth import Module, Signal
from amaranth.sim import Simulator

from blackjack_hdl.banker import times


@pytest.mark.parametrize("ratio", ["2", "3/2", "6/5", "19/20", "1/3", "100/99", "100"])
def test_a_payout_is_exact_for_every_stake(ratio):
    stake = Signal(10)
    payout = times(stake, Fraction(ratio))

    async def every_stake(context):
        for value in range(1024):
            context.set(stake, value)
            assert context.get(payout) == int(value * Fraction(ratio))

    simulator = Simulator(Module())
    simulator.add_testbench(every_stake)
    simulator.run()
