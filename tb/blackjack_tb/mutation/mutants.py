"""Has Yosys choose mutants of a module, and build one netlist that can become any of them."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from blackjack_hdl.export import Netlist
from blackjack_tb.design import verilog_name
from blackjack_tb.toolchain import yosys

Json = dict[str, Any]

SELECT = "mutant"  # the signal that switches a mutant on
SELECT_BITS = 10
CELLS_FILE = "cells.il"
VERILOG_FILE = "mutants.v"

# Dead logic goes first: a mutant of it would be no test of anything.
# So do the one-hot multiplexers, which have no defined output if two selects are high.
_TO_CELLS = "proc -norom; opt -nodffe -nosdff; wreduce; pmuxtree; opt_clean; hierarchy -auto-top"
# A register's clock and output are left alone, so that it stays a register that a bench can set.
# So are a ROM's contents and an asynchronous reset, which Verilog couldn't switch.
_LEFT_ALONE = ("Q", "CLK", "clock", "ARST")
_EFFECTS = {
    "inv": "is inverted",
    "const0": "is stuck at 0",
    "const1": "is stuck at 1",
    "cnot0": "is inverted while bit {ctrlbit} is 0",
    "cnot1": "is inverted while bit {ctrlbit} is 1",
}
_BENCHED_PARTS = {
    *("cardGenerator", "gameTable", "console", "reader", "printer", "log"),
    *("receiver", "transmitter", "hit", "stand"),
}
_OUR_LINE = re.compile(r"/blackjack_hdl/([\w/]+\.py:\d+)")
_PROCESS = re.compile(r"^  (attribute \\src .*\n)  process .*\n(?:    .*\n)*", re.MULTILINE)


@dataclass(frozen=True)
class Mutant:
    number: int  # the value of `SELECT` that makes it
    line: str  # of Python, as file:number
    change: str
    module: str  # of the netlist, that holds it
    command: str  # Yosys's


def build_mutants(netlist: Netlist, *, count: int, seed: int, work: Path) -> list[Mutant]:
    """Leaves `CELLS_FILE` and `VERILOG_FILE` in `work`."""
    (work / "source.il").write_text(_with_lines(netlist), encoding="utf-8")
    yosys.run(
        f"read_rtlil source.il; {_TO_CELLS}; write_rtlil {CELLS_FILE}; write_json cells.json; "
        f"mutate -list {4 * count} -seed {seed} -o list.ys {' '.join(_own_modules(netlist))}",
        cwd=work,
    )
    mutants = _choose(work, count)
    switched = (f"{m.command} -ctrl {SELECT} {SELECT_BITS} {m.number}\n" for m in mutants)
    (work / "chosen.ys").write_text("".join(switched))
    yosys.run(
        f"read_rtlil {CELLS_FILE}; script chosen.ys; "
        f"delete -input {netlist.name}/w:{SELECT}; write_verilog -noattr {VERILOG_FILE}",
        cwd=work,
    )
    return mutants


def _with_lines(netlist: Netlist) -> str:
    """RTLIL in which each decision has a line: that of the signal that it decides."""

    def mark_switches(process: re.Match[str]) -> str:
        return re.sub(r"(?m)^(?= +switch )", lambda _: f"  {process[1]}", process[0])

    return _PROCESS.sub(mark_switches, netlist.rtlil(with_lines=True))


def _own_modules(netlist: Netlist) -> list[str]:
    """The top, and those of its parts that have no bench of their own."""
    modules = re.findall(r"(?m)^module \\(\S+)", netlist.rtlil())
    if netlist.name == verilog_name("table"):
        return [netlist.name]
    # Every player has the same `hand`, which would otherwise take half of each one's mutants.
    others = {"hand"} if netlist.name not in ("basic_player", "house_player") else set()
    return [name for name in modules if not (_BENCHED_PARTS | others) & set(name.split(".")[1:])]


def _choose(work: Path, count: int) -> list[Mutant]:
    modules = json.loads((work / "cells.json").read_bytes())["modules"]
    mutants: list[Mutant] = []
    for listed in (work / "list.ys").read_text("utf-8").splitlines():
        command = re.split(" -wire | -src ", listed)[0]
        option = dict(re.findall(r"-(\w+) (\S+)", command))
        module = modules[option["module"]]
        cell = module["cells"][option["cell"]]
        kind = cell["type"].removeprefix("$")
        if option["port"] in _LEFT_ALONE or kind.startswith("meminit"):
            continue
        wire = re.search(r" -wire (\S+) -wirebit (\d+)", listed)
        change = (
            f"bit {option['portbit']} of port {option['port']} of a {kind} cell"
            + (f" ({wire[1]}[{wire[2]}])" if wire else "")
            + f" {_EFFECTS[option['mode']].format_map(option)}"
        )
        line = _line_of(cell, module)
        mutants.append(Mutant(len(mutants) + 1, line, change, option["module"], command))
        if len(mutants) == count:
            break
    return mutants


def _line_of(cell: Json, module: Json) -> str:
    """A cell that Amaranth or Yosys made for itself takes the line of the nearest that it feeds."""
    nearest = [cell]
    for each in nearest:
        if line := _OUR_LINE.search(each["attributes"].get("src", "")):
            return line[1]
        driven = _nets(each, "output")
        cells = module["cells"].values()
        nearest += [c for c in cells if driven & _nets(c, "input") and c not in nearest]
    source = module["attributes"]["src"]  # of the module, which may be Amaranth's own
    return line[1] if (line := _OUR_LINE.search(source)) else Path(source).name


def _nets(cell: Json, direction: str) -> set[int]:
    ports = (port for port, way in cell["port_directions"].items() if way == direction)
    return {net for port in ports for net in cell["connections"][port]}
