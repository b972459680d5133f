"""A board's top level: the console, with a UART, two buttons and the LEDs."""

from amaranth import Module, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.board.button import Button
from blackjack_hdl.board.console import Console
from blackjack_hdl.board.croupier import LEDS
from blackjack_hdl.board.receiver import Receiver
from blackjack_hdl.board.transmitter import Transmitter
from blackjack_models.dialogue import BAUD
from blackjack_models.signals import SEED_BITS

DEBOUNCE_SECONDS = 0.01


class Top(wiring.Component):
    """The same for every board. Buttons and LEDs are active high; `rx` and `tx` idle high.

    `divisor` is the clocks in a bit, and `debounce` those for which a button must hold still.
    """

    def __init__(self, console: Console, *, divisor: int, debounce: int) -> None:
        self.console = console
        self.divisor = divisor
        self.debounce = debounce
        super().__init__(
            {
                "reset": In(1),
                "rx": In(1, init=1),
                "tx": Out(1),
                "hitButton": In(1),
                "standButton": In(1),
                **dict.fromkeys(LEDS, Out(1)),
            }
        )

    @classmethod
    def at(cls, console: Console, *, hertz: float) -> "Top":
        return cls(console, divisor=round(hertz / BAUD), debounce=round(hertz * DEBOUNCE_SECONDS))

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.console = console = self.console
        m.submodules.receiver = receiver = Receiver(divisor=self.divisor)
        m.submodules.transmitter = transmitter = Transmitter(divisor=self.divisor)
        m.submodules.hit = hit = Button(debounce=self.debounce)
        m.submodules.stand = stand = Button(debounce=self.debounce)

        # Nobody can time a key to one clock, so the clocks until the first one make a seed.
        seed = Signal(SEED_BITS)
        with m.If(~console.seeded):
            m.d.sync += seed.eq(seed + 1)

        parts = (console, receiver, transmitter, hit, stand)
        m.d.comb += [part.reset.eq(self.reset) for part in parts]
        m.d.comb += [getattr(self, led).eq(getattr(console, led)) for led in LEDS]
        m.d.comb += [
            console.seed.eq(seed),
            receiver.rx.eq(self.rx),
            console.rxData.eq(receiver.rxData),
            console.rxValid.eq(receiver.rxValid),
            console.rxError.eq(receiver.rxError),
            transmitter.txData.eq(console.txData),
            transmitter.txValid.eq(console.txValid),
            console.txReady.eq(transmitter.txReady),
            self.tx.eq(transmitter.tx),
            hit.contact.eq(self.hitButton),
            stand.contact.eq(self.standButton),
            console.hitPressed.eq(hit.pressed),
            console.standPressed.eq(stand.pressed),
        ]
        return m
