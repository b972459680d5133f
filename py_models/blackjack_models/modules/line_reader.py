"""The line reader's model."""

import re
from collections.abc import Iterator
from itertools import repeat

from blackjack_models import dialogue as d
from blackjack_models.dialogue import ReaderState as State
from blackjack_models.dialogue import Reply
from blackjack_models.modules.model import Outputs, Pins, Scripted

MEANINGS = {
    " *": Reply.EMPTY,
    " *[0-9]+ *": Reply.NUMBER,
    " *-[0-9]* *": Reply.NEGATIVE,
    " *(h|hi|hit) *": Reply.HIT,
    " *(s|st|sta|stan|stand) *": Reply.STAND,
    ".*": Reply.TYPO,
}


class LineReaderModel(Scripted):
    def __init__(self, chip_bits: int) -> None:
        super().__init__()
        self.too_many = 1 << chip_bits
        self.forget_all()

    def forget_all(self) -> None:
        self.echo = self.line = self.last_key = ""
        self.spoilt = self.entered = False
        self.understood: Outputs = {}  # `reply` and `number`, from the line so far

    def step(self, pins: Pins) -> Outputs:
        self.pins = pins
        outputs = self.understood | next(self.rest)
        self.listening = outputs["state"] == State.LISTEN
        self.ready = self.listening and pins.asking and not self.echo
        outputs |= {"rxReady": self.ready, "txValid": self.echo != ""}
        outputs["txData"] = ord(self.echo[:1] or "\0")
        self.after_clock(outputs["state"])
        self.interrupt(pins)
        return outputs

    def script(self) -> Iterator[Outputs]:
        self.line, self.parsed, self.entered = "", 0, False
        yield {"state": State.CLOSED}
        while not self.entered:
            yield {"state": State.LISTEN}
        if self.understood.get("reply") != Reply.GARBLED:
            for _ in self.line:
                yield {"state": State.FETCH}
                yield {"state": State.PARSE}
            yield {"state": State.FETCH}
        yield from repeat({"state": State.DONE, "replied": 1})

    def after_clock(self, state: int) -> None:
        if state == State.CLOSED:
            self.understood = {}
        elif state == State.PARSE:
            self.parsed += 1
            self.understood = self.meaning(self.line[: self.parsed])

    def meaning(self, text: str) -> Outputs:
        reply = next(r for pattern, r in MEANINGS.items() if re.fullmatch(pattern, text, re.I))
        number = int(re.split("[^0-9]", text.lstrip())[0] or 0)
        # Past every balance, the top bit stays set and the others wrap.
        return {"reply": reply, "number": min(number, self.too_many | number % self.too_many)}

    def interrupt(self, pins: Pins) -> None:
        key = chr(pins.rxData)
        if pins.txReady:
            self.echo = self.echo[1:]
        if pins.rxError:
            self.spoilt, self.last_key = True, ""
        elif pins.rxValid:
            if self.last_key + key != d.NEW_LINE:
                self.take(key)
            self.last_key = key
        if pins.forget:
            self.spoilt = pins.rxValid and key in d.BET_KEYS
        if pins.reset:
            self.forget_all()
        if pins.reset or not pins.asking:
            self.rest = self.script()

    def take(self, key: str) -> None:
        if not self.ready:
            self.spoilt = self.listening or key not in d.NEW_LINE
        elif key in d.NEW_LINE:
            self.understood = {"reply": Reply.GARBLED} if self.spoilt else {}
            self.echo, self.spoilt, self.entered = d.NEW_LINE, False, True
        elif key in d.ERASE_KEYS:
            self.echo, self.line = d.RUB_OUT if self.line else "", self.line[:-1]
        elif " " <= key <= "~" and len(self.line) < d.LINE_LIMIT:
            self.echo, self.line = key, self.line + key
        else:
            self.spoilt = True
