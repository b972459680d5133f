"""The line reader's bench."""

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
LINES = (*BETS, *PLAYS, *MISTAKES, "1023", "1024", "123456", "-0123456789")


class ReaderBench(Lockstep):
    def __init__(self, dut: Any) -> None:
        super().__init__(dut, PLAN, LineReaderModel(current_job().design.rules.chip_bits))

    async def reply_to(self, keys: str, **first: int) -> Reply:
        """`first` are the inputs on the clock before the question opens."""
        await self.clock(txReady=1, **first)
        for key in f"{keys}\r":
            while not ((pins := await self.clock(asking=1, txReady=1)).rxReady or pins.replied):
                pass
            await self.clock(asking=1, rxValid=1, rxData=ord(key))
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
        for *start, last in (*words, *BET_KEYS, "1 ", "1~", *(f"1{key}" for key in ERASE_KEYS)):
            for key in near_misses(ord(last), 8):
                await bench.reply_to("".join(start) + chr(key))


@cocotb.test()
async def only_a_bets_key_outlasts_forget(dut: Any) -> None:
    async with ReaderBench(dut) as bench:
        for key in sorted({near for digit in BET_KEYS for near in near_misses(ord(digit), 8)}):
            reply = await bench.reply_to("", forget=1, rxValid=1, rxData=key)
            assert (reply == Reply.GARBLED) == (chr(key) in BET_KEYS)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def any_inputs_at_all(dut: Any, seed: str) -> None:
    async with ReaderBench(dut) as bench:
        rng = bench.random(seed)
        chances = {"reset": 0.03, "asking": 0.93, "rxValid": 0.3, "rxError": 0.02, "forget": 0.1}
        for _ in range(2500):
            key = ord(rng.choice(NEW_LINE * 4 + ERASE_KEYS + "hs -1234"))
            key = rng.choice([key, key, key, *rng.sample(near_misses(key, 8), 1)])
            await bench.clock(**bench.noise(rng, txReady=0.8, **chances) | {"rxData": key})
