"""The self-test's bench. It replays the game model's events, as a sound or a faulty table would."""

from collections.abc import Iterator
from typing import Any

import cocotb

from blackjack_models.constants import SELF_TEST_CARDS, SIGNATURE_BITS
from blackjack_models.events import Card, Settlement
from blackjack_models.modules.model import Pins
from blackjack_models.modules.self_test import SelfTestModel
from blackjack_models.self_test import self_test_game
from blackjack_models.signals import SelfTestState as State
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.stimulus import near_misses
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.design import Design
from blackjack_tb.job import current_job
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan

FAULTS = ("playerID", "card", "seatAction", "balance")
PLAN = Plan(
    builds={"ece552": Build(Design())},
    fsms=[
        Fsm(
            "state",
            {
                State.IDLE: [State.RUNNING],
                State.RUNNING: [State.PASSED, State.FAILED, State.IDLE],
                State.PASSED: [State.IDLE],
                State.FAILED: [State.IDLE],
            },
        )
    ],
    bins={
        "fault caught in": FAULTS,
        "stand-in": ["bets", "hits on 16", "stands on 17"],
        "list": ["used up"],
    },
)


class SelfTestBench(Lockstep):
    def __init__(self, dut: Any, seed: str = "fixed") -> None:
        self.tester = SelfTestModel(current_job().design.signature)
        super().__init__(dut, PLAN, self.tester)
        self.rng = self.random(seed)
        self.monitors.append(self.watch)

    def watch(self, pins: Pins) -> None:
        self.cover("stand-in", "bets", pins.bistStand and not pins.dealerShow)
        self.cover("stand-in", "hits on 16", pins.bistHit and pins.total == 16)
        self.cover(
            "stand-in", "stands on 17", pins.bistStand and pins.dealerShow and pins.total == 17
        )
        self.cover("list", "used up", pins.testing and not pins.bistCard)

    def sound_table(self) -> Iterator[dict[str, int]]:
        for event in self_test_game(self.rules, len(self.seats)):
            match event:
                case Card(player, card):
                    yield {"playerID": player, "issued": 1, "card": card}
                case Settlement(player, _, action, balance):
                    yield {
                        "playerID": player,
                        "balanceRdy": 1,
                        "seatAction": action,
                        "balance": balance,
                    }

    async def run(
        self, *, fault: str | None = None, bit: int | None = None, give_up: float = 0
    ) -> Pins:
        """A whole self-test, with one bit of the signal `fault` wrong once. Returns the verdict."""
        rng = self.rng
        clocks = list(self.sound_table())
        if fault:
            rng.choice([inputs for inputs in clocks if fault in inputs])[fault] ^= 1 << (
                rng.randrange(2) if bit is None else bit
            )
        await self.clock(bistEnable=1)
        for index, inputs in enumerate(clocks):
            question = {
                "dealerShow": rng.choice([0, rng.randint(1, 13)]),
                "total": rng.randrange(32),
            }
            await self.clock(bistEnable=1, listNext=index < len(SELF_TEST_CARDS), **question)
            await self.clock(bistEnable=1, **inputs)
            if rng.random() < give_up:
                return await self.clock()
        await self.clock(bistEnable=1, gameOver=1)
        return await self.clock(bistEnable=1, gameOver=1)


@cocotb.test()
async def a_sound_table_passes(dut: Any) -> None:
    async with SelfTestBench(dut) as bench:
        for leave in ({"reset": 1}, {}):
            verdict = await bench.run()
            assert (verdict.bistDone, verdict.bistPass) == (1, 1)
            assert (await bench.clock(**leave)).restart
            assert not (await bench.clock()).testing


@cocotb.test()
async def one_wrong_bit_fails(dut: Any) -> None:
    async with SelfTestBench(dut) as bench:
        for fault in FAULTS:
            verdict = await bench.run(fault=fault)
            assert (verdict.bistDone, verdict.bistPass) == (1, 0)
            bench.cover("fault caught in", fault)
            await bench.clock(reset=fault == "card")


@cocotb.test()
async def a_wrong_bit_anywhere_in_a_balance_fails(dut: Any) -> None:
    async with SelfTestBench(dut) as bench:
        for bit in range(bench.rules.chip_bits):
            verdict = await bench.run(fault="balance", bit=bit)
            assert (verdict.bistDone, verdict.bistPass) == (1, 0)
            await bench.clock()


@cocotb.test()
async def every_bit_of_the_signature_counts(dut: Any) -> None:
    async with SelfTestBench(dut) as bench:
        for signature in near_misses(bench.design.signature, SIGNATURE_BITS):
            await bench.clock(bistEnable=1)
            await bench.settle()
            dut.bistSignature.value = bench.tester.signature = signature
            await bench.clock(bistEnable=1, gameOver=1)
            assert (await bench.clock()).bistPass == (signature == bench.design.signature)


@cocotb.test()
async def any_inputs_at_all(dut: Any) -> None:
    async with SelfTestBench(dut) as bench:
        for _ in range(1000):
            rare = {"reset": 0.02, "bistEnable": 0.95, "gameOver": 0.1, "listNext": 0.2}
            await bench.clock(**bench.noise(bench.rng, **rare))


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_runs(dut: Any, seed: str) -> None:
    async with SelfTestBench(dut, seed) as bench:

        async def game() -> None:
            for _ in range(2):
                await bench.run(fault=bench.rng.choice([None, *FAULTS]), give_up=0.01)
                await bench.clock(dealerShow=1)

        await bench.repeat(game, bench.rng, clocks=1500, reset_every=400)
