"""The table's trace: a line of hex for each clock, and the game's events read back from it.

The harness writes it and Python reads it in bulk, so the simulator never waits on a clock for
Python. A line has up to three words: the control signals; what a seat sees, if one is served; and
every other output, once the game is over. A word that holds an X or a Z is always written.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from blackjack_models import events as ev
from blackjack_models.modules.model import Pins
from blackjack_models.signals import COUNT_NAMES, TALLY_NAMES
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.protocol import FOULS, FOULS_AT_BET, Answer, ProtocolMonitor

STALL_CLOCKS = 10_000  # far beyond the slowest answer or the unluckiest draw

# What the trace calls a signal, and its name in the harness, if they differ.
_RENAMED = {"reset": "dut.seatReset", "gameReset": "dut.gameReset"}
_CONTROL = (
    *("globalReset", "gameReset", "reset", "state", "gameOver", "cgNewHand", "refill"),
    *("cgIssue", "cgHole", "cgBist", "listNext", "playerID", "enable", "issued", "card"),
    *("pHit", "pStand", "bet", "stake", "foul", "handOver", "balanceRdy"),
)
_SEEN = ("dealerShow", *COUNT_NAMES, "numHands", "random", "balance", "total", "seatAction")


class Word:
    """Signals side by side, the first highest, as Verilog concatenates them."""

    def __init__(self, widths: Mapping[str, int]) -> None:
        self.names = list(widths)
        self.concatenation = "{" + ", ".join(_RENAMED.get(name, name) for name in widths) + "}"
        self.width = shift = sum(widths.values())
        self._fields = []
        for width in widths.values():
            shift -= width
            self._fields.append((shift, (1 << width) - 1))

    def values(self, digits: str, *, last: int = 0) -> list[int]:
        """Every signal's value, or only the `last` few."""
        word = int(digits, 16)
        return [word >> shift & mask for shift, mask in self._fields[-last:]]

    def pins(self, digits: str) -> Pins:
        return Pins(**dict(zip(self.names, self.values(digits), strict=True)))

    def unknown(self, digits: str) -> list[str]:
        """The signals that hold an X or a Z."""
        bad = int("".join("f" if digit in "xXzZ" else "0" for digit in digits), 16)
        fields = zip(self.names, self._fields, strict=True)
        return [name for name, (shift, mask) in fields if bad >> shift & mask]


def trace_words(outputs: Mapping[str, int]) -> dict[str, Word]:
    rest = tuple(name for name in outputs if name not in _CONTROL + _SEEN)
    words = {"control": _CONTROL, "seen": _SEEN, "rest": rest}
    return {word: Word({n: outputs.get(n, 1) for n in names}) for word, names in words.items()}


class TraceReader:
    """Turns lines into events, with the protocol monitor and the X/Z check always on."""

    def __init__(self, outputs: Mapping[str, int], seats: int, *, start_ns: int = 0) -> None:
        self._words = self._control, self._seen, self._rest = list(trace_words(outputs).values())
        self._decode_control = lru_cache(maxsize=20_000)(self._control.pins)
        self._seats = range(1, seats + 1)
        self._monitor = ProtocolMonitor()
        self._start_ns = start_ns
        self._powered = self._over = False
        self._last_event = 0
        self._question: str | None = None  # what the seat saw when it was first asked
        self.clocks = 0
        self.cards_listed = 0  # taken from the fixed list
        self.on_clock: Callable[[Pins, Answer | None], None] | None = None

    @property
    def time(self) -> int:
        """When the clock being read ended, in ns."""
        return self._start_ns + self.clocks * CLOCK_NS - CLOCK_NS // 2

    def events(self, lines: Iterable[str]) -> Iterator[ev.Event]:
        for line in lines:
            self.clocks += 1
            if not self._powered:  # the first clock is the reset, and nothing is known before it
                self._powered = True
                continue
            words = line.split()
            if "x" in line or "X" in line or "z" in line or "Z" in line:
                self._report_unknown(words)
            pins = self._decode_control(words[0])
            answer = self._monitor(pins)
            if self.on_clock:
                self.on_clock(pins, answer)
            self.cards_listed += pins.listNext
            event = self._event(pins, answer, words)
            if event or pins.reset or pins.gameOver:
                self._last_event = self.clocks
            elif self.clocks - self._last_event > STALL_CLOCKS:
                raise AssertionError(f"nothing has happened for {STALL_CLOCKS} clocks")
            if event:
                yield event

    def _event(self, pins: Pins, answer: Answer | None, words: list[str]) -> ev.Event | None:
        if pins.reset:
            assert pins.gameReset or not pins.enable, "enable is high during the self-test"
            self._over, self._question = False, None
        elif answer:
            return self._answer(pins, answer, words[1])
        elif pins.foul:
            raise AssertionError("foul is 1, but no seat is being asked")
        elif pins.issued:
            return ev.Card(pins.playerID, pins.card)
        elif pins.cgNewHand:
            return ev.NewHand(bool(pins.refill))
        elif pins.handOver:
            return ev.HandOver(self._seen.values(words[1], last=2)[0])
        elif pins.balanceRdy:
            assert pins.enable, "balanceRdy is 1, but no seat is enabled"
            balance, total, action = self._seen.values(words[1], last=3)
            return ev.Settlement(pins.playerID, total, action, balance)
        elif pins.gameOver and not self._over:
            self._over = True
            return self._game_over(vars(self._rest.pins(words[2])))
        return None

    def _answer(self, pins: Pins, answer: Answer, seen: str) -> ev.Event | None:
        foul = answer in FOULS
        assert pins.foul == foul, f"foul is {pins.foul}, but the seat gave {answer.value}"
        assert pins.enable == 1 << pins.playerID - 1, "enable and playerID name different seats"
        assert self._question in (None, seen), "what the seat sees changed while it was being asked"
        if answer is Answer.PENDING:
            self._question = seen
            return None
        self._question = None

        up_card, *unseen, hands, random, balance, _, _ = self._seen.values(seen)
        view = ev.View(up_card, tuple(unseen), hands, random, balance)
        if answer is Answer.BET or answer in FOULS_AT_BET:
            return ev.Bet(pins.playerID, 0 if foul else pins.stake, foul, view)
        return ev.Choice(pins.playerID, answer is Answer.HIT, foul, view)

    def _game_over(self, outputs: dict[str, int]) -> ev.GameOver:
        names = ("chips", "rank", *TALLY_NAMES, "fouls")
        standings = (ev.Standing(*(outputs[f"{n}{seat}"] for n in names)) for seat in self._seats)
        return ev.GameOver(outputs["ended"], tuple(standings))

    def _report_unknown(self, words: list[str]) -> None:
        for word, text in zip(self._words, words, strict=False):
            if names := word.unknown(text):
                raise AssertionError(f"{' or '.join(names)} holds an X or a Z")
