"""A player through Yosys to a `Circuit`, refusing whatever one clock's gates can't stand for."""

import json
import re
from collections.abc import Iterator, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import count
from typing import Any

from blackjack_lab.importer.circuit import Circuit
from blackjack_lab.importer.ports import Port, match_ports, seat_inputs, stray_bets
from blackjack_lab.importer.source import (
    HAS_TWO_DRIVERS,
    IS_A_LATCH,
    ONLY_THIS_FOLDER,
    PlayerError,
    Source,
    choose_top,
)
from blackjack_tb.toolchain import yosys

MOST_GATES = 20_000
MOST_REGISTERS_SHOWN = 40
_FEW_CELLS = 5000
_OPERATORS = {"$_AND_": "&", "$_OR_": "|", "$_XOR_": "^", "$_NOT_": "^"}
_GATES = (*_OPERATORS, "$_XNOR_", "$_MUX_")

Json = dict[str, Any]


def read_ports(source: Source) -> tuple[str, list[Port]]:
    """The top module's name, and its ports matched to the seat's."""
    _yosys(source, "proc -noopt; delete t:$mem*; write_json bj_ports.json")
    modules = _modules(source, "bj_ports.json")
    used = {cell["type"] for module in modules.values() for cell in module["cells"].values()}
    top = choose_top(source.file, {name: " ".join(m["ports"]) for name, m in modules.items()}, used)

    ports = []
    for name, port in modules[top]["ports"].items():
        width = len(port["bits"])
        integer = (-(2**31), 2**31 - 1) if port.get("signed") and width == 32 else None
        ports.append(source.describe(Port(name, port["direction"], width, integer)))
    matched, problems = match_ports(ports, source.rules)
    if problems:
        inside = f"in {top}, " if len(modules) > 1 and source.simulator else ""
        raise PlayerError(*(f"{source.file}: {inside}{problem}" for problem in problems))
    source.flaws += [("", flaw) for flaw in stray_bets(matched)]
    return top, matched


def to_circuit(source: Source, top: str, ports: Sequence[Port]) -> Circuit:
    inputs, chip_bits = seat_inputs(source.rules), source.rules.chip_bits
    source.render("seat.v", "bj_seat.v", top=top, ports=ports, inputs=inputs, chip_bits=chip_bits)
    log = _yosys(
        source,
        "read_verilog bj_seat.v; hierarchy -check -top bj_seat; "
        # To Yosys a Z means "don't care", so make it the 0 that a seat reads before any pass acts.
        "proc -noopt; opt_clean; memory_collect; setundef -zero; "
        "delete t:$print t:$check t:$assert t:$assume t:$cover; "
        "setattr -unset keep_hierarchy -unset keep; setattr -mod -unset keep_hierarchy; "
        "flatten -noscopeinfo; check; write_json bj_flat.json; setundef -zero -undriven -init; "
        "opt_clean; memory -nordff; setundef -zero -init; async2sync; "
        # The rest of `synth` can take 20 s over one 32-bit division, and ABC does it better.
        "synth -nofsm -nordff -noshare -run :fine; memory_map; opt -fine; dffunmap; "
        "techmap; opt_expr; opt_clean; setundef -zero; write_json bj_plain.json",
    )
    flat, plain = _top_module(source, "bj_flat.json"), _top_module(source, "bj_plain.json")
    source.flaws += source.misnamed_nets(log, _undriven(flat))
    if problems := [*_two_drivers(source, log), *_clocking(source, plain, flat)]:
        raise PlayerError(*problems)
    _in_order(source, plain)  # while the cells still know their lines
    if len(plain["cells"]) > 5 * MOST_GATES:
        raise PlayerError(f"{source.file}: far more than the limit of {MOST_GATES:,} gates")

    # ABC would take seconds over a large design, so it gets one only if that is over the limit.
    if len(plain["cells"]) > _FEW_CELLS:
        circuit = _circuit(source, plain)
        if len(circuit.gates) + len(circuit.flip_flops) <= MOST_GATES:
            return circuit

    script = "read_json bj_plain.json; abc -g AND,OR,XOR; opt_clean; write_json bj_gates.json"
    _yosys(source, script, read=False)
    module = _top_module(source, "bj_gates.json")
    if len(module["cells"]) > MOST_GATES:
        raise PlayerError(
            f"{source.file}: it makes {len(module['cells']):,} gates, and the limit is "
            f"{MOST_GATES:,}; wide multiplications and divisions are the usual cause"
        )
    return _circuit(source, module)


def _yosys(source: Source, passes: str, *, read: bool = True) -> str:
    script = f"{source.yosys_read}; {passes}" if read else passes
    compiled = yosys.compiled_folder()
    env = {**ONLY_THIS_FOLDER, "YOWASP_CACHE_DIR": str(compiled)}
    status, log = source.run(
        "Yosys", [*yosys.COMMAND, "-q", "-p", script], env, readable=[compiled]
    )
    if dotted := re.search(r".*Identifier `\\(\w+\.\S+)' is implicitly declared", log):
        raise PlayerError(
            f"{source.place(dotted[0])}: {dotted[1]} is a hierarchical name, which is not "
            "hardware; a module sees only its own ports and signals"
        )
    if status:
        error = re.search(r".*ERROR: (.*)", log)
        said = error[1].replace("\\", "") if error else "it crashed, perhaps on something too big"
        raise PlayerError(
            f"{source.place(error[0] if error else '')}: Yosys can't use this: {said}"
        )
    return log


def _modules(source: Source, file: str) -> dict[str, Json]:
    try:
        modules: dict[str, Json] = json.loads((source.work / file).read_bytes())["modules"]
    except ValueError:
        source.last_failure = "Yosys wrote a netlist that can't be read"
        raise PlayerError(f"{source.file}: {source.last_failure}") from None
    return modules


def _top_module(source: Source, file: str) -> Json:
    return _modules(source, file)["bj_seat"]


def _two_drivers(source: Source, log: str) -> Iterator[str]:
    for name, drivers in re.findall(r"conflicting drivers for \S*?\.\\?(\S+).*\n((?: .*\n)*)", log):
        yield f"{source.place(drivers)}: {_own_name(name)} {HAS_TWO_DRIVERS}"


def _undriven(flat: Json) -> dict[str, str]:
    """Each wire that is read and has no driver, and where it is declared."""
    pins = [(port["direction"] == "input", port["bits"]) for port in flat["ports"].values()]
    for cell in flat["cells"].values():
        directions = cell["port_directions"]
        pins += [(directions[pin] != "input", bits) for pin, bits in cell["connections"].items()]
    floating = {bit for drives, bits in pins if not drives for bit in bits if isinstance(bit, int)}
    floating -= {bit for drives, bits in pins if drives for bit in bits}

    found = {}
    for name, wire in _own_wires(flat):
        if floating & set(wire["bits"]):
            floating -= set(wire["bits"])
            found[name] = wire["attributes"].get("src", "").rpartition("|")[2]
    return found


def _latch_name(cell: Json, module: Json, flat: Json) -> str:
    """Optimising may have taken its name. Before that it was one of its block's latches."""
    block = set(cell["attributes"].get("src", "").split("|"))
    latches = (
        _name_near(flat, *latch["connections"]["Q"])
        for latch in flat["cells"].values()
        if "latch" in latch["type"] and block >= set(latch["attributes"].get("src", "").split("|"))
    )
    return _name_near(module, *cell["connections"]["D"], otherwise=" or ".join(sorted(latches)))


def _clocking(source: Source, module: Json, flat: Json) -> Iterator[str]:
    clock = module["ports"]["clock"]["bits"]
    # A lost edge comes first, because it looks like a latch too.
    for cell in sorted(module["cells"].values(), key=lambda cell: cell["type"] != "$anyseq"):
        kind, pins = cell["type"], cell["connections"]
        where = source.place(cell["attributes"].get("src", ""))
        if kind == "$_FF_":  # what `async2sync` makes of a latch
            yield f"{where}: {_latch_name(cell, module, flat)} {IS_A_LATCH}"
        elif kind == "$anyseq":  # see `ghdl_repairs`
            yield f"{where}: GHDL made no flip-flops for something assigned on this edge"
        elif kind == "$_DFF_N_" and pins["C"] == clock:
            yield f"{where}: this uses the clock's falling edge; use only the rising one"
        elif kind.startswith("$_DFF") and pins["C"] != clock:
            yield (
                f"{where}: this is clocked by something other than the rising edge of clock; "
                "use that edge, and make the other signal a condition"
            )
        elif any(bits == clock for pin, bits in pins.items() if pin != "C"):
            yield f"{where}: this reads clock as a value; a player may use only its rising edge"
    if any(clock[0] in module["ports"][name]["bits"] for name in ("pHit", "pStand", "bet")):
        yield f"{source.file}: an output is the clock itself"


def _in_order(source: Source, module: Json) -> list[Json]:
    """The gates, each after those that it reads."""
    gates = {
        cell["connections"]["Y"][0]: cell
        for cell in module["cells"].values()
        if cell["type"] in _GATES
    }
    reads = {
        net: [bits[0] for pin, bits in gate["connections"].items() if pin != "Y"]
        for net, gate in gates.items()
    }
    try:
        return [gates[net] for net in TopologicalSorter(reads).static_order() if net in gates]
    except CycleError as error:
        loop = error.args[1]
        where = source.place(" ".join(gates[net]["attributes"].get("src", "") for net in loop))
        raise PlayerError(
            f"{where}: a combinational loop: {_name_near(module, *loop)} depends on itself, "
            "with no register between"
        ) from None


def _circuit(source: Source, module: Json) -> Circuit:
    def net(bit: int | str) -> int:
        """Always a number, because nets become code that runs unconfined."""
        return bit if isinstance(bit, int) else int(bit == "1")

    initial: dict[int, int] = {}
    for wire in module["netnames"].values():
        values = reversed(wire["attributes"].get("init", ""))
        initial |= {
            bit: 1 for bit, value in zip(wire["bits"], values, strict=False) if value == "1"
        }

    flip_flops = []
    for cell in module["cells"].values():
        pins = cell["connections"]
        if cell["type"] == "$_DFF_P_":
            q = net(pins["Q"][0])
            flip_flops.append((q, net(pins["D"][0]), initial.get(q, 0)))
        elif cell["type"] not in _GATES:
            where = source.place(cell["attributes"].get("src", ""))
            raise PlayerError(f"{where}: this makes a {cell['type']}, which is not plain logic")

    gates = []
    spare = count(-1, -1)  # nets for the insides of a gate; Yosys's are all positive
    for cell in _in_order(source, module):
        y, a, b, select = (net(cell["connections"].get(pin, ["1"])[0]) for pin in "YABS")
        if cell["type"] == "$_MUX_":
            differ, flip = next(spare), next(spare)
            gates += [("^", differ, a, b), ("&", flip, differ, select), ("^", y, a, flip)]
        elif cell["type"] == "$_XNOR_":
            gates += [("^", differ := next(spare), a, b), ("^", y, differ, 1)]
        else:
            gates.append((_OPERATORS[cell["type"]], y, a, b))

    ports = {name: list(map(net, port["bits"])) for name, port in module["ports"].items()}
    stored = {q for q, _, _ in flip_flops}
    registers: dict[str, list[int]] = {}
    for name, wire in _own_wires(module):
        nets = list(map(net, wire["bits"]))
        if stored >= set(nets) - {0, 1} != set() and nets not in registers.values():
            registers[name] = nets
    return Circuit(ports, gates, flip_flops, dict(list(registers.items())[:MOST_REGISTERS_SHOWN]))


def _own_wires(module: Json) -> list[tuple[str, Json]]:
    """The wires that the user named, outermost first."""
    wires = [
        (name.count("."), _own_name(name), wire)
        for name, wire in module["netnames"].items()
        if name.startswith("own.") and not re.search(r"\$|\bn\d+_(o|q|data|oport)$", name)
    ]
    return [(name, wire) for _, name, wire in sorted(wires, key=lambda entry: entry[:2])]


def _own_name(name: str) -> str:
    """Without the wrappers' prefixes, and the one that GHDL gives a variable."""
    name = re.sub(r"^(own\.|its_)(player\.)?|\bn\d+_|_bjkw", "", name)
    return re.sub(r"\W+", "_", name).strip("_")


def _name_near(module: Json, *nets: int, otherwise: str = "") -> str:
    names = (name for name, wire in _own_wires(module) if set(wire["bits"]) & set(nets))
    return next(names, otherwise or "a signal here")
