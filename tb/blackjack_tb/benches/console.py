"""The console's bench: whole evenings as a stream of bytes, against the model's every word."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, Self

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge

from blackjack_models.dialogue import CroupierState as Croupier
from blackjack_models.dialogue import Phrase, Reply
from blackjack_models.dialogue import ReaderState as Reader
from blackjack_models.evening import NOISE, Answer
from blackjack_models.rules import CONSOLE, ORIGINAL
from blackjack_models.signals import SEED_BITS
from blackjack_tb.bench import SEEDS, Mismatch, now
from blackjack_tb.benches import line_reader, printer
from blackjack_tb.benches.stimulus import ranks
from blackjack_tb.coverage.points import Fsm
from blackjack_tb.design import Design
from blackjack_tb.human import HUMAN
from blackjack_tb.job import CLOCK_NS, only_on
from blackjack_tb.plan import Build, Plan
from blackjack_tb.roster import parse_seat
from blackjack_tb.sulking_player import SULKER
from blackjack_tb.terminal import MISTAKES, Terminal

# So few chips and hands that every ending is near.
SHORT = replace(
    CONSOLE, refill_after=10, starting_chips=20, most_chips=100, hands=3, ends_when_broke="any"
)
PLAN = Plan(
    builds={
        "person": Build(Design(SHORT, (parse_seat("basic:bet=10"), HUMAN, SULKER))),
        "nobody": Build(Design(replace(ORIGINAL, hands=4))),
    },
    fsms=[
        Fsm(
            "croupier.state",
            {
                Croupier.POWER_UP: [Croupier.SELF_TEST],
                Croupier.SELF_TEST: [Croupier.INVITE, Croupier.FAULTY],
                Croupier.FAULTY: [Croupier.POWER_UP],
                Croupier.INVITE: [Croupier.WAIT],
                Croupier.WAIT: [Croupier.LOOK],
                Croupier.LOOK: [
                    *(Croupier.BET, Croupier.PLAY, Croupier.NEWS, Croupier.CARDS, Croupier.NAME)
                ],
                Croupier.BET: [Croupier.LOOK, Croupier.NAME],
                Croupier.PLAY: [Croupier.LOOK],
                Croupier.NEWS: [Croupier.LOOK],
                Croupier.CARDS: [Croupier.LOOK],
                Croupier.NAME: [Croupier.CHIPS],
                Croupier.CHIPS: [Croupier.RANK],
                Croupier.RANK: [Croupier.NAME, Croupier.INVITE],
            },
        ),
        replace(line_reader.FSM, signal="reader.state"),
        replace(printer.FSM, signal="printer.state"),
    ],
    bins={"phrase": [phrase.name for phrase in Phrase], "reply": [reply.name for reply in Reply]},
)
A_QUESTION = ranks("10 2 10 9 3 8 2 2 A A")  # the person has 5 against a 10, and can hit a while


class ByteTerminal(Terminal):
    """Takes bytes when it feels like it, deals the list, and follows the state machines."""

    byte_ns = 30 * CLOCK_NS

    def __init__(self, dut: Any, seed: str = "fixed") -> None:
        super().__init__(dut, PLAN)
        self.rng = self.random(seed)
        self.edge = RisingEdge(dut.clock)
        self.states = [attrgetter(sampler.fsm.signal)(dut) for sampler in self.fsms]
        self.turns: dict[int, set[str]] = {}  # the LEDs that were lit at each colon
        self.drawn = 0

    async def __aenter__(self) -> Self:
        Clock(self.dut.clock, CLOCK_NS, "ns", impl="gpi").start(start_high=False)
        for name in self.job.inputs:
            getattr(self.dut, name).value = 0
        await self.reset()
        cocotb.start_soon(self._watch())
        return self

    async def reset(self, cards: Sequence[int] | None = None) -> None:
        await self.pulse("reset")
        self.forget(cards)
        self.drawn = 0
        self.dut.seed.value = self.seed = self.rng.getrandbits(SEED_BITS)
        self.dut.listEnable.value = cards is not None
        self.dut.listCard.value = cards[0] if cards else 0

    async def sit_down(self, cards: Sequence[int] | None = None) -> None:
        await self.reset(cards)
        await self.listen()
        await self.give(Answer(" "))

    async def pulse(self, port: str) -> None:
        if self.dut.clock.value == 1:  # inputs change while the clock is low
            await FallingEdge(self.dut.clock)
        getattr(self.dut, port).value = 1
        await RisingEdge(self.dut.clock)
        await FallingEdge(self.dut.clock)
        getattr(self.dut, port).value = 0

    async def type(self, keys: str, *, patient: bool = True) -> None:
        for before, key in zip(f" {keys}", keys, strict=False):
            deadline = now() + 10 * self.byte_ns
            while patient and before != "\r" and not self.dut.rxReady.value:
                assert now() < deadline, "rxReady is 0, but the board should be listening"
                await FallingEdge(self.dut.clock)
            self.dut.rxData.value = ord(key)
            await self.pulse("rxError" if key == NOISE else "rxValid")

    async def press(self, button: Phrase) -> None:
        await self.pulse("hitPressed" if button == Phrase.HIT_BUTTON else "standPressed")

    async def listen(self) -> None:
        await super().listen()
        for phrase in self.evening.said:
            self.cover("phrase", phrase.name)
        for place, led in self.evening.turns.items():
            if (lit := self.turns[place] & {"ledYou", "ledSeats", "ledHouse"}) != {led}:
                raise Mismatch(self.times[place], f"{sorted(lit)} are lit, but it is {led}'s turn")

    async def sabotage(self) -> None:
        """Flip a bit of the running self-test's signature."""
        await ClockCycles(self.dut.clock, 60, rising=False)
        signature = self.dut.gameTable.selfTest.bistSignature
        signature.value = int(signature.value) ^ 1

    async def _watch(self) -> None:
        dut = self.dut
        while True:
            await self.edge
            reset = bool(dut.reset.value)
            for sampler, state in zip(self.fsms, self.states, strict=True):
                sampler.sample(int(state.value), reset)
            if self.fsms[1].previous == Reader.DONE:
                self.cover("reply", Reply(int(dut.reader.reply.value)).name)
            if dut.txValid.value:
                if dut.txReady.value:
                    self._take(int(dut.txData.value))
                dut.txReady.value = self.rng.random() < 0.9
            if self.cards and dut.listNext.value:
                self.drawn += 1
                dut.listCard.value = (*self.cards, 0)[self.drawn]

    def _take(self, byte: int) -> None:
        if byte == ord(":"):
            self.turns[len(self.heard)] = self.lit()
        self.take(byte)


@only_on("person")
@cocotb.test()
async def every_way_for_a_game_to_end(dut: Any) -> None:
    # Seat 1, the person, the house; and round again.
    win, blackjack, push = "10 10 10 10 10 9", "J A Q 9 K 9", "9 8 8 9 10 10"
    seat_1_loses, person_loses = "9 Q K 8 J 10", "8 4 7 9 5 J"
    games = {
        Phrase.RUINED: (person_loses, "20", "s"),
        Phrase.MAX_CHIPS: (f"{blackjack} {win.replace('10', 'K', 2)}", "20", "50", "s"),
        Phrase.BROKE: (f"{seat_1_loses} {seat_1_loses}", "1", "s", "1", "s"),
        Phrase.HANDS: (f"{push} {blackjack} {person_loses}", "1", "s", "1", "1", "s"),
        Phrase.CARDS: ("2 3 4", "1"),
        Phrase.LEFT: ("2", "0"),
    }
    async with ByteTerminal(dut) as terminal:
        for ending, (cards, *lines) in games.items():
            await terminal.sit_down(ranks(cards))
            await terminal.enter(*lines)
            assert ending in terminal.evening.said, terminal.heard


@only_on("person")
@cocotb.test()
async def a_mistake_gets_a_message_and_the_question_again(dut: Any) -> None:
    async with ByteTerminal(dut) as terminal:
        await terminal.sit_down(A_QUESTION)
        await terminal.enter(*MISTAKES, "21", "h")
        assert terminal.heard.endswith(Phrase.ASK_BET.text(20))
        await terminal.give(Answer("\b25\x7f0\n"))
        await terminal.enter("", "5", "hut", f"h{NOISE}")
        assert terminal.heard.endswith(Phrase.ASK_PLAY.text(5))


@only_on("person")
@cocotb.test()
async def the_rest_of_a_line_is_not_a_bet(dut: Any) -> None:
    async with ByteTerminal(dut) as terminal:
        # The 1 of "15" is the key that starts the game.
        await terminal.reset(A_QUESTION)
        await terminal.listen()
        await terminal.give(Answer("1"))
        await terminal.enter("5")
        # Now it comes while the board is talking.
        await terminal.type("x\r")
        await terminal.type("1", patient=False)
        await terminal.gave(Answer("x\r"))
        await terminal.type("5\r")
        # A whole line that is missed does no harm to the next.
        await terminal.type("7\r", patient=False)
        await terminal.gave(Answer(f"{NOISE}5\r"))
        await terminal.enter("2")
        assert terminal.question == Phrase.ASK_PLAY


@only_on("person")
@cocotb.test()
async def buttons_play_but_never_bet(dut: Any) -> None:
    async with ByteTerminal(dut) as terminal:
        await terminal.sit_down(A_QUESTION)
        await terminal.press(Phrase.HIT_BUTTON)
        await terminal.enter("2")
        cocotb.start_soon(terminal.press(Phrase.HIT_BUTTON))  # both at once say nothing
        await terminal.press(Phrase.STAND_BUTTON)
        await terminal.give(Answer("s", Phrase.HIT_BUTTON))
        for delay in (0, 1):  # while a line is being parsed
            await terminal.type("stand\r")
            await ClockCycles(dut.clock, delay)
            await terminal.press(Phrase.HIT_BUTTON)
            await terminal.gave(Answer("stand\r", Phrase.HIT_BUTTON))
        await terminal.give(Answer(button=Phrase.STAND_BUTTON))


@cocotb.test()
async def a_faulty_table_says_so_and_deals_nothing(dut: Any) -> None:
    async with ByteTerminal(dut) as terminal:
        await terminal.sabotage()
        await terminal.hear(Phrase.FAILED.text())
        terminal.cover("phrase", Phrase.FAILED.name)
        assert terminal.lit() == {"ledLost"}
        terminal.forget()
        await terminal.type(" ")
        await terminal.listen()


@only_on("person")
@cocotb.test()
async def a_reset_in_any_state_starts_afresh(dut: Any) -> None:
    async def an_evening(*, faulty: bool) -> None:
        if faulty:
            await terminal.sabotage()
            return
        await terminal.listen()
        await terminal.give(Answer(" "))
        await terminal.enter("20", "s")

    async with ByteTerminal(dut) as terminal:
        for sampler, signal in zip(terminal.fsms, terminal.states, strict=True):
            for state in sampler.fsm.transitions:
                if sampler.fsm.reset_in(state) in terminal.hits:
                    continue
                await terminal.reset(A_QUESTION)
                playing = cocotb.start_soon(an_evening(faulty=state is Croupier.FAULTY))
                deadline = now() + 5000 * CLOCK_NS
                while signal.value != state:
                    assert now() < deadline, f"{state!r} never came"
                    await FallingEdge(dut.clock)
                playing.cancel()
                await terminal.reset()
                dut.rxValid.value = 0
        await terminal.listen()


@cocotb.test()
@cocotb.parametrize(seed=SEEDS)
async def random_evenings(dut: Any, seed: str) -> None:
    async with ByteTerminal(dut, seed) as terminal:
        await terminal.listen()
        answers = 25 if HUMAN in terminal.design.seats else 2
        await terminal.play_at_random(terminal.rng, answers=answers)
