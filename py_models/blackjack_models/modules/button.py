"""The button's model."""

from collections import deque

from blackjack_models.modules.model import Outputs, Pins
from blackjack_models.modules.uart import SYNCHRONISER_CLOCKS


class ButtonModel:
    def __init__(self, debounce: int) -> None:
        self.synchroniser = deque([0] * SYNCHRONISER_CLOCKS)
        self.levels: deque[int] = deque(maxlen=debounce)  # the latest
        self.down, self.pressed = True, False

    def step(self, pins: Pins) -> Outputs:
        outputs: Outputs = {"pressed": self.pressed}
        self.synchroniser.append(pins.contact)
        self.levels.append(self.synchroniser.popleft())
        moved = self.levels.count(not self.down) == self.levels.maxlen
        self.down ^= moved
        self.pressed = moved and self.down
        if pins.reset:
            self.levels.clear()
            self.down, self.pressed = True, False
        return outputs
