"""Long sums, in a form that the solver can follow."""

from collections.abc import Sequence
from itertools import pairwise

from amaranth import Cat, Module, Mux, Signal, Value
from amaranth.hdl import Assert

from blackjack_hdl.shoe import Shoe
from blackjack_models.signals import RANKS


class RunningSums:
    """A register for each term, which holds the sum up to there.

    The solver never finishes with a sum of thirteen counts, but it can see that each of these is
    the one before plus a term. A term goes up by one when it `grows`, to no more than `most`.
    """

    def __init__(
        self, m: Module, name: str, terms: Sequence[Value], *, grows: Value, clear: Value, most: int
    ) -> None:
        self.terms, self.most = terms, most
        self.sums = [
            Signal(range(most * len(terms) + 1), name=f"{name}{n}") for n in range(len(terms))
        ]
        self.total = self.sums[-1]
        for n, running in enumerate(self.sums):
            m.d.sync += running.eq(Mux(clear, 0, running + grows[: n + 1].any()))

    def invariants(self, m: Module) -> None:
        for n, (before, running) in enumerate(pairwise([0, *self.sums])):
            m.d.comb += Assert(running == before + self.terms[n])
            m.d.comb += Assert((self.terms[n] <= self.most) & (running <= self.most * (n + 1)))


class Drawn(RunningSums):
    """The cards that have left the shoe, summed from the kings down."""

    def __init__(self, m: Module, shoe: Shoe) -> None:
        self.shoe, ranks = shoe, RANKS[::-1]
        gone = [(shoe.per_rank - shoe.counts[rank]).as_unsigned() for rank in ranks]
        grows = Cat(shoe.draw & shoe.found & (shoe.rank == rank) for rank in ranks)
        super().__init__(m, "drawn", gone, grows=grows, clear=shoe.refill, most=shoe.per_rank)

    def down_to(self, rank: int) -> Signal:
        return self.sums[-rank]

    def invariants(self, m: Module) -> None:
        super().invariants(m)
        m.d.comb += Assert(self.shoe.drawn == self.total)
