"""The line reader's bench."""

from itertools import product
from typing import Any

import cocotb

from blackjack_models.dialogue import BET_KEYS, ERASE_KEYS, NEW_LINE, Reply
from blackjack_models.dialogue import ReaderState as State
from blackjack_models.modules.line_reader import LineReaderModel
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.stimulus import near_misses
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.design import Design
from blackjack_tb.job import current_job
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan
from blackjack_tb.terminal import BETS, MISTAKES, PLAYS

FSM = Fsm(
    "state",
    {
        State.CLOSED: [State.LISTEN],
        State.LISTEN: [State.FETCH, State.DONE, State.CLOSED],
        State.FETCH: [State.PARSE, State.DONE, State.CLOSED],
        State.PARSE: [State.FETCH, State.CLOSED],
        State.DONE: [State.CLOSED],
    },
)
PLAN = Plan(
    builds={"ece552": Build(Design())}, fsms=[FSM], bins={"reply": [reply.name for reply in Reply]}
)
LINES = (*BETS, *PLAYS, *MISTAKES, *(str(2**n) for n in range(16)), "1023", "-0123456789")
KEYS = (NEW_LINE, NEW_LINE, ERASE_KEYS, BET_KEYS, "hit s", "~" * 20)
CHANCES = {
    "reset": (0, 0, 0, 0.1),
    "asking": (1, 1, 0.95, 0.6),
    "rxValid": (0.2, 0.5, 0.9),
    "rxError": (0, 0, 0.2),
    "forget": (0, 0.1, 0.5),
    "txReady": (0.2, 0.6, 1),
}


class ReaderBench(Lockstep):
    def __init__(self, dut: Any) -> None:
        super().__init__(dut, PLAN, LineReaderModel(current_job().design.rules.chip_bits))

    async def type(self, keys: str, **first: int) -> None:
        """`first` are the inputs on the clock before the question opens."""
        await self.clock(txReady=1, **first)
        for key in keys:
            while not ((pins := await self.clock(asking=1, txReady=1)).rxReady or pins.replied):
                pass
            await self.clock(asking=1, rxValid=1, rxData=ord(key))

    async def reply_to(self, keys: str, **first: int) -> Reply:
        await self.type(f"{keys}\r", **first)
        while not (pins := await self.clock(asking=1, txReady=1)).replied:
            pass
        self.cover("reply", Reply(pins.reply).name)
        return Reply(pins.reply)


@cocotb.test()
async def what_people_type(dut: Any) -> None:
    async with ReaderBench(dut) as bench:
        replies = [await bench.reply_to(line) for line in LINES]
        assert set(replies[: len(BETS)]) == {Reply.NUMBER}


@cocotb.test()
async def one_wrong_bit_makes_another_key(dut: Any) -> None:
    async with ReaderBench(dut) as bench:
        words = [word[:length] for word in ("hit", "stand") for length in range(1, len(word) + 1)]
        for line in (*words, *BET_KEYS, "1 ", "1~", *(f"1{key}" for key in ERASE_KEYS)):
            for key in near_misses(ord(line[-1]), 8):
                await bench.reply_to(line[:-1] + chr(key))


@cocotb.test()
async def only_a_bets_key_outlasts_forget(dut: Any) -> None:
    async with ReaderBench(dut) as bench:
        for key in sorted({near for digit in BET_KEYS for near in near_misses(ord(digit), 8)}):
            reply = await bench.reply_to("", forget=1, rxValid=1, rxData=key)
            assert (reply == Reply.GARBLED) == (chr(key) in BET_KEYS)


@cocotb.test()
async def a_question_may_end_at_any_moment(dut: Any) -> None:
    async with ReaderBench(dut) as bench:
        for clocks, ending in product(range(10), ({}, {"reset": 1, "asking": 1})):
            await bench.type("12\r")
            for _ in range(clocks):
                await bench.clock(asking=1, txReady=1)
            await bench.clock(**ending)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def any_inputs_at_all(dut: Any, seed: str) -> None:
    async with ReaderBench(dut) as bench:
        rng = bench.random(seed)
        for _ in range(70):
            # Each stretch has its own weather, so that rare things happen together.
            chances = {name: rng.choice(choices) for name, choices in CHANCES.items()}
            keys = rng.choice(KEYS) + rng.choice(KEYS)
            for _ in range(40):
                inputs = bench.noise(rng, **chances)
                inputs["rxData"] = ord(rng.choice(keys)) if rng.random() < 0.9 else inputs["rxData"]
                await bench.clock(**inputs)
