"""A terminal on the pins of a board's top level."""

from typing import Any, Self

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, Timer

from blackjack_models.dialogue import Phrase
from blackjack_models.evening import NOISE
from blackjack_models.modules.uart import frame
from blackjack_tb.bench import Mismatch, now
from blackjack_tb.design import BENCH_DEBOUNCE, BENCH_DIVISOR
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.plan import Plan
from blackjack_tb.terminal import Terminal


class SerialTerminal(Terminal):
    """Has its own idea of how long a bit lasts. Starts the clock, and resets the board."""

    def __init__(self, dut: Any, plan: Plan, *, bit_clocks: float = BENCH_DIVISOR) -> None:
        super().__init__(dut, plan)
        self.bit_ns = round(bit_clocks * CLOCK_NS)
        self.byte_ns = 12 * self.bit_ns

    async def __aenter__(self) -> Self:
        dut = self.dut
        Clock(dut.clock, CLOCK_NS, "ns", impl="gpi").start(start_high=False)
        dut.rx.value = dut.reset.value = 1
        dut.hitButton.value = dut.standButton.value = 0
        await Timer(2 * CLOCK_NS, "ns")
        dut.reset.value = 0
        cocotb.start_soon(self._receive())
        await self.listen()
        return self

    async def listen(self) -> None:
        if len(self.answers) == 1:
            await self.wait(10)  # for the first key to stop the counter
            self.seed = int(self.dut.seed.value)
        await super().listen()

    async def wait(self, clocks: int) -> None:
        await Timer(clocks * CLOCK_NS, "ns")

    async def type(self, keys: str) -> None:
        for key in keys:
            await self.send([0] * 10 + [1] if key == NOISE else frame(ord(key)))
            if key in "\b\x7f":
                await self.send([1] * 20)  # its echo is three bytes long

    async def send(self, bits: list[int]) -> None:
        for bit in bits:
            self.dut.rx.value = bit
            await Timer(self.bit_ns, "ns")

    async def press(self, button: Phrase, *, hold: int = 2 * BENCH_DEBOUNCE) -> None:
        """With a bounce on the way down and on the way up."""
        contact = self.dut.hitButton if button == Phrase.HIT_BUTTON else self.dut.standButton
        for level, clocks in ((1, 3), (0, 2), (1, hold), (0, 3), (1, 2), (0, BENCH_DEBOUNCE + 4)):
            contact.value = level
            await self.wait(clocks)

    async def _receive(self) -> None:
        tx, a_bit = self.dut.tx, Timer(self.bit_ns, "ns")
        while True:
            await FallingEdge(tx)
            await Timer(self.bit_ns // 2 + 1, "ns")  # never on an edge of the clock
            bits = str(tx.value)
            for _ in range(9):
                await a_bit
                bits = str(tx.value) + bits
            if bits.strip("01") or (bits[0], bits[-1]) != ("1", "0"):
                raise Mismatch(now(), f"tx sent {bits[::-1]}, which is not a frame")
            self.take(int(bits[1:-1], 2))
