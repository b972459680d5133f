"""The printer's bench."""

from random import Random
from typing import Any

import cocotb

from blackjack_hdl.board.printer import ADDRESSES
from blackjack_models.dialogue import Phrase
from blackjack_models.dialogue import PrinterState as State
from blackjack_models.modules.printer import PrinterModel
from blackjack_tb.bench import SEEDS
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.design import Design
from blackjack_tb.job import current_job
from blackjack_tb.lockstep import Lockstep
from blackjack_tb.plan import Build, Plan

FSM = Fsm(
    "state",
    {
        State.IDLE: [State.FETCH],
        State.FETCH: [State.SEND],
        State.SEND: [State.FETCH, State.CONVERT, State.IDLE],
        State.CONVERT: [State.DIGITS],
        State.DIGITS: [State.SEND],
    },
)
PLAN = Plan(
    builds={"ece552": Build(Design())},
    fsms=[FSM],
    bins={"phrase": [phrase.name for phrase in Phrase], "digits": range(1, 5)},
)


def printer_bench(dut: Any) -> Lockstep:
    phrases = {address: phrase for phrase, address in ADDRESSES.items()}
    return Lockstep(dut, PLAN, PrinterModel(phrases, current_job().inputs["number"]))


async def say(bench: Lockstep, rng: Random, phrase: Phrase, number: int) -> None:
    """While it is busy, it must ignore all but `txReady`."""
    await bench.clock(say=1, phrase=ADDRESSES[phrase], number=number)
    text = ""
    await bench.settle()
    while bench.read("busy"):
        pins = await bench.clock(**bench.noise(rng, reset=0, txReady=0.7))
        text += chr(pins.txData) * (pins.txValid & pins.txReady)
        await bench.settle()
    assert text == phrase.text(number)
    bench.cover("phrase", phrase.name)
    bench.cover("digits", len(str(number)), "#" in phrase.value)


@cocotb.test()
async def every_phrase(dut: Any) -> None:
    async with printer_bench(dut) as bench:
        rng = bench.random("fixed")
        for phrase in Phrase:
            await say(bench, rng, phrase, 1000)


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_numbers(dut: Any, seed: str) -> None:
    async with printer_bench(dut) as bench:
        rng, bits = bench.random(seed), bench.job.inputs["number"]

        async def numbers() -> None:
            for width in (rng.randint(0, bits), bits, bits):
                await bench.clock(**bench.noise(rng, reset=0, say=0))
                await say(
                    bench, rng, rng.choice([Phrase.PIPS, Phrase.SEAT]), rng.getrandbits(width)
                )

        await bench.repeat(numbers, rng, clocks=2000, reset_every=60)
