"""The card generator: draws cards from the shoe, at random or from a fixed list."""

from amaranth import Module, Signal
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.shoe import Shoe
from blackjack_hdl.streams import Streams
from blackjack_models.signals import CARD_BITS, RANDOM_BITS, SEED_BITS, HoleState


class CardGenerator(wiring.Component):
    """Each clock with `cgIssue` or `cgHole` high is one try at a card.

    A try that finds one raises `issued` or `holeDrawn` on the next clock. A random try misses
    now and then, so hold the request until it is answered. `cgShow` issues the hole card on the
    next clock; until then its rank is on no port. Make one request at a time, once `cgReady`.

    With `cgBist` the card is `listCard`, and `listNext` says that it was taken. If it is 0, or
    the shoe doesn't hold it, `cgEmpty` is high on that clock and nothing is drawn.
    """

    globalReset: In(1)
    reset: In(1)
    seed: In(SEED_BITS)
    cgReady: Out(1)
    cgNewHand: In(1)
    refill: Out(1)
    cgIssue: In(1)
    cgHole: In(1)
    cgShow: In(1)
    issued: Out(1)
    card: Out(CARD_BITS)
    holeDrawn: Out(HoleState)
    cgBist: In(1)
    listCard: In(CARD_BITS)
    listNext: Out(1)
    cgEmpty: Out(1)
    random: Out(RANDOM_BITS)

    def __init__(self, *, decks: int, refill_after: int, rng: str) -> None:
        self.shoe = Shoe(decks=decks, refill_after=refill_after)
        self.streams = Streams(rng)
        self.hole = Signal(CARD_BITS)
        super().__init__()

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.shoe = shoe = self.shoe
        m.submodules.streams = streams = self.streams
        resetting = self.globalReset | self.reset
        m.d.comb += [
            streams.globalReset.eq(self.globalReset),
            streams.seed.eq(self.seed),
            streams.stepNoise.eq((self.cgNewHand | self.issued) & ~self.reset),
            self.random.eq(streams.random),
            self.cgReady.eq(streams.ready),
            self.refill.eq(self.cgNewHand & shoe.refillDue),
            shoe.refill.eq(self.refill | resetting),
            shoe.draw.eq(self.cgIssue | self.cgHole),
        ]

        with m.If(self.cgBist):
            m.d.comb += [
                shoe.rank.eq(self.listCard),
                self.listNext.eq(shoe.draw & shoe.found),
                self.cgEmpty.eq(shoe.draw & ~shoe.found),
            ]
        with m.Else():
            first, spare, slot = streams.word[:4], streams.word[4:8], streams.word[8:]
            m.d.comb += [shoe.slot.eq(slot), streams.step.eq(shoe.draw)]
            # Three of the 16 codes are no rank. A spare turns most of those misses into tries.
            with m.If(first.matches(0, 14, 15)):
                m.d.comb += shoe.rank.eq(spare)
            with m.Else():
                m.d.comb += shoe.rank.eq(first)

        hole = self.hole
        m.d.sync += [self.issued.eq(0), self.card.eq(0)]
        with m.If(resetting):
            m.d.sync += [self.holeDrawn.eq(HoleState.EMPTY), hole.eq(0)]
        with m.Elif(self.cgIssue & shoe.found):
            m.d.sync += [self.issued.eq(1), self.card.eq(shoe.rank)]
        with m.Elif(self.cgHole & shoe.found):
            m.d.sync += [self.holeDrawn.eq(HoleState.HELD), hole.eq(shoe.rank)]
        with m.Elif(self.cgShow & self.holeDrawn):
            m.d.sync += [self.holeDrawn.eq(HoleState.EMPTY), self.issued.eq(1), self.card.eq(hole)]
        return m
