"""The stream of bytes to and from the gateware, on a board or under Icarus."""

import errno
import os
import select
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from blackjack_lab import usb
from blackjack_models.card_list import CardList
from blackjack_models.dialogue import BAUD, NEW_LINE, Phrase
from blackjack_models.errors import InputError
from blackjack_tb.design import Design, elaborate, verilog_of
from blackjack_tb.simulation import LIST_FILE, VCD_FILE, Simulation, write_list
from blackjack_tb.templating import render
from blackjack_tb.toolchain import programs, tools
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError

DRAWN_FILE = "drawn.txt"
BOARD_SECONDS, SIMULATION_SECONDS = 3, 120  # for a question to come
QUESTIONS = (Phrase.INVITE, Phrase.FAILED, Phrase.ASK_BET, Phrase.ASK_PLAY)
_LAST_WORDS = tuple(question.text().rpartition("#")[2] for question in QUESTIONS)


class LinkError(ToolError):
    """The other end has gone, or isn't the game."""


@dataclass
class Link:
    name: str
    incoming: int  # file descriptors
    outgoing: int
    patience: float

    def send(self, keys: bytes) -> None:
        try:
            os.write(self.outgoing, keys)
        except OSError as error:
            raise self._gone() from error

    def has_spoken(self, seconds: float) -> bool:
        return bool(select.select([self.incoming], [], [], max(seconds, 0))[0])

    def until_question(self) -> str:
        """All that the gateware says before it next waits for the person."""
        said, deadline = "", time.monotonic() + self.patience
        # The first line is an echo, which may look like anything.
        while not (said.endswith(_LAST_WORDS) and NEW_LINE in said):
            if time.monotonic() > deadline or not self.has_spoken(deadline - time.monotonic()):
                raise LinkError(
                    f"{self.name} asked no question in {self.patience} s; is it running the game? "
                    "`blackjack synth --board NAME --program` loads it"
                )
            try:
                more = os.read(self.incoming, 4096)
            except OSError as error:
                raise self._gone() from error
            if not more:
                raise self._gone()
            said += more.decode("ascii", "replace")
        return said

    def _gone(self) -> LinkError:
        return LinkError(f"{self.name} was disconnected")


@dataclass
class SimulatedLink(Link):
    folder: Path

    def cards_drawn(self) -> int:
        """From the fixed list."""
        return (self.folder / DRAWN_FILE).stat().st_size


def compiled(design: Design) -> Path:
    """The console, as a program for `vvp`."""
    programs.find("iverilog")
    sources = {
        "dump.v": render("dump.v", top="play", signals=[], vcd_file=VCD_FILE),
        "play.v": render("play.v", list_file=LIST_FILE, drawn_file=DRAWN_FILE),
        "console.v": verilog_of(elaborate("console", design)),
    }
    return Simulation("play", sources, {}, {}).compile() / "play.vvp"


@contextmanager
def simulated(design: Design, seed: int, cards: CardList | None = None) -> Iterator[SimulatedLink]:
    """The console under Icarus, from power-up."""
    program = compiled(design)
    command = ["vvp", "-n", str(program), f"+seed={seed:x}", *(["+list"] if cards else [])]
    with scratch() as work:
        write_list(work, cards.ranks if cards else ())
        with tools.converse(command, cwd=work) as vvp:
            assert vvp.stdin and vvp.stdout
            pipes = vvp.stdout.fileno(), vvp.stdin.fileno()
            yield SimulatedLink("the simulation", *pipes, SIMULATION_SECONDS, work)


@contextmanager
def on_port(device: str) -> Iterator[Link]:
    """A board, in whatever state it was left, made to repeat its question."""
    if not find_spec("serial"):
        raise ToolError(
            "--port needs pyserial; it comes with this package's [synth] extra: "
            "in the project's folder run `make lab`, or pip install '.[synth]'"
        )
    import serial

    try:
        port = serial.Serial(device, BAUD, exclusive=True)
    except serial.SerialException as error:
        if error.errno == errno.EACCES:
            raise ToolError(f"{device}: {usb.port_denied(Path(device))}") from error
        raise InputError(f"{device}: {_why_not(error)}") from error
    with port:
        link = Link(f"the board on {device}", port.fileno(), port.fileno(), BOARD_SECONDS)
        # Any key starts a game. In a game, this one spoils whatever line somebody left half
        # typed, so that Enter can't place it as a bet.
        link.send(b"\x1b")
        if not link.has_spoken(0.25):
            link.send(b"\r")
        yield link


def _why_not(error: OSError) -> str:
    if "lock" in str(error):
        return "another program is using it"
    if error.errno == errno.ENOENT:
        return f"{os.strerror(errno.ENOENT)}; {usb.not_found()}"
    return os.strerror(error.errno) if error.errno else "it is not a serial port"
