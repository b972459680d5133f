"""The line reader: echoes what a person types, and works out what they meant."""

from amaranth import Module, ResetInserter, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.memory import Memory
from amaranth.lib.wiring import In, Out

from blackjack_models.dialogue import BET_KEYS, ERASE_KEYS, LINE_LIMIT, NEW_LINE, RUB_OUT, Reply
from blackjack_models.dialogue import ReaderState as State

CR, LF = NEW_LINE.encode()


class LineReader(wiring.Component):
    """While `asking`, reads one line, ended by CR, LF or both. Then `replied` stays high.

    A line counts only if every byte of it was seen and was text. A byte that is damaged, that
    finds the line full, or that comes without `rxReady` makes its whole line `GARBLED`: the rest
    of "150" must never pass for a bet of 50. `forget` excuses all bytes so far, unless this clock's
    could have begun a bet. `number` stops at a value above any balance.
    """

    def __init__(self, *, chip_bits: int) -> None:
        super().__init__(
            {
                "reset": In(1),
                "state": Out(State),
                "rxData": In(8),
                "rxValid": In(1),
                "rxError": In(1),
                "rxReady": Out(1),
                "txData": Out(8),
                "txValid": Out(1),
                "txReady": In(1),
                "asking": In(1),
                "forget": In(1),
                "replied": Out(1),
                "reply": Out(Reply),
                "number": Out(chip_bits + 1),
            }
        )
        self.line = Memory(shape=8, depth=LINE_LIMIT, init=[])
        self.length = Signal(range(LINE_LIMIT + 1))
        self.echo = Signal(8 * len(RUB_OUT))  # bytes to send, the first lowest
        self.spoilt = Signal()  # the line now arriving can't be trusted
        self.letters = Signal(range(LINE_LIMIT))  # how many of the reply's have been parsed
        self.gap = Signal()  # a space has followed them

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.line = self.line
        stored = self.line.read_port()
        parsed = Signal.like(self.length)
        m.d.comb += stored.addr.eq(parsed)

        m.d.comb += [self.txData.eq(self.echo), self.txValid.eq(self.txData != 0)]
        with m.If(self.txValid & self.txReady):
            m.d.sync += self.echo.eq(self.echo >> 8)

        with m.Switch(self.state):
            with m.Case(State.CLOSED):
                m.d.sync += [self.state.eq(State.LISTEN), self.reply.eq(Reply.EMPTY)]
                cleared = (self.length, parsed, self.number, self.letters, self.gap)
                m.d.sync += [register.eq(0) for register in cleared]
            with m.Case(State.LISTEN):
                m.d.comb += self.rxReady.eq(self.asking & ~self.txValid)
            with m.Case(State.FETCH):
                with m.If(parsed == self.length):
                    m.d.sync += self.state.eq(State.DONE)
                with m.Else():
                    m.d.sync += self.state.eq(State.PARSE)
            with m.Case(State.PARSE):
                self._parse(m, stored.data)
                m.d.sync += [parsed.eq(parsed + 1), self.state.eq(State.FETCH)]
            with m.Case(State.DONE):
                m.d.comb += self.replied.eq(1)

        self._take_key(m)
        with m.If(~self.asking):
            m.d.sync += self.state.eq(State.CLOSED)
        with m.If(self.forget):
            m.d.sync += self.spoilt.eq(self.rxValid & self.rxData.matches(*BET_KEYS.encode()))
        return ResetInserter(self.reset)(m)

    def _take_key(self, m: Module) -> None:
        key = self.rxData
        enter = key.matches(CR, LF)
        afterReturn = Signal()
        store = self.line.write_port()
        m.d.comb += [store.addr.eq(self.length), store.data.eq(key)]

        with m.If(self.rxError):
            m.d.sync += [self.spoilt.eq(1), afterReturn.eq(0)]
        with m.Elif(self.rxValid):
            m.d.sync += afterReturn.eq(key == CR)
            with m.If(afterReturn & (key == LF)):
                pass
            with m.Elif(~self.rxReady):
                # A line that was missed to its very end leaves the next one clean.
                m.d.sync += self.spoilt.eq(~enter | (self.state == State.LISTEN))
            with m.Elif(enter):
                m.d.sync += [self.echo.eq(_bytes(NEW_LINE)), self.spoilt.eq(0)]
                with m.If(self.spoilt):
                    m.d.sync += [self.reply.eq(Reply.GARBLED), self.state.eq(State.DONE)]
                with m.Else():
                    m.d.sync += self.state.eq(State.FETCH)
            with m.Elif(key.matches(*ERASE_KEYS.encode())):
                with m.If(self.length != 0):
                    m.d.sync += [self.echo.eq(_bytes(RUB_OUT)), self.length.eq(self.length - 1)]
            with m.Elif((key < ord(" ")) | (key > ord("~")) | (self.length == LINE_LIMIT)):
                m.d.sync += self.spoilt.eq(1)
            with m.Else():
                m.d.comb += store.en.eq(1)
                m.d.sync += [self.echo.eq(key), self.length.eq(self.length + 1)]

    def _parse(self, m: Module, character: Value) -> None:
        def so_far(reply: Reply) -> Value:
            return self.reply.matches(Reply.EMPTY, reply)

        def spells(word: str) -> Value:
            expected = _bytes(word).word_select(self.letters, 8)  # 0 past its end
            return (character | 0x20) == expected  # that bit makes a letter lower case

        digit = character.matches(*b"0123456789")
        with m.If(character == ord(" ")):
            m.d.sync += self.gap.eq(self.reply != Reply.EMPTY)
        with m.Else():
            m.d.sync += self.letters.eq(self.letters + 1)
            with m.If(self.gap):
                m.d.sync += self.reply.eq(Reply.TYPO)
            with m.Elif(digit & so_far(Reply.NUMBER)):
                m.d.sync += self.reply.eq(Reply.NUMBER)
                longer = (self.number << 3) + (self.number << 1) + character[:4]
                top = len(self.number) - 1
                m.d.sync += [self.number.eq(longer), self.number[top].eq(longer[top:].any())]
            with m.Elif((character == ord("-")) & (self.reply == Reply.EMPTY)):
                m.d.sync += self.reply.eq(Reply.NEGATIVE)
            with m.Elif(spells("hit") & so_far(Reply.HIT)):
                m.d.sync += self.reply.eq(Reply.HIT)
            with m.Elif(spells("stand") & so_far(Reply.STAND)):
                m.d.sync += self.reply.eq(Reply.STAND)
            with m.Elif(~digit | (self.reply != Reply.NEGATIVE)):
                m.d.sync += self.reply.eq(Reply.TYPO)


def _bytes(text: str) -> Value:
    return Value.cast(int.from_bytes(text.encode(), "little"))
