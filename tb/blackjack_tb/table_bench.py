"""Drives the whole table through its harness, and checks its trace in batches."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from cocotb.triggers import FallingEdge, First, RisingEdge, Timer

from blackjack_models.events import Event, GameOver
from blackjack_models.modules.model import Pins
from blackjack_tb.bench import Bench, Mismatch, now
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.plan import Plan
from blackjack_tb.protocol import FOULS, Answer
from blackjack_tb.scoreboard import Scoreboard
from blackjack_tb.simulation import TRACE_FILE, write_list
from blackjack_tb.trace import TraceReader

BATCH_CLOCKS = 2000


class TableBench(Bench):
    """Start with `power_up`. Each method returns on a falling edge, with all so far checked."""

    def __init__(self, dut: Any, plan: Plan, observer: Callable[[Event], None]) -> None:
        super().__init__(dut, plan)
        (self.controller,) = self.fsms
        self.observer = observer
        self.latest: Event | None = None
        self._read_to = 0

    async def power_up(self, seed: int, cards: tuple[int, ...] | None = None) -> None:
        """One clock of `globalReset`."""
        await Timer(1, "ns")
        if now() % CLOCK_NS > 3:  # too near the rising edge, where an earlier failure left us
            await self._finish_clock()
        await self._flush()
        self._read_to = Path(TRACE_FILE).stat().st_size
        start = now() - now() % CLOCK_NS
        self.reader = TraceReader(self.job.outputs, len(self.seats), start_ns=start)
        self.reader.on_clock = self._on_clock
        self.scoreboard = Scoreboard(self.design, seed, cards)
        self.latest = None
        self.controller.previous = None

        write_list(Path(), cards or ())
        self.dut.listEnable.value = cards is not None
        self.dut.seed.value = seed
        self.dut.reset.value = self.dut.bistEnable.value = 0
        await self._pulse(self.dut.globalReset)
        self.dut.seed.value = seed ^ 0xFFFF_FFFF  # only the reset may read it

    async def reset(self) -> None:
        await self._pulse(self.dut.reset)

    async def run(self, clocks: int, until: str = "gameOver") -> bool:
        """Run for so many clocks, or until the clock after a signal rises. Returns if it rose."""
        signal = getattr(self.dut, until)
        end = now() + clocks * CLOCK_NS
        rose = False
        while not rose and now() < end:
            if not signal.value:
                await First(
                    Timer(min(end - now(), BATCH_CLOCKS * CLOCK_NS), "ns"), RisingEdge(signal)
                )
            rose = bool(signal.value)
            await self._finish_clock()
            if rose:
                await self._finish_clock()
            await self._check()
        return rose

    async def play_out(self, clocks: int) -> GameOver:
        """Run to the end of a game that must take no longer than this."""
        await self.run(clocks)
        end = self.latest
        if not isinstance(end, GameOver):
            raise Mismatch(now(), f"gameOver is 0, but the game should be over in {clocks} clocks")
        return end

    async def self_test(self, *, passes: bool) -> None:
        assert not self.dut.bistDone.value and not self.dut.bistPass.value, "a verdict too soon"
        self.dut.bistEnable.value = 1
        done = await self.run(1000, until="bistDone")
        if not done or bool(self.dut.bistPass.value) != passes:
            verdict = f"bistDone is {done:d} and bistPass is {self.dut.bistPass.value}"
            raise Mismatch(now(), f"{verdict}, but they should be 1 and {passes:d}")
        self.dut.bistEnable.value = 0
        await self._finish_clock()

    async def _pulse(self, signal: Any) -> None:
        signal.value = 1
        await self._finish_clock()
        signal.value = 0
        await self._check()

    async def _finish_clock(self) -> None:
        await FallingEdge(self.dut.clock)

    async def _flush(self) -> None:
        self.dut.flush.value = not self.dut.flush.value
        await Timer(1, "ns")

    async def _check(self) -> None:
        await self._flush()
        with Path(TRACE_FILE).open() as trace:
            trace.seek(self._read_to)
            lines = trace.read().splitlines()
            self._read_to = trace.tell()
        try:
            for event in self.reader.events(lines):
                self.scoreboard.check(event)
                self.observer(event)
                self.latest = event
        except AssertionError as error:
            raise Mismatch(self.reader.time, str(error)) from error

    def _on_clock(self, pins: Pins, answer: Answer | None) -> None:
        testing = pins.reset and not pins.gameReset
        assert not (testing and pins.listNext), "listNext is 1 during the self-test"
        self.scoreboard.clock(pins)
        self.controller.sample(pins.state, pins.gameReset)
        if pins.foul and answer in FOULS:
            self.cover("foul", answer.value)
