"""The table: every module and one to six players, joined by the names of their ports."""

from collections.abc import Sequence

from amaranth import Module, Signal, Value
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.banker import Banker
from blackjack_hdl.card_counter import CardCounter
from blackjack_hdl.card_generator import CardGenerator
from blackjack_hdl.controller import Controller
from blackjack_hdl.players.house import HousePlayer
from blackjack_hdl.ports import ports_of
from blackjack_hdl.score_keeper import ScoreKeeper
from blackjack_hdl.self_test import SelfTest
from blackjack_models.rules import Rules
from blackjack_models.signals import CARD_BITS, HOUSE, SEED_BITS, Action


class Table(wiring.Component):
    """A whole game. `players` have the ports of `SeatSignature`, or some of them.

    `globalReset` resets everything and loads `seed`; the first hand starts 32 clocks after it.
    `reset` starts a new game and lets the random streams go on. With `listEnable` the cards come
    from `listCard` (0 when there are no more), and `listNext` asks for the next. `signature` is
    what the self-test expects of these rules and this many seats.

    The outputs are the table's bus: all that the controller, card generator, card counter, score
    keeper and banker drive, and the answer of the player being served. The 2005 design shared
    tri-state wires; an FPGA has none inside, so `playerID` drives a multiplexer.
    """

    def __init__(
        self, rules: Rules, players: Sequence[wiring.Component], *, rng: str, signature: int
    ) -> None:
        self.seats = len(players)
        rules.check_seats(self.seats)
        self.players = players
        self.house = HousePlayer(rules)
        self.selfTest = SelfTest(rules, signature=signature)
        self.controller = Controller(rules, seats=self.seats)
        self.cardGenerator = CardGenerator(
            decks=rules.decks, refill_after=rules.refill_after, rng=rng
        )
        self.cardCounter = CardCounter(rules)
        self.scoreKeeper = ScoreKeeper(rules, seats=self.seats)
        self.banker = Banker(rules, seats=self.seats)

        self.bus: dict[str, Signal] = {}
        for part in (self.cardGenerator, self.cardCounter, self.scoreKeeper, self.banker):
            self.bus |= ports_of(part, Out)
        self.bus |= ports_of(self.controller, Out)  # last, so that `state` is the controller's
        super().__init__(
            {
                "globalReset": In(1),
                "reset": In(1),
                "seed": In(SEED_BITS),
                "bistEnable": In(1),
                "bistDone": Out(1),
                "bistPass": Out(1),
                "listEnable": In(1),
                "listCard": In(CARD_BITS),
                "cgBist": Out(1),
                "pHit": Out(1),
                "pStand": Out(1),
                "bet": Out(rules.chip_bits),
                "seatAction": Out(Action),  # the part of `action` that belongs to `playerID`
                **{name: Out(signal.shape()) for name, signal in self.bus.items()},
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        test = self.selfTest
        gameReset = Signal()
        seatReset = Signal()
        nextListCard = Signal(CARD_BITS)
        m.d.comb += [getattr(self, name).eq(signal) for name, signal in self.bus.items()]
        m.d.comb += [
            gameReset.eq(self.globalReset | self.reset | test.restart),
            seatReset.eq(gameReset | test.testing),
            self.cgBist.eq(self.listEnable | test.testing),
            self.bistDone.eq(test.bistDone),
            self.bistPass.eq(test.bistPass),
            nextListCard.eq(self.listCard),
        ]

        self._join(m, "controller", self.controller, reset=gameReset)
        self._join(m, "cardGenerator", self.cardGenerator, reset=gameReset, listCard=nextListCard)
        self._join(m, "cardCounter", self.cardCounter, reset=gameReset)
        self._join(m, "scoreKeeper", self.scoreKeeper, reset=gameReset)
        self._join(m, "banker", self.banker, reset=gameReset)
        self._join(
            m, "selfTest", test, reset=self.globalReset | self.reset, listNext=self.bus["listNext"]
        )
        self._join(m, "house", self.house, reset=gameReset, enable=self.houseEnable, action=0)
        actions = [self.action.word_select(index, 2) for index in range(self.seats)]
        for index, player in enumerate(self.players):
            own = {"reset": seatReset, "enable": self.enable[index], "action": actions[index]}
            self._join(m, f"seat{index + 1}", player, **own)

        with m.Switch(self.playerID):
            for index, player in enumerate(self.players):
                with m.Case(index + 1):
                    self._listen_to(m, player)
                    m.d.comb += self.seatAction.eq(actions[index])
            with m.Case(HOUSE):
                self._listen_to(m, self.house)

        # The self-test borrows the table. The seats, and any list outside, never know.
        with m.If(test.testing):
            m.d.comb += [self.enable.eq(0), self.listNext.eq(0), nextListCard.eq(test.bistCard)]
            with m.If(self.playerID != HOUSE):
                m.d.comb += [
                    self.pHit.eq(test.bistHit),
                    self.pStand.eq(test.bistStand),
                    self.bet.eq(test.bistBet),
                ]
        return m

    def _join(self, m: Module, name: str, part: wiring.Component, **own: Value | int) -> None:
        """Add a part. Each of its inputs takes the table's signal of that name, or its `own`."""
        m.submodules[name] = part
        for port, signal in ports_of(part, In).items():
            m.d.comb += signal.eq(own[port] if port in own else getattr(self, port))

    def _listen_to(self, m: Module, player: wiring.Component) -> None:
        m.d.comb += [
            self.pHit.eq(player.pHit),
            self.pStand.eq(player.pStand),
            self.bet.eq(getattr(player, "bet", 1)),
        ]
