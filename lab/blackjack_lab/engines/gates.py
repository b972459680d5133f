"""The `gates` engine: the synthesised table, with the protocol monitor on."""

from collections.abc import Iterator

from amaranth import Cat, Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.ports import ports_of
from blackjack_lab.engines import card_window
from blackjack_lab.engines.game import GameSetup
from blackjack_lab.gates.build import build
from blackjack_lab.gates.machine import Machine
from blackjack_models.record import GameRecord
from blackjack_models.signals import SEED_BITS
from blackjack_tb.design import Design
from blackjack_tb.trace import TraceReader, trace_words

STRIDE = card_window.CARDS  # clocks between two visits from Python; each takes at most one card


class TracedTable(wiring.Component):
    """The table with its trace on ports."""

    def __init__(self, design: Design) -> None:
        self.table = design.table()
        self.widths = {name: len(Cat(port)) for name, port in ports_of(self.table, Out).items()}
        self.words = trace_words(self.widths)
        super().__init__(
            {
                "globalReset": In(1),
                "seed": In(SEED_BITS),
                "listEnable": In(1),
                "window": card_window.PORT,
                **{name: Out(word.width) for name, word in self.words.items()},
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.table = table = self.table
        card_window.feed(m, table, self.window)
        m.d.comb += [
            table.globalReset.eq(self.globalReset),
            table.seed.eq(self.seed),
            table.listEnable.eq(self.listEnable),
        ]
        # One game has no reset but the first.
        signals = dict.fromkeys(("globalReset", "gameReset", "reset"), self.globalReset)
        signals |= ports_of(table, Out)
        for name, word in self.words.items():
            m.d.comb += getattr(self, name).eq(Cat(signals[part] for part in reversed(word.names)))
        return m


def play(setup: GameSetup) -> GameRecord:
    traced = TracedTable(setup.design)
    machine = Machine(build(traced, lanes=64, quick=True))
    reader = TraceReader(traced.widths, len(setup.design.seats))

    def lines(clocks: int) -> Iterator[str]:
        words = (word[:, 0].tolist() for word in machine.trace(list(traced.words), clocks))
        return (f"{c:x} {s:x} {r:x}" for c, s, r in zip(*words, strict=True))

    def trace() -> Iterator[str]:
        machine["seed"] = setup.seed
        machine["listEnable"] = int(setup.cards is not None)
        machine["globalReset"] = 1
        yield from lines(1)
        machine["globalReset"] = 0
        while True:
            if setup.cards:
                machine["window"] = card_window.contents(setup.cards, reader.cards_listed)
            yield from lines(STRIDE)

    return setup.record_trace(reader, trace())
