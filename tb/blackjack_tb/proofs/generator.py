"""What the proofs of the table leave to the real random streams."""

from amaranth import Module, Signal
from amaranth.hdl import Assert, Assume, Cover

from blackjack_hdl.streams import Streams
from blackjack_models.constants import MIX_CLOCKS
from blackjack_tb.proofs.proof import Proof, free


class Generator(Proof):
    """Two of them, with one seed. Their words are drawn at different times, and so differ."""

    claim = (
        f"The streams are ready {MIX_CLOCKS} clocks after a reset, "
        "and from then on `random` takes nothing from the cards."
    )
    scope = "The real streams at their full width, with any seed and no assumptions."

    def __init__(self, rng: str) -> None:
        super().__init__()
        self.streams, self.twin = Streams(rng), Streams(rng)

    def build(self, m: Module) -> None:
        m.submodules.streams, m.submodules.twin = a, b = self.streams, self.twin
        free(m, a.seed, a.step, b.step, a.stepNoise)
        m.d.comb += [a.globalReset.eq(self.globalReset), b.globalReset.eq(self.globalReset)]
        m.d.comb += [b.seed.eq(a.seed), b.stepNoise.eq(a.stepNoise)]

        self.clocks = Signal(range(MIX_CLOCKS + 1))
        with m.If(self.globalReset):
            m.d.sync += self.clocks.eq(0)
        with m.Elif(self.clocks < MIX_CLOCKS):
            m.d.sync += self.clocks.eq(self.clocks + 1)
        self.wereAlike = Signal()
        m.d.sync += self.wereAlike.eq(a.ready & (a.noise == b.noise) & ~self.globalReset)

    def claims(self, m: Module) -> None:
        a, b = self.streams, self.twin
        for streams in (a, b):
            m.d.comb += Assert(streams.ready == (self.clocks == MIX_CLOCKS))
        with m.If(self.wereAlike):
            m.d.comb += Assert((a.noise == b.noise) & (a.random == b.random))

    def invariants(self, m: Module) -> None:
        for streams in (self.streams, self.twin):
            m.d.comb += Assert(streams.ready | (streams.mixed == self.clocks))

    def covers(self, m: Module) -> None:
        m.d.comb += Cover(self.wereAlike & (self.streams.word != self.twin.word))

    def hints(self, m: Module) -> None:
        m.d.comb += Assume(self.streams.seed == 0)
