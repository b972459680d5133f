"""What a proof is made of."""

# mypy: allow-subclassing-any

from amaranth import Elaboratable, Module, Mux, Signal, Value
from amaranth.asserts import AnySeq
from amaranth.hdl import Assume


class Proof(Elaboratable):
    """Some hardware with its inputs left to the solver, and what must be true of it.

    The hardware may power up in any state. Nothing is checked until the clock after a
    `globalReset`, and then everything is, for ever.
    """

    claim: str  # in a sentence
    scope: str  # what that rests on
    cover_clocks = range(60)  # when the covers are looked for

    def __init__(self) -> None:
        self.globalReset = Signal()

    def build(self, m: Module) -> None:
        """Add the hardware, and the proof's own record of what it has done."""
        raise NotImplementedError

    def assumptions(self, m: Module) -> None:
        """Assume what the claim takes as given. `scope` must say what that is."""

    def claims(self, m: Module) -> None:
        """Assert what is to be proved."""
        raise NotImplementedError

    def invariants(self, m: Module) -> None:
        """Assert what induction needs to know of the registers. These are proved too."""
        raise NotImplementedError

    def covers(self, m: Module) -> None:
        """Cover the cases that the claims are about, to show that they can happen."""
        raise NotImplementedError

    def hints(self, m: Module) -> None:
        """Assume whatever narrows the search for the covers. The proof never sees this."""

    def elaborate(self, platform: object) -> Module:
        m = Module()
        started = Signal()
        m.d.sync += started.eq(started | self.globalReset)
        free(m, self.globalReset)
        self.build(m)
        # A submodule each, so that the runner can leave any of them out.
        for part in (self.assumptions, self.claims, self.invariants, self.covers):
            m.submodules[part.__name__] = inner = Module()
            with inner.If(started):
                part(inner)
        m.submodules.hints = hints = Module()
        hints.d.comb += Assume(self.globalReset == ~started)
        self.hints(hints)
        return m


def free(m: Module, *signals: Value) -> None:
    """Let the solver choose these afresh on every clock."""
    m.d.comb += [signal.eq(AnySeq(len(signal))) for signal in signals]


def ever(m: Module, event: Value) -> Signal:
    """High from the clock after it first happens. It is for covers: no reset clears it."""
    happened = Signal()
    m.d.sync += happened.eq(happened | event)
    return happened


def implies(cause: Value, effect: Value) -> Value:
    return ~cause.bool() | effect.bool()


def first_match(*cases: tuple[Value, Value | int], otherwise: Value | int) -> Value:
    """The value of the first case whose condition holds."""
    for condition, value in reversed(cases):
        otherwise = Mux(condition, value, otherwise)
    return otherwise


def among(value: Value, low: int, high: int) -> Value:
    return (value >= low) & (value <= high)
