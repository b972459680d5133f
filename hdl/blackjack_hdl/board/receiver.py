"""The receiving half of the UART."""

from amaranth import Cat, Module, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.cdc import FFSynchronizer
from amaranth.lib.wiring import In, Out

START_BIT, STOP_BIT = 0, 9


class Receiver(wiring.Component):
    """Eight data bits, no parity and one stop bit, at `divisor` clocks a bit (4 or more).

    During the stop bit it gives one clock of `rxValid` with `rxData`, or else of `rxError`: the
    stop bit was low, or the line moved in the middle quarter of some bit. A vote among samples
    would guess at such a bit, and a wrong guess could be a bet. A short spike on an idle line is
    ignored, and a line that stays low is one error.
    """

    reset: In(1)
    rx: In(1, init=1)
    rxData: Out(8)
    rxValid: Out(1)
    rxError: Out(1)

    def __init__(self, *, divisor: int) -> None:
        if divisor < 4:
            raise ValueError(f"a bit must last at least 4 clocks, not {divisor}")
        self.divisor = divisor
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        line = Signal(init=1)
        previous = Signal(init=1)
        m.submodules.synchroniser = FFSynchronizer(self.rx, line, init=1)
        receiving = Signal()
        noisy = Signal()
        phase = Signal(range(self.divisor))
        bit = Signal(range(STOP_BIT + 1))
        steady_from, steady_to = 3 * self.divisor // 8, 5 * self.divisor // 8

        m.d.sync += [previous.eq(line), self.rxValid.eq(0), self.rxError.eq(0)]
        with m.If(~receiving):
            m.d.sync += [receiving.eq(previous & ~line), phase.eq(1), bit.eq(0), noisy.eq(0)]
        with m.Else():
            m.d.sync += phase.eq(phase + 1)
            moved = (line != previous) & (phase > steady_from) & (phase <= steady_to)
            with m.If(moved):
                m.d.sync += noisy.eq(1)

            with m.If((phase == steady_from) & (bit == START_BIT) & line):
                m.d.sync += receiving.eq(0)
            with m.Elif((phase == steady_to) & (bit == STOP_BIT)):
                sound = line & ~noisy & ~moved
                m.d.sync += [receiving.eq(0), self.rxValid.eq(sound), self.rxError.eq(~sound)]
            with m.Elif(phase == steady_to):
                m.d.sync += self.rxData.eq(Cat(self.rxData[1:], line))  # the start bit falls out
            with m.Elif(phase == self.divisor - 1):
                m.d.sync += [phase.eq(0), bit.eq(bit + 1)]
        return ResetInserter(self.reset)(m)
