"""The steps from a source to its gates, and whose fault it is when one of them fails."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path

from blackjack_lab.exercise.seat import CompiledPlayer
from blackjack_lab.importer.polarity import refuse_if_held_in_reset
from blackjack_lab.importer.replay import compare_with_source
from blackjack_lab.importer.source import PlayerError, Source
from blackjack_lab.importer.synthesis import read_ports, to_circuit
from blackjack_models.rules import ECE552
from blackjack_tb.toolchain import confinement, disk, programs
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError

ALL_STEPS = 4


class Steps:
    """It counts the steps that it has begun, so that a good player can be taken just as far."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.begun = 0

    def take(self, count: int = ALL_STEPS) -> None:
        steps = (self.source.translate, self._read_ports, self._synthesise, self._replay)
        for step in steps[:count]:
            self.begun += 1
            step()

    def _read_ports(self) -> None:
        self.top, self.ports = read_ports(self.source)

    def _synthesise(self) -> None:
        self.circuit = to_circuit(self.source, self.top, self.ports)

    def _replay(self) -> None:
        player = CompiledPlayer(self.circuit.for_engine())
        refuse_if_held_in_reset(self.source.file, player, self.circuit.registers)
        compare_with_source(self.source, self.top, self.ports, player)

    @contextmanager
    def blaming_fairly(self) -> Iterator[None]:
        """Lets a `PlayerError` out only if the machine is sound.

        That is found by trial. What a tool said is no guide, as a player can make it say anything.
        """
        try:
            yield
        except PlayerError:
            disk.need_room(self.source.work, disk.ROOM_AFTER_A_FAILURE)
            # A broken simulator may exit 0 and answer nothing, so the replay is always in doubt.
            if self.source.last_failure or self.begun == ALL_STEPS:
                _try_the_starter(type(self.source), self.begun, programs.search_path())
            raise


@cache
def _try_the_starter(language: type[Source], steps: int, search_path: str) -> None:
    """Raises `ToolError` if the tools on this path fail even a player that is known to be good."""
    with scratch() as folder, scratch() as work:
        starter = folder / f"player{Path(language.copy_name).suffix}"
        starter.write_bytes((files("blackjack_lab") / "starters" / starter.name).read_bytes())
        source = language(starter, work, ECE552)
        try:
            source.fingerprint()
            Steps(source).take(steps)
        except PlayerError as error:
            said = source.last_failure or error.problems[0].replace(str(starter), starter.name)
            if confinement.available() and "Permission denied" in said:
                said += f"; see {confinement.MORE_READABLE} in docs/confinement.md"
            raise ToolError(f"a tool fails even on the starter player: {said}") from None
