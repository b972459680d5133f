"""The `icarus` engine: the exported Verilog under Icarus, with the protocol monitor on."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

from blackjack_lab.engines.game import GameSetup
from blackjack_models.record import GameRecord
from blackjack_tb.design import elaborate, verilog_of
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.simulation import VCD_FILE, Simulation, write_list
from blackjack_tb.toolchain import programs, tools
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.trace import TraceReader

_TAIL_BYTES = 1000


def play(setup: GameSetup, vcd: Path | None = None) -> GameRecord:
    programs.find("iverilog")
    simulation = Simulation.of("table", verilog_of(elaborate("table", setup.design)))
    program = simulation.compile() / f"{simulation.top}.vvp"
    reader = TraceReader(simulation.outputs, len(setup.design.seats))

    with scratch() as work:
        command = ["vvp", "-n", str(program), f"+seed={setup.seed:x}"]
        if setup.cards:
            write_list(work, setup.cards.ranks)
            command.append("+list")
        if vcd:
            command.append("+vcd_from=0")
        with tools.stream(command, cwd=work) as output:
            record = setup.record_trace(reader, _trace(output))
            output.read()  # let it finish the VCD
        if vcd:
            assert record.clocks is not None
            if not _reaches(work / VCD_FILE, record.clocks):
                raise ToolError("Icarus could not write all of the waves; is the disk full?")
            shutil.move(work / VCD_FILE, vcd)
    return record


def _trace(output: Iterable[str]) -> Iterator[str]:
    """Its reader stops at the end of the game, and so gets to the error only if Icarus dies."""
    yield from (line for line in output if line.endswith("\n") and not line.startswith("VCD "))
    raise ToolError("Icarus stopped in the middle of the game; is it out of disk space or memory?")


def _reaches(vcd: Path, clocks: int) -> bool:
    """Whether the waves go on to the last clock. Icarus says nothing when a write fails."""
    with vcd.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - _TAIL_BYTES, 0))
        tail = file.read()
    times = re.findall(rb"^#(\d+)$", tail, re.MULTILINE)
    return tail.endswith(b"\n") and any(int(time) > (clocks - 1) * CLOCK_NS for time in times)
