"""The card log's model."""

from collections.abc import Iterator
from itertools import repeat

from blackjack_models.hands import total
from blackjack_models.modules.model import ANY, Outputs, Pins, Scripted


class CardLogModel(Scripted):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[tuple[int, int]] = []  # each one's player and rank

    def step(self, pins: Pins) -> Outputs:
        held = any(player == pins.playerID for player, _ in self.cards)
        return {"held": held, "rank": ANY} | super().step(pins)

    def interrupt(self, pins: Pins) -> None:
        if pins.add:
            self.cards.append((pins.playerID, pins.card))
        if pins.reset:
            self.cards = []
        if pins.add or pins.reset:
            self.rest = self.script()

    def script(self) -> Iterator[Outputs]:
        listed: list[int] = []
        for player, rank in self.cards:
            searching: Outputs = {"total": total(listed)}
            yield searching  # while the memory is read
            if player != self.pins.playerID:
                yield searching
                continue
            found = searching | {"found": 1, "rank": rank}
            while not self.pins.next:
                yield found
            yield found
            listed.append(rank)
        yield from repeat({"over": 1, "total": total(listed)})
