"""The sending half of the UART."""

from amaranth import Cat, Module, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

FRAME_BITS = 10


class Transmitter(wiring.Component):
    """Takes `txData` on a clock with `txValid` and `txReady`, and sends it at `divisor` clocks a
    bit. It is ready again on the stop bit's last clock, so bytes can follow with no gap."""

    reset: In(1)
    txData: In(8)
    txValid: In(1)
    txReady: Out(1)
    tx: Out(1, init=1)

    def __init__(self, *, divisor: int) -> None:
        self.divisor = divisor
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        waiting = Signal(8)
        bitsLeft = Signal(range(FRAME_BITS))
        clocksLeft = Signal(range(self.divisor))

        with m.If(clocksLeft != 0):
            m.d.sync += clocksLeft.eq(clocksLeft - 1)
        with m.Elif(bitsLeft != 0):
            m.d.sync += [
                Cat(self.tx, waiting).eq(Cat(waiting, 1)),  # the first 1 in is the stop bit
                bitsLeft.eq(bitsLeft - 1),
                clocksLeft.eq(self.divisor - 1),
            ]
        with m.Else():
            m.d.comb += self.txReady.eq(1)
            with m.If(self.txValid):
                m.d.sync += [
                    Cat(self.tx, waiting).eq(Cat(0, self.txData)),
                    bitsLeft.eq(FRAME_BITS - 1),
                    clocksLeft.eq(self.divisor - 1),
                ]
        return ResetInserter(self.reset)(m)
