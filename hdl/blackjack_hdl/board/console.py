"""The console: the whole game behind a stream of bytes."""

from amaranth import EnableInserter, Module
from amaranth.lib import wiring
from amaranth.lib.wiring import In, Out

from blackjack_hdl.board.croupier import LEDS, Croupier, view_of_table
from blackjack_hdl.board.line_reader import LineReader
from blackjack_hdl.board.printer import Printer
from blackjack_hdl.players.human import HumanPlayer
from blackjack_hdl.ports import of_seats
from blackjack_hdl.table import Table
from blackjack_models.rules import Rules
from blackjack_models.signals import CARD_BITS, NOBODY, SEED_BITS, ControllerState


class Console(wiring.Component):
    """A table with at most one `HumanPlayer`, and a croupier to speak for it.

    A byte comes in with one clock of `rxValid`. `rxReady` says that it would be used; a UART
    can't wait for that, but a simulation can. A byte goes out on a clock with `txValid` and
    `txReady`. `seed` is read on the first clock of `seeded`. The list's ports are the table's.
    """

    def __init__(self, rules: Rules, table: Table) -> None:
        self.rules = rules
        self.table = table
        people = (n for n, p in enumerate(table.players, 1) if isinstance(p, HumanPlayer))
        self.person = next(people, NOBODY)
        self.croupier = Croupier(rules, seats=table.seats, person=self.person)
        self.reader = LineReader(chip_bits=rules.chip_bits)
        self.printer = Printer(number_bits=len(self.croupier.number))
        super().__init__(
            {
                "reset": In(1),
                "seed": In(SEED_BITS),
                "seeded": Out(1),
                "listEnable": In(1),
                "listCard": In(CARD_BITS),
                "listNext": Out(1),
                "rxData": In(8),
                "rxValid": In(1),
                "rxError": In(1),
                "rxReady": Out(1),
                "txData": Out(8),
                "txValid": Out(1),
                "txReady": In(1),
                "hitPressed": In(1),
                "standPressed": In(1),
                **dict.fromkeys(LEDS, Out(1)),
            }
        )

    def elaborate(self, platform: object) -> Module:
        m = Module()
        m.submodules.croupier = croupier = self.croupier
        m.submodules.reader = reader = self.reader
        m.submodules.printer = printer = self.printer
        self._join_table(m)

        m.d.comb += [part.reset.eq(self.reset) for part in (croupier, reader, printer)]
        m.d.comb += [getattr(self, name).eq(getattr(croupier, name)) for name in (*LEDS, "seeded")]
        m.d.comb += [
            reader.rxData.eq(self.rxData),
            reader.rxValid.eq(self.rxValid),
            reader.rxError.eq(self.rxError),
            reader.asking.eq(croupier.asking),
            reader.forget.eq(croupier.waiting),
            self.rxReady.eq(reader.rxReady | croupier.waiting),
            croupier.key.eq(self.rxValid),
            croupier.hitPressed.eq(self.hitPressed),
            croupier.standPressed.eq(self.standPressed),
            croupier.replied.eq(reader.replied),
            croupier.reply.eq(reader.reply),
            croupier.typed.eq(reader.number),
            croupier.printing.eq(printer.busy),
            printer.say.eq(croupier.say),
            printer.phrase.eq(croupier.phrase),
            printer.number.eq(croupier.number),
        ]

        # An echo goes out before the answer to it.
        with m.If(reader.txValid):
            self._send_from(m, reader)
        with m.Else():
            self._send_from(m, printer)
        return m

    def _send_from(self, m: Module, part: wiring.Component) -> None:
        m.d.comb += [
            self.txData.eq(part.txData),
            self.txValid.eq(part.txValid),
            part.txReady.eq(self.txReady),
        ]

    def _join_table(self, m: Module) -> None:
        table, croupier = self.table, self.croupier
        m.submodules.gameTable = EnableInserter(croupier.step)(table)
        m.d.comb += [
            table.globalReset.eq(croupier.globalReset),
            table.reset.eq(croupier.newGame),
            table.bistEnable.eq(croupier.bistEnable),
            table.seed.eq(self.seed),
            table.listEnable.eq(self.listEnable),
            table.listCard.eq(self.listCard),
            self.listNext.eq(table.listNext & croupier.step & ~table.globalReset),
        ]

        # Registers, so that nothing of the croupier's is added to the table's longest paths.
        for name in view_of_table(self.rules):
            m.d.sync += getattr(croupier, name).eq(getattr(table, name))
        m.d.sync += [
            croupier.betting.eq(table.state == ControllerState.BETS),
            croupier.answered.eq(
                table.controller.asking & (table.pHit | table.pStand) | table.foul
            ),
        ]
        everybodys = of_seats(table, "chips")
        with m.Switch(croupier.listed):
            for seat, chips in enumerate(everybodys, 1):
                with m.Case(seat):
                    m.d.sync += croupier.chips.eq(chips)
        # One rank at a time takes six comparators, where the score keeper's ranks take thirty.
        m.d.sync += croupier.rank.eq(1 + sum(chips > croupier.chips for chips in everybodys))

        if self.person:
            human = table.players[self.person - 1]
            m.d.comb += [
                human.chosenBet.eq(croupier.chosenBet),
                human.choseHit.eq(croupier.choseHit),
            ]
            m.d.sync += croupier.ruined.eq(~table.solvent[self.person - 1])
