"""The time and peak memory of a command, and the time of a call."""

import shlex
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from blackjack_lab.bench import meter
from blackjack_tb.toolchain import tools
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError

_MOST_TURNS, _ENOUGH_SECONDS = 3, 1.0


@dataclass(frozen=True)
class Reading:
    seconds: float
    megabytes: float = 0  # the peak of its largest process
    output: str = ""


def blackjack(arguments: str) -> list[str]:
    return [str(Path(sys.executable).with_name("blackjack")), *shlex.split(arguments)]


def measure(command: Sequence[str], folder: Path, typed: str = "") -> Reading:
    """Raises `ToolError` if it fails, since a failure may be quick."""
    with scratch() as work:
        stdin, stdout = work / "typed", work / "said"
        stdin.write_text(typed)
        metered = [sys.executable, "-IS", meter.__file__, str(stdin), str(stdout), *command]
        errors, _, reading = tools.run(metered, cwd=folder).rstrip().rpartition("\n")
        output = stdout.read_text("utf-8")
    status, seconds, megabytes = reading.split()
    if int(status):
        last_words = "\n".join((output + errors).strip().splitlines()[-15:])
        raise ToolError(f"{shlex.join(command)} failed with status {status}:\n{last_words}")
    return Reading(float(seconds), float(megabytes), output)


def best(turn: Callable[[], Reading]) -> Reading:
    """The quickest of three turns, or of as many as fill a second."""
    turns: list[Reading] = []
    while len(turns) < _MOST_TURNS and sum(done.seconds for done in turns) < _ENOUGH_SECONDS:
        turns.append(turn())
    return min(turns, key=lambda done: done.seconds)


def time_call(work: Callable[[], object]) -> Reading:
    start = time.perf_counter()
    work()
    return Reading(time.perf_counter() - start)
