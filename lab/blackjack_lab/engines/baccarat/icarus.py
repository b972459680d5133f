"""Baccarat on the exported Verilog, under Icarus."""

from dataclasses import replace

from blackjack_lab.engines.baccarat import BaccaratSetup
from blackjack_models.baccarat.game import Coup
from blackjack_models.baccarat.signals import RESULT_PORTS
from blackjack_tb.design import Design, elaborate, verilog_of
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.simulation import LIST_FILE, Simulation, write_list
from blackjack_tb.templating import render
from blackjack_tb.toolchain import programs, tools
from blackjack_tb.toolchain.cache import scratch


def play(setup: BaccaratSetup) -> list[Coup]:
    programs.find("iverilog")
    design = Design(rng=setup.rng, baccarat_decks=setup.decks)
    table = Simulation.of("baccarat", verilog_of(elaborate("baccarat", design)))
    harness = render(
        "baccarat_harness.v",
        settings={name: table.inputs[name] for name in setup.ports},
        results=RESULT_PORTS,
        clock_ns=CLOCK_NS,
        list_file=LIST_FILE,
    )
    # The harness drives the table, and nothing dumps waves.
    sources = table.sources | {"dump.v": "module dump; endmodule", "harness.v": harness}
    program = replace(table, top="harness", sources=sources).compile() / "harness.vvp"

    with scratch() as work:
        write_list(work, setup.cards.ranks if setup.cards else ())
        settings = (f"+{name}={value}" for name, value in setup.ports.items())
        *coups, listed = tools.run(["vvp", "-n", str(program), *settings], cwd=work).splitlines()
    played = [Coup.from_ports([int(value) for value in line.split()]) for line in coups]
    setup.check_list(played, int(listed))
    return played
