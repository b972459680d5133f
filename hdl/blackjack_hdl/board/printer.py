"""The printer: phrases from a ROM, with a number in decimal."""

from itertools import accumulate

from amaranth import Cat, Module, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.memory import Memory
from amaranth.lib.wiring import In, Out

from blackjack_models.dialogue import Phrase
from blackjack_models.dialogue import PrinterState as State

# Yosys 0.71 scrambles an iCE40 ROM that leaves any bit of a block RAM undefined. So the end of a
# phrase uses the bit that ASCII doesn't, and the ROM's depth is a power of two.
END = 0x80
_TEXTS = [[*phrase.text().encode("ascii"), END] for phrase in Phrase]
ROM = [character for text in _TEXTS for character in text]
ADDRESSES = dict(zip(Phrase, accumulate(map(len, _TEXTS), initial=0), strict=False))


class Printer(wiring.Component):
    """`say` starts the `phrase` at that one of `ADDRESSES`, and takes its `number`.

    It is `busy` from the next clock until the last character has gone. A character takes two
    clocks, or as long as `txReady` stays low.
    """

    def __init__(self, *, number_bits: int) -> None:
        super().__init__(
            {
                "reset": In(1),
                "state": Out(State),
                "say": In(1),
                "phrase": In(range(len(ROM))),
                "number": In(number_bits),
                "busy": Out(1),
                "txData": Out(8),
                "txValid": Out(1),
                "txReady": In(1),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.rom = rom = Memory(shape=8, depth=2 ** len(self.phrase), init=ROM)
        text = rom.read_port()
        places = len(str(2 ** len(self.number) - 1))
        binary = Signal.like(self.number)
        decimal = Signal(4 * places)
        steps = Signal(range(len(binary)))  # the bits still to convert, then the digits to send
        begun = Signal()  # the leading zeros are past
        m.d.comb += self.busy.eq(self.state != State.IDLE)

        with m.Switch(self.state):
            with m.Case(State.IDLE):
                m.d.sync += [text.addr.eq(self.phrase), binary.eq(self.number)]
                with m.If(self.say):
                    m.d.sync += self.state.eq(State.FETCH)
            with m.Case(State.FETCH):
                m.d.sync += self.state.eq(State.SEND)
            with m.Case(State.SEND):
                m.d.sync += [decimal.eq(0), steps.eq(len(binary) - 1), begun.eq(0)]
                with m.If(text.data == END):
                    m.d.sync += self.state.eq(State.IDLE)
                with m.Elif(text.data == ord("#")):
                    m.d.sync += [text.addr.eq(text.addr + 1), self.state.eq(State.CONVERT)]
                with m.Else():
                    m.d.comb += [self.txData.eq(text.data), self.txValid.eq(1)]
                    with m.If(self.txReady):
                        m.d.sync += [text.addr.eq(text.addr + 1), self.state.eq(State.FETCH)]
            with m.Case(State.CONVERT):
                m.d.sync += Cat(binary, decimal).eq(Cat(0, binary, _ready_to_double(m, decimal)))
                m.d.sync += steps.eq(steps - 1)
                with m.If(steps == 0):
                    m.d.sync += [steps.eq(places - 1), self.state.eq(State.DIGITS)]
            with m.Case(State.DIGITS):
                digit = decimal[-4:]
                m.d.comb += self.txData.eq(ord("0") | digit)
                m.d.comb += self.txValid.eq(begun | (digit != 0) | (steps == 0))
                with m.If(self.txReady | ~self.txValid):
                    m.d.sync += [decimal.eq(decimal << 4), steps.eq(steps - 1)]
                    m.d.sync += begun.eq(self.txValid)
                    with m.If(steps == 0):
                        m.d.sync += self.state.eq(State.SEND)
        return ResetInserter(self.reset)(m)


def _ready_to_double(m: Module, decimal: Signal) -> Signal:
    """Double dabble: with 3 added, a digit of 5 or more carries properly when it is shifted."""
    adjusted = Signal.like(decimal)
    for place in range(len(decimal) // 4):
        digit = decimal.word_select(place, 4)
        with m.If(digit >= 5):
            m.d.comb += adjusted.word_select(place, 4).eq(digit + 3)
        with m.Else():
            m.d.comb += adjusted.word_select(place, 4).eq(digit)
    return adjusted
