"""A person at a terminal, who checks every byte that a board sends against the model."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from cocotb.triggers import ClockCycles, Event, First, Timer

from blackjack_hdl.board.croupier import LEDS
from blackjack_models.dialogue import Phrase
from blackjack_models.evening import NOISE, Answer, Evening
from blackjack_models.streams import Streams
from blackjack_tb.bench import Bench, Mismatch, now
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.plan import Plan

BETS = ("1", "2", "5", " 7 ", "010", "19\b", "\b3", "4x\x7f")
PLAYS = ("h", "H", "hit", "HIT", " hi", "s", "S", "stand", "STAND", "Sta ")
MISTAKES = (
    *("", " ", "x", "hits", "stnad", "h s", "1 2", "1.5", "5-", "-", "-5", "-5x", "8\x1b"),
    *("99999", "4294967301", "9" * 16, "1" * 17, f"1{NOISE}0", "\xe9"),
)
SILENT_CLOCKS = 30_000  # enough for a game of 100 hands that nobody is told about


class Terminal(Bench, ABC):
    """A subclass carries keys to the board, and passes each byte from it to `take`."""

    byte_ns: float  # the longest that a byte should take

    def __init__(self, dut: Any, plan: Plan) -> None:
        super().__init__(dut, plan)
        self.seed = 0
        self._enough = Event()
        self.forget()

    @abstractmethod
    async def type(self, keys: str) -> None: ...

    @abstractmethod
    async def press(self, button: Phrase) -> None: ...

    def forget(self, cards: Sequence[int] | None = None) -> None:
        """The board has been reset."""
        self.cards = cards
        self.answers: list[Answer] = []
        self.heard = ""
        self.times: list[int] = []
        self._wanted = 0

    def take(self, byte: int) -> None:
        self.heard += chr(byte)
        self.times.append(now())
        if len(self.heard) == self._wanted:
            self._enough.set()

    def model(self) -> Evening:
        new_game = partial(self.design.game, Streams(self.design.rng, self.seed))
        return Evening(new_game, self.answers, self.cards)

    @property
    def question(self) -> Phrase:
        return self.evening.said[-1]

    async def listen(self) -> None:
        """Hear the board out, up to its next question."""
        self.evening = self.model()
        await self.hear(self.evening.text)
        if (lit := self.lit()) != (wanted := self.evening.leds):
            raise Mismatch(now(), f"{sorted(lit)} are lit, but the model has {sorted(wanted)}")

    async def hear(self, text: str) -> None:
        """Wait until this is all that the board has said since its reset."""
        self._wanted = len(text)
        if (missing := len(text) - len(self.heard)) > 0:
            self._enough.clear()
            patience = round(missing * self.byte_ns + SILENT_CLOCKS * CLOCK_NS)
            await First(self._enough.wait(), Timer(patience, "ns"))
        await ClockCycles(self.dut.clock, 6, rising=False)
        if self.heard != text:
            same = next(n for n in range(len(text) + 1) if text[n : n + 1] != self.heard[n : n + 1])
            start = max(same - 24, 0)
            sent, wanted = self.heard[start : same + 12], text[start : same + 12]
            time = self.times[same] if same < len(self.times) else now()
            raise Mismatch(time, f"the board sent {sent!r}, but the model has {wanted!r}")

    def lit(self) -> set[str]:
        return {led for led in LEDS if int(getattr(self.dut, led).value)}

    async def give(self, answer: Answer) -> None:
        await self.type(answer.keys)
        if answer.button:
            await self.press(answer.button)
        await self.gave(answer)

    async def gave(self, answer: Answer) -> None:
        """What was just sent should count as this answer."""
        self.answers.append(answer)
        await self.listen()

    async def enter(self, *lines: str) -> None:
        for line in lines:
            await self.give(Answer(f"{line}\r"))

    async def play_at_random(self, rng: Random, *, answers: int) -> None:
        for _ in range(answers):
            await self.give(random_answer(rng, self.question))


def random_answer(rng: Random, question: Phrase) -> Answer:
    if question != Phrase.ASK_BET and rng.random() < 0.2:
        return Answer(button=rng.choice((Phrase.HIT_BUTTON, Phrase.STAND_BUTTON)))
    if question == Phrase.INVITE:
        return Answer(rng.choice("1 \r"))
    if rng.random() < 0.25:
        line = rng.choice((*MISTAKES, *BETS, *PLAYS, "0"))
    else:
        line = rng.choice(BETS if question == Phrase.ASK_BET else PLAYS)
    # A lone LF is left to a directed test: after a CR it would be the end of that line.
    return Answer(line + rng.choice(("\r", "\r\n")))
