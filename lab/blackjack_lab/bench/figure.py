"""A measurement and its budget."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    value: float
    at_most: float | None = None
    at_least: float | None = None

    @property
    def met(self) -> bool:
        over = self.at_most is not None and self.value > self.at_most
        under = self.at_least is not None and self.value < self.at_least
        return not (over or under)


Row = dict[str, str | Figure]  # one row of a table, by heading
