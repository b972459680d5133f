"""The card log: the cards that are face up on the table."""

from amaranth import Cat, Module, ResetInserter, Signal
from amaranth.lib import wiring
from amaranth.lib.memory import Memory
from amaranth.lib.wiring import In, Out

from blackjack_hdl.hand import Hand
from blackjack_models.signals import CARD_BITS, HOUSE, ID_BITS, TOTAL_BITS

MOST_CARDS = 255  # seven hands hold at most 22 cards each


class CardLog(wiring.Component):
    """The table keeps only totals. This keeps the cards, so that a hand can be shown whole.

    `add` stores `card` for `playerID`, and starts a search for that player's cards, oldest
    first. Each is `found` with its `rank` until `next`. When the search is `over`, `total` is
    their worth. `held` says that the player already has a card.
    """

    reset: In(1)
    playerID: In(ID_BITS)
    card: In(CARD_BITS)
    add: In(1)
    held: Out(1)
    found: Out(1)
    rank: Out(CARD_BITS)
    next: In(1)
    over: Out(1)
    total: Out(TOTAL_BITS)

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.hand = hand = Hand()
        m.submodules.log = log = Memory(shape=CARD_BITS + ID_BITS, depth=MOST_CARDS + 1, init=[])
        newest, entry = log.write_port(), log.read_port()
        owner = entry.data[CARD_BITS:]
        fetched = Signal()  # `entry.data` has caught up with its address
        holders = Signal(HOUSE + 1)
        m.d.comb += [
            newest.data.eq(Cat(self.card, self.playerID)),
            newest.en.eq(self.add),
            self.held.eq(holders.bit_select(self.playerID, 1)),
            self.over.eq(entry.addr == newest.addr),
            self.found.eq(fetched & (owner == self.playerID)),
            self.rank.eq(entry.data),
            hand.clear.eq(self.add),
            hand.take.eq(self.next),
            hand.card.eq(self.rank),
            self.total.eq(hand.total),
        ]

        with m.If(self.add):
            m.d.sync += [newest.addr.eq(newest.addr + 1), entry.addr.eq(0), fetched.eq(0)]
            m.d.sync += holders.bit_select(self.playerID, 1).eq(1)
        with m.Elif(~fetched):
            m.d.sync += fetched.eq(~self.over)
        with m.Elif(self.next | ~self.found):
            m.d.sync += [entry.addr.eq(entry.addr + 1), fetched.eq(0)]
        return ResetInserter(self.reset)(m)
