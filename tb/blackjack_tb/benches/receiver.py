"""The receiver's bench."""

from typing import Any

import cocotb

from blackjack_models.modules.uart import SYNCHRONISER_CLOCKS, ReceiverModel, frame
from blackjack_tb.bench import SEEDS
from blackjack_tb.design import UART_DIVISOR, Design
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan

PLAN = Plan(
    builds={"uart": Build(Design())},
    bins={"spike": ["harmless", "an error"], "frame": ["received", "an error"]},
)


def levels_of(byte: int) -> list[int]:
    return [bit for bit in frame(byte) for _ in range(UART_DIVISOR)]


async def received(bench: Lockstep, levels: list[int]) -> list[int | None]:
    """Each byte, or None for each error."""
    clocks = [await bench.clock(rx=level) for level in levels]
    return [p.rxData if p.rxValid else None for p in clocks if p.rxValid or p.rxError]


def receiver_bench(dut: Any) -> Lockstep:
    return Lockstep(dut, PLAN, ReceiverModel(UART_DIVISOR), reset_clocks=SYNCHRONISER_CLOCKS)


@cocotb.test()
async def a_spike_never_changes_a_byte(dut: Any) -> None:
    async with receiver_bench(dut) as bench:
        await received(bench, [1] * 4)
        for phase in range(1, UART_DIVISOR):  # in the start bit, which may then pass for a spike
            await received(bench, [*levels_of(0xFF)[:phase], 1, *levels_of(0xFF)[phase + 1 :]])
            late_stop = levels_of(0)[:-UART_DIVISOR] + [0] * phase + [1] * UART_DIVISOR
            await received(bench, late_stop)
        for bit in (2, 9):
            for phase in range(UART_DIVISOR - 1):
                levels = levels_of(byte := 0x55 << phase % 2)
                levels[bit * UART_DIVISOR + phase] ^= 1
                (outcome,) = await received(bench, levels + [1] * 4)
                assert outcome in (byte, None)
                bench.cover("spike", "harmless" if outcome else "an error")


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def a_noisy_line(dut: Any, seed: str) -> None:
    async with receiver_bench(dut) as bench:
        rng = bench.random(seed)

        async def a_burst() -> None:
            for _ in range(3):
                spikes = rng.choice([0, 0, 0.02, 0.3])
                levels = [1] * rng.randrange(5) + levels_of(rng.getrandbits(8))
                for byte in await received(bench, [n ^ (rng.random() < spikes) for n in levels]):
                    bench.cover("frame", "an error" if byte is None else "received")

        await bench.repeat(a_burst, rng, clocks=2000, reset_every=400)
        await bench.repeat(a_burst, rng, clocks=500, reset_every=20)
