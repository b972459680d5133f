"""The button's bench."""

from typing import Any

import cocotb

from blackjack_models.modules.button import ButtonModel
from blackjack_models.modules.uart import SYNCHRONISER_CLOCKS
from blackjack_tb.bench import SEEDS
from blackjack_tb.design import BENCH_DEBOUNCE, Design
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan

PLAN = Plan(builds={"button": Build(Design())}, bins={"press": ["too short", "long enough"]})


def button_bench(dut: Any) -> Lockstep:
    return Lockstep(dut, PLAN, ButtonModel(BENCH_DEBOUNCE), reset_clocks=SYNCHRONISER_CLOCKS)


@cocotb.test()
async def a_press_counts_once_if_it_is_long_enough(dut: Any) -> None:
    async with button_bench(dut) as bench:
        for clocks in (BENCH_DEBOUNCE - 1, BENCH_DEBOUNCE, 5 * BENCH_DEBOUNCE):
            levels = [0] * BENCH_DEBOUNCE + [1] * clocks + [0] * 4
            presses = sum([(await bench.clock(contact=level)).pressed for level in levels])
            assert presses == (clocks >= BENCH_DEBOUNCE)
            bench.cover("press", "long enough" if presses else "too short")


@cocotb.test()
async def a_press_needs_a_whole_release_before_it(dut: Any) -> None:
    async with button_bench(dut) as bench:
        for clocks in range(BENCH_DEBOUNCE + 2):
            for after_reset in (True, False):
                await bench.clock(reset=after_reset, contact=1)
                for level in [0] * clocks + [1] * (BENCH_DEBOUNCE + 3):
                    await bench.clock(contact=level)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def a_bouncing_contact(dut: Any, seed: str) -> None:
    async with button_bench(dut) as bench:
        rng = bench.random(seed)
        about_enough = range(BENCH_DEBOUNCE - 1, BENCH_DEBOUNCE + 6)

        async def bounces() -> None:
            for level in (0, 1) * 4:
                for _ in range(rng.choice([1, 2, 9, *about_enough])):
                    await bench.clock(contact=level)

        await bench.repeat(bounces, rng, clocks=2500, reset_every=60)
