"""The board's bench: whole games through the pins of its top level, at four clocks a bit."""

import re
from dataclasses import replace
from typing import Any

import cocotb
from cocotb.triggers import Timer

from blackjack_models.dialogue import NEW_LINE, Phrase
from blackjack_models.evening import NOISE, Answer
from blackjack_models.modules.uart import frame
from blackjack_models.rules import CONSOLE
from blackjack_models.signals import SEED_BITS
from blackjack_tb.bench import SEEDS
from blackjack_tb.benches.stimulus import near_misses
from blackjack_tb.design import BENCH_DEBOUNCE, Design
from blackjack_tb.human import HUMAN
from blackjack_tb.job import only_on
from blackjack_tb.plan import Build, Plan
from blackjack_tb.serial_terminal import SerialTerminal

PLAN = Plan(
    builds={"person": Build(Design(replace(CONSOLE, hands=2), (HUMAN,)))},
    bins={
        "noise": ["a spike between keys", "a spike in a bit", "a long break"],
        "burst": ["a key held down", "a line cut short", "a bet placed"],
        "button": ["a tap too short", "held down"],
        "game": ["played to its end"],
    },
)
PLAIN_ANSWERS = {Phrase.INVITE: "", Phrase.ASK_BET: "1", Phrase.ASK_PLAY: "s"}
ECHO = re.compile(rf"\? (.*){NEW_LINE}({re.escape(Phrase.GARBLED.text())})?")


async def play_to(terminal: SerialTerminal, question: Phrase) -> None:
    while terminal.question != question:
        await terminal.enter(PLAIN_ANSWERS[terminal.question])


@cocotb.test()
async def the_seed_counts_clocks_until_a_key(dut: Any) -> None:
    async with SerialTerminal(dut, PLAN) as terminal:
        ones = (1 << SEED_BITS) - 1
        for start in near_misses(0, SEED_BITS) + near_misses(ones, SEED_BITS):
            dut.seed.value = start
            await terminal.wait(1)
            assert dut.console.seed.value == start + 1 & ones
        await terminal.give(Answer(" "))
        for kept in (ones, 0):
            dut.seed.value = kept
            await terminal.wait(1)
            assert dut.console.seed.value == kept


@only_on("person")
@cocotb.test()
async def a_reset_reaches_every_part(dut: Any) -> None:
    async with SerialTerminal(dut, PLAN) as terminal:
        while "ledWon" not in terminal.lit():
            await terminal.enter(PLAIN_ANSWERS[terminal.question])
        dut.reset.value = 1
        await terminal.wait(2)
        assert not terminal.lit()
        for part in (dut.console.croupier, dut.receiver, dut.transmitter, dut.hit, dut.stand):
            assert part.reset.value == 1


@only_on("person")
@cocotb.test()
async def noise_places_no_bet(dut: Any) -> None:
    async with SerialTerminal(dut, PLAN) as terminal:
        await terminal.type(NOISE)  # it doesn't even start a game
        await play_to(terminal, Phrase.ASK_BET)

        # The spike falls where the bit is sampled, and would turn the 1 into a 3.
        await terminal.send(frame(ord("1"))[:2])
        for level, clocks in ((0, 2), (1, 1), (0, 1)):
            dut.rx.value = level
            await terminal.wait(clocks)
        await terminal.send(frame(ord("1"))[3:])
        await terminal.type("0\r")
        await terminal.gave(Answer(f"{NOISE}0\r"))
        terminal.cover("noise", "a spike in a bit")

        await terminal.send([0] * 45 + [1])
        await terminal.type("5\r")
        await terminal.gave(Answer(f"{NOISE}5\r"))
        terminal.cover("noise", "a long break")

        dut.rx.value = 0
        await terminal.wait(1)
        await terminal.send([1])
        await terminal.enter("0")
        assert Phrase.LEFT in terminal.evening.said
        terminal.cover("noise", "a spike between keys")


@only_on("person")
@cocotb.test()
async def a_burst_places_only_bets_that_are_in_it(dut: Any) -> None:
    async with SerialTerminal(dut, PLAN) as terminal:
        await play_to(terminal, Phrase.ASK_BET)
        await terminal.enter("1" * 30)
        terminal.cover("burst", "a key held down")

        # Which lines get through is a matter of timing. The echo says, and the model must agree.
        start = len(terminal.heard)
        await terminal.type("x\r" + "150\r\nstand\r\n" * 22)
        heard = 0
        while heard != (heard := len(terminal.heard)):
            assert heard < start + 10_000, "the board never stops talking"
            await Timer(5 * terminal.byte_ns, "ns")
        for line, garbled in ECHO.findall(terminal.heard, start - len("? ")):
            assert garbled or line in ("x", "150", "stand"), f"{line!r} was never typed"
            terminal.answers.append(Answer(f"{NOISE * bool(garbled)}{line}\r"))
            terminal.cover("burst", "a line cut short", garbled)
        await terminal.listen()
        terminal.cover("burst", "a bet placed", Phrase.HOUSE in terminal.evening.said)


@only_on("person")
@cocotb.test()
async def one_press_is_one_answer(dut: Any) -> None:
    async with SerialTerminal(dut, PLAN) as terminal:
        before = int(dut.seed.value)
        await terminal.give(Answer(button=Phrase.STAND_BUTTON))
        waited = terminal.seed - before
        assert BENCH_DEBOUNCE < waited < 2 * BENCH_DEBOUNCE, "the seed is the time of the press"

        await play_to(terminal, Phrase.ASK_PLAY)
        await terminal.press(Phrase.STAND_BUTTON, hold=BENCH_DEBOUNCE - 1)
        await terminal.listen()
        terminal.cover("button", "a tap too short")

        # Hold it until a hit leaves another question open, which letting go mustn't answer.
        asked_again = False
        while not asked_again:
            await play_to(terminal, Phrase.ASK_PLAY)
            dut.hitButton.value = 1
            await terminal.gave(Answer(button=Phrase.HIT_BUTTON))
            asked_again = terminal.question == Phrase.ASK_PLAY
            for level in (1, 0):
                dut.hitButton.value = level
                await terminal.wait(10 * BENCH_DEBOUNCE)
                await terminal.listen()
        terminal.cover("button", "held down")


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def a_random_game(dut: Any, seed: str) -> None:
    async with SerialTerminal(dut, PLAN) as terminal:
        rng = terminal.random(seed)
        await terminal.wait(rng.randint(1, 200))
        while Phrase.RANK not in terminal.evening.said:
            await terminal.play_at_random(rng, answers=1)
        terminal.cover("game", "played to its end")
