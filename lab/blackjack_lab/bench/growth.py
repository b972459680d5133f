"""The columns for work that is timed cold and warm, and again at ten times its size."""

from dataclasses import dataclass

from blackjack_lab.bench.figure import Figure, Row

TIMES = 10


@dataclass(frozen=True)
class Cost:
    cold: float  # seconds
    warm: float
    megabytes: float

    def cells(self, *, cold: float | None = None, warm: float | None = None) -> Row:
        """The arguments are budgets."""
        return {
            "cold, s": Figure(self.cold, cold),
            "warm, s": Figure(self.warm, warm),
            "peak MB": Figure(self.megabytes),
        }

    def growth_from(self, usual: "Cost", *, time: float = TIMES, memory: float = TIMES) -> Row:
        return {
            "time growth": Figure(self.warm / usual.warm, time),
            "memory growth": Figure(self.megabytes / usual.megabytes, memory),
        }
