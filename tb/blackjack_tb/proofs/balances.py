"""A balance changes only by its seat's settled bet, and never wraps."""

from amaranth import Module, Mux, Signal, Value
from amaranth.hdl import Assert, Assume, Cover

from blackjack_models.rules import Rules
from blackjack_models.signals import ACE, KING, Action
from blackjack_models.signals import ControllerState as State
from blackjack_tb.proofs.onlooker import Awaits, OnlookerProof, Seat
from blackjack_tb.proofs.proof import ever, first_match, implies


class Account:
    """A seat's own books. Amaranth widens a sum to hold any result, so these can't wrap."""

    def __init__(self, m: Module, seat: Seat, rules: Rules, *, payday: Value) -> None:
        name, p, most = f"seat{seat.number}", seat.ports, rules.most_chips
        self.before = Signal(rules.chip_bits, name=f"{name}Before")  # this hand
        self.stake = Signal(rules.chip_bits, name=f"{name}Stake")
        self.paid = Signal(name=f"{name}Paid")  # but not yet told

        gain, to = rules.blackjack_pays.as_integer_ratio()
        self.due = first_match(
            (p.action == Action.LOSE, self.before - self.stake),
            (p.action == Action.WIN, self.before + self.stake),
            (p.action == Action.BLACKJACK, self.before + self.stake * gain // to),
            otherwise=self.before,
        )
        self.after = Mux(self.due > most, most, self.due)

        with m.If(p.reset):
            m.d.sync += [self.before.eq(rules.starting_chips), self.stake.eq(0), self.paid.eq(0)]
        with m.Elif(seat.bets):
            m.d.sync += self.stake.eq(Mux(p.bet > self.before, self.before, p.bet))
        with m.Elif(payday & seat.waits_for(Awaits.RESULT)):
            m.d.sync += self.paid.eq(1)
        with m.Elif(seat.settled):
            m.d.sync += [self.before.eq(self.after), self.stake.eq(0), self.paid.eq(0)]


class Balances(OnlookerProof):
    claim = "A balance changes only by its seat's settled bet, and never wraps."

    def __init__(self, rules: Rules, seats: int) -> None:
        super().__init__(rules, seats)
        self.long_run = seats == 1  # only the smallest table plays on to the most chips
        if self.long_run:
            self.cover_clocks = range(70, 71)

    def build(self, m: Module) -> None:
        super().build(m)
        payday = self.table.takeAction
        self.accounts = {seat: Account(m, seat, self.rules, payday=payday) for seat in self.seats}

    def game_claims(self, m: Module) -> None:
        for seat, account in self.accounts.items():
            m.d.comb += Assert(seat.chips == Mux(account.paid, account.after, account.before))
            with m.If(seat.betting):
                m.d.comb += Assert(seat.ports.balance == account.before)
            with m.If(seat.settled):
                m.d.comb += Assert(account.paid & (seat.ports.balance == account.after))

    def game_invariants(self, m: Module) -> None:
        super().game_invariants(m)
        t = self.table
        telling = (t.state == State.RESULTS) & ~t.takeAction
        betsHeld = ~telling & ~t.state.matches(State.NEW_HAND, State.GAME_OVER)
        for (seat, account), stake in zip(self.accounts.items(), t.banker.stakes, strict=True):
            m.d.comb += [
                Assert(seat.chips == Mux(account.paid, account.after, account.before)),
                Assert(account.paid == (telling & seat.waits_for(Awaits.RESULT))),
                Assert(account.before <= self.rules.most_chips),
                Assert(account.stake <= account.before),
                Assert(implies(seat.waits_for(Awaits.NEXT_HAND, Awaits.BET), account.stake == 0)),
                Assert(implies(betsHeld, stake == account.stake)),
            ]

    def covers(self, m: Module) -> None:
        seat = self.seats[-1]
        account = self.accounts[seat]
        m.d.comb += Cover(ever(m, seat.settled & (account.after > account.before)))
        if self.long_run:
            m.d.comb += Cover(ever(m, seat.settled & (account.due > self.rules.most_chips)))
        else:
            m.d.comb += Cover(seat.settled & (account.after == 0))

    def hints(self, m: Module) -> None:
        super().hints(m)
        t = self.table
        if self.long_run:  # it bets all, and always has a blackjack
            p = self.seats[0].ports
            m.d.comb += [Assume(p.bet.all()), Assume(p.pStand), Assume(~p.pHit)]
            m.d.comb += Assume(t.listCard == Mux(t.state == State.BETS, ACE, KING))
