"""Drives a module and its model with the same inputs, and compares them on every clock."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum
from random import Random
from typing import Any, Self

from cocotb.clock import Clock
from cocotb.triggers import RisingEdge, Timer

from blackjack_models.modules.model import ANY, Model, Pins
from blackjack_tb.bench import Bench, Mismatch, known_value, now
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.plan import Plan


class _Interrupted(Exception):
    """A random reset has cut a scenario short."""


class Lockstep(Bench):
    """Starts the clock, and resets the module and the model, as a rule for one clock."""

    def __init__(self, dut: Any, plan: Plan, model: Model, *, reset_clocks: int = 1) -> None:
        super().__init__(dut, plan)
        self.model = model
        self._reset_clocks = reset_clocks
        self.monitors: list[Callable[[Pins], object]] = []  # each sees every port on every clock
        self.clocks = 0
        self._inputs = {name: getattr(dut, name) for name in self.job.inputs}
        self._outputs = {name: getattr(dut, name) for name in self.job.outputs}
        self._driven: dict[str, int] = {}
        self._edge = RisingEdge(dut.clock)
        self._reset_now: Callable[[], bool] = lambda: False

    async def __aenter__(self) -> Self:
        Clock(self.dut.clock, CLOCK_NS, "ns").start(start_high=False)
        reset = "globalReset" if "globalReset" in self._inputs else "reset"
        for _ in range(self._reset_clocks):
            self.model.step(self.drive({reset: 1}))
            await self._edge
        return self

    async def clock(self, **inputs: int) -> Pins:
        """One clock with these inputs and the others 0. Returns every port as it was during it."""
        interrupted = self._reset_now()
        pins = self.drive(inputs | {"reset": 1} if interrupted else inputs)
        expected = self.model.step(pins)
        await self._edge
        self.clocks += 1

        if unknown := expected.keys() - self._outputs.keys():
            raise Mismatch(now(), f"the model drives {min(unknown)}, which is not an output")
        for name in self._outputs:
            actual, wanted = self.read(name), expected.get(name, 0)
            if wanted not in (actual, ANY):
                raise Mismatch(now(), f"{name} is {actual}, but the model has {_show(wanted)}")
            setattr(pins, name, actual)

        try:
            for sampler in self.fsms:
                reset = any(getattr(pins, name) for name in sampler.fsm.resets)
                sampler.sample(getattr(pins, sampler.fsm.signal), reset)
            for monitor in self.monitors:
                monitor(pins)
        except AssertionError as error:
            raise Mismatch(now(), str(error)) from error
        if interrupted:
            raise _Interrupted
        return pins

    async def settle(self) -> None:
        """Let outputs change, for stimulus that must `read` and answer them within a clock."""
        await Timer(1, "ns")

    async def repeat(
        self, game: Callable[[], Awaitable[None]], rng: Random, *, clocks: int, reset_every: int
    ) -> None:
        """Play `game` over and over, with a reset after each and now and then in the middle."""
        end = self.clocks + clocks
        self._reset_now = lambda: rng.randrange(reset_every) == 0 or self.clocks >= end
        while self.clocks < end:
            with suppress(_Interrupted):
                await game()
                await self.clock(reset=1)
        self._reset_now = lambda: False

    def noise(self, rng: Random, **chances: float) -> dict[str, int]:
        """A random value for every input. One that is named is 1 with that chance, or else 0."""
        values = {name: rng.getrandbits(bits) for name, bits in self.job.inputs.items()}
        return values | {name: rng.random() < chance for name, chance in chances.items()}

    def drive(self, inputs: dict[str, int]) -> Pins:
        values = dict.fromkeys(self._inputs, 0) | inputs
        for name, value in values.items():
            if self._driven.get(name) != value:
                self._inputs[name].value = int(value)
        self._driven = values
        return Pins(**values)

    def read(self, name: str) -> int:
        return known_value(name, self._outputs[name])


def _show(value: int) -> str:
    return f"{value:d} ({value.name})" if isinstance(value, Enum) else f"{value:d}"
