"""The `icarus` engine: the exported Verilog under Icarus, with the protocol monitor on."""

import shutil
from pathlib import Path

from blackjack_lab.engines.game import GameSetup
from blackjack_models.record import GameRecord
from blackjack_tb.design import elaborate, verilog_of
from blackjack_tb.simulation import VCD_FILE, Simulation, write_list
from blackjack_tb.toolchain import programs, tools
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.trace import TraceReader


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
            trace = (line for line in output if not line.startswith("VCD "))
            record = setup.record_trace(reader, trace)
            output.read()  # let it finish the VCD
        if vcd:
            shutil.move(work / VCD_FILE, vcd)
    return record
