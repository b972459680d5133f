"""The usual kind of cocotb bench, as a baseline: Python gives each clock and reads the bus."""

from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge

from blackjack_tb.job import CLOCK_NS, current_job

CLOCKS = 20_000
_SAMPLED = (
    *("state", "playerID", "enable", "cgNewHand", "issued", "card", "dealerShow", "pHit"),
    *("pStand", "bet", "action", "balance", "balanceRdy", "handOver", "gameOver"),
)


@cocotb.test()
async def sample_every_clock(dut: Any) -> None:
    signals = {name: getattr(dut, name) for name in _SAMPLED}
    dut.seed.value = current_job().seed
    dut.reset.value = dut.bistEnable.value = dut.listEnable.value = dut.listCard.value = 0
    dut.globalReset.value = 1
    Clock(dut.clock, CLOCK_NS, "ns").start()
    await FallingEdge(dut.clock)
    dut.globalReset.value = 0
    hands = 0
    for _ in range(CLOCKS):
        await FallingEdge(dut.clock)
        seen = {name: int(signal.value) for name, signal in signals.items()}
        dut.reset.value = seen["gameOver"]
        hands += seen["handOver"]
    assert hands, "the table played nothing"
