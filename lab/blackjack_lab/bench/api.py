"""Each call of the Python API: a new process's first, with an empty cache, and its later ones."""

import sys
from collections.abc import Iterator

from blackjack_lab.bench import calls
from blackjack_lab.bench.figure import Row
from blackjack_lab.bench.growth import TIMES, Cost
from blackjack_lab.bench.stopwatch import measure
from blackjack_tb.toolchain.cache import scratch

# A call has little start-up to hide in, so linear growth reads as about `TIMES`, give or take.
_MOST_GROWTH = 1.5 * TIMES


def rows(seed: int) -> Iterator[Row]:
    for name, call in calls.CALLS.items():
        usual = None
        for size in call.sizes:
            with scratch() as folder:
                command = [sys.executable, "-m", calls.__name__, name, str(size), str(seed)]
                cost = Cost(*map(float, measure(command, folder).output.split()))
            row: Row = {"call": f"`{name}`", "input": f"{size:,} {call.unit}"}
            row |= cost.cells(warm=call.warm)
            yield row | cost.growth_from(usual, time=_MOST_GROWTH) if usual else row
            usual = cost
