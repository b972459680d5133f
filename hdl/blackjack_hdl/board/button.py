"""A push button."""

from amaranth import Module, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.cdc import FFSynchronizer
from amaranth.lib.wiring import In, Out


class Button(wiring.Component):
    """One clock of `pressed` for each press, however long it lasts and however it bounces.

    The contact must hold a new level for `debounce` clocks in a row before it is believed.
    """

    reset: In(1)
    contact: In(1)
    pressed: Out(1)

    def __init__(self, *, debounce: int) -> None:
        self.debounce = debounce
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        level = Signal()
        down = Signal(init=1)  # a button held from power-up would give the same seed every time
        m.submodules.synchroniser = FFSynchronizer(self.contact, level)
        held = Signal(range(self.debounce))

        m.d.sync += [held.eq(0), self.pressed.eq(0)]
        with m.If(level != down):
            with m.If(held == self.debounce - 1):
                m.d.sync += [down.eq(level), self.pressed.eq(level)]
            with m.Else():
                m.d.sync += held.eq(held + 1)
        return ResetInserter(self.reset)(m)
