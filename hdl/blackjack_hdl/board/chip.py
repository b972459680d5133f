"""What a board's file says about it, and the top level joined to its pins."""

from collections.abc import Callable
from dataclasses import dataclass

from amaranth import (
    ClockDomain,
    ClockSignal,
    DomainRenamer,
    Elaboratable,
    Module,
    ResetSignal,
    Signal,
)
from amaranth.build import Platform
from amaranth.lib import io

from blackjack_hdl.board.console import Console
from blackjack_hdl.board.croupier import LEDS
from blackjack_hdl.board.top import Top


@dataclass(frozen=True, kw_only=True)
class Board:
    """Numbers are those of the platform's `button` and `led` resources. It also needs a `uart`."""

    platform: Callable[[], Platform]
    hit_button: int
    stand_button: int
    leds: tuple[int, ...]  # in the order of `LEDS`
    loader_name: str  # for `openFPGALoader --board`
    held_high: tuple[str, ...] = ()  # any other resources that the board needs driven
    pulled_up: tuple[str, ...] = ()  # and those left to their pull-ups, which unused pins lack


class Chip(Elaboratable):
    """All that goes into a bitstream. The platform knows each pin's polarity."""

    def __init__(self, board: Board, console: Console) -> None:
        self.board = board
        self.console = console

    def elaborate(self, platform: Platform) -> Module:
        m = Module()
        top = Top.at(self.console, hertz=platform.default_clk_frequency)
        # Each part has its own `reset` port. A domain's reset would be a second one on every
        # flip-flop, so the platform's power-on reset goes to the port.
        m.domains.game = game = ClockDomain(reset_less=True)
        m.submodules.board = DomainRenamer("game")(top)
        m.d.comb += [game.clk.eq(ClockSignal()), top.reset.eq(ResetSignal(allow_reset_less=True))]

        def read(port: io.PortLike, signal: Signal) -> None:
            m.submodules[signal.name] = buffer = io.Buffer("i", port)
            m.d.comb += signal.eq(buffer.i)

        def drive(port: io.PortLike, signal: Signal) -> None:
            m.submodules[signal.name] = buffer = io.Buffer("o", port)
            m.d.comb += buffer.o.eq(signal)

        uart = platform.request("uart", 0, dir="-")
        read(uart.rx, top.rx)
        drive(uart.tx, top.tx)
        read(platform.request("button", self.board.hit_button, dir="-"), top.hitButton)
        read(platform.request("button", self.board.stand_button, dir="-"), top.standButton)
        for name, number in zip(LEDS, self.board.leds, strict=True):
            drive(platform.request("led", number, dir="-"), getattr(top, name))
        for name in self.board.held_high:
            drive(platform.request(name, dir="-"), Signal(name=name, init=1))
        for name in self.board.pulled_up:
            m.submodules[name] = idle = io.Buffer("o", platform.request(name, dir="-"))
            m.d.comb += idle.oe.eq(0)
        return m
