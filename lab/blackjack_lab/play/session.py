"""One sitting: the person's lines go to the gateware, which decides what all but `?` mean."""

import codecs
import io
import os
import select
import sys

from blackjack_lab.play.adviser import KEY, Adviser
from blackjack_lab.play.link import Link, LinkError
from blackjack_lab.play.screen import Screen
from blackjack_lab.play.sight import Sight
from blackjack_models.dialogue import LINE_LIMIT, NEW_LINE, Phrase

_LEAVING = {Phrase.ASK_PLAY: "stand", Phrase.ASK_BET: "0"}  # the answers once input has ended
_LONGEST_KEPT = 4096  # of a line; far more than the gateware takes


class Session:
    def __init__(self, link: Link, adviser: Adviser) -> None:
        self.link = link
        self.adviser = adviser
        self.screen = Screen()
        self.sight = Sight()
        self._typed = ""
        utf_8 = codecs.getincrementaldecoder("utf-8-sig")("replace")
        self._decoder = io.IncrementalNewlineDecoder(utf_8, translate=True)
        self._input_open = sys.stdin is not None

    def play(self) -> None:
        """One game. However it ends, the last line gives the person's chips."""
        try:
            self._sit_down()
            while self.sight.question:
                self.screen.ask(self.sight.prompt)
                self._answer(self.sight.question)
        except (KeyboardInterrupt, LinkError):
            self.screen.note("")
            raise
        finally:
            self.screen.farewell(self.sight)

    def _sit_down(self) -> None:
        said = self.link.until_question()
        if said.endswith(Phrase.FAILED.text()):
            raise LinkError(f"{self.link.name} failed its self-test")
        if said.endswith(Phrase.PASSED.text() + Phrase.INVITE.text()):
            self.screen.note("Blackjack, dealt by the hardware. Its self-test passed.")
            self.link.send(b" ")
            said = self.link.until_question()
        if Phrase.NEW_GAME.text() not in said:
            self.screen.note("The board is in the middle of a game, which goes on.")
            said = said.rpartition(NEW_LINE)[2]
        self.screen.note(f"Type {KEY} at any question for the odds.", "dim")
        self._show(said)

    def _answer(self, question: Phrase) -> None:
        line = self._next_line(question)
        # A terminal has already shown what was typed on it.
        shown = line is not None and self._input_open and sys.stdin.isatty()
        if line is not None and line.strip() == KEY:
            for note in ([] if shown else [KEY]) + self.adviser.answer(self.sight):
                self.screen.note(note)
            return
        if line is not None:
            keys = " ".join(line.split())[: LINE_LIMIT + 1]
            keys = "".join(key if " " <= key <= "~" else "?" for key in keys)
            self.link.send(f"{keys}\r".encode())
        echo, _, said = self.link.until_question().partition(NEW_LINE)
        if not shown:
            self.screen.note(echo)
        self._show(said)

    def _show(self, said: str) -> None:
        table, notes = self.sight.read(said)
        if table:
            self.screen.table(table)
        for note in notes:
            self.screen.note(note, "dim" if note in Phrase.SHUFFLED.value else "yellow")

    def _next_line(self, question: Phrase) -> str | None:
        """None if the board speaks first: one of its buttons has answered, or it has gone."""
        while self._input_open and "\n" not in self._typed:
            if self.link.incoming in select.select([sys.stdin, self.link.incoming], [], [])[0]:
                return None
            more = os.read(sys.stdin.fileno(), 4096)
            self._input_open = bool(more)
            self._typed = self._typed[:_LONGEST_KEPT] + self._decoder.decode(more, not more)
        if not self._typed:
            return _LEAVING[question]
        line, _, self._typed = self._typed.partition("\n")
        return line
