"""The models of the UART's two halves."""

from collections import deque

from blackjack_models.modules.model import Outputs, Pins

SYNCHRONISER_CLOCKS = 2


def frame(byte: int) -> list[int]:
    """The start bit, the data from its lowest bit, and the stop bit."""
    return [0, *(byte >> bit & 1 for bit in range(8)), 1]


class TransmitterModel:
    def __init__(self, divisor: int) -> None:
        self.divisor = divisor
        self.levels: list[int] = []  # of `tx`, on this clock and those to come

    def step(self, pins: Pins) -> Outputs:
        level, *self.levels = self.levels or [1]
        ready = not self.levels
        if ready and pins.txValid:
            self.levels = [bit for bit in frame(pins.txData) for _ in range(self.divisor)]
        if pins.reset:
            self.levels = []
        return {"tx": level, "txReady": ready}


class ReceiverModel:
    def __init__(self, divisor: int) -> None:
        self.divisor = divisor
        self.steady = range(3 * divisor // 8, 5 * divisor // 8 + 1)  # the middle of a bit
        self.synchroniser = deque([1] * SYNCHRONISER_CLOCKS)
        self.previous = 1
        self.levels: list[int] = []  # on each clock since the start bit began
        self.outputs: Outputs = {"rxData": 0}

    def step(self, pins: Pins) -> Outputs:
        outputs, self.outputs = self.outputs, {"rxData": self.outputs["rxData"]}
        self.synchroniser.append(pins.rx)
        level = self.synchroniser.popleft()
        if self.levels or (self.previous and not level):
            self.take(level)
        self.previous = level
        if pins.reset:
            self.previous, self.levels, self.outputs = 1, [], {"rxData": 0}
        return outputs

    def take(self, level: int) -> None:
        bit, phase = divmod(len(self.levels), self.divisor)
        self.levels.append(level)
        if (bit, phase, level) == (0, self.steady[0], 1):  # only a spike
            self.levels = []
        elif phase == self.steady[-1] and bit < 9:
            self.outputs["rxData"] = self.outputs["rxData"] >> 1 | level << 7
        elif phase == self.steady[-1]:
            starts = range(0, len(self.levels), self.divisor)
            middles = [{self.levels[start + n] for n in self.steady} for start in starts]
            sound = level and all(len(middle) == 1 for middle in middles)
            self.outputs["rxValid" if sound else "rxError"] = 1
            self.levels = []
