"""The transmitter's bench."""

from typing import Any

import cocotb

from blackjack_models.modules.uart import TransmitterModel
from blackjack_tb.bench import SEEDS
from blackjack_tb.design import UART_DIVISOR, Design
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan

PLAN = Plan(
    builds={"uart": Build(Design())},
    bins={"byte": ["taken", "kept waiting", "not offered", "cut short by a reset"]},
)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def any_inputs_at_all(dut: Any, seed: str) -> None:
    async with Lockstep(dut, PLAN, TransmitterModel(UART_DIVISOR)) as bench:
        rng = bench.random(seed)
        for resets in [0] * 1500 + [0.03] * 1000:
            pins = await bench.clock(**bench.noise(rng, reset=resets, txValid=0.5))
            bench.cover("byte", "taken" if pins.txReady else "kept waiting", pins.txValid)
            bench.cover("byte", "not offered", pins.txReady and not pins.txValid)
            bench.cover("byte", "cut short by a reset", pins.reset and not pins.txReady)
