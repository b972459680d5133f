"""The engine alone, on circuits that are no game, against Icarus."""

import json
from pathlib import Path
from random import Random

import llvmlite.binding as llvm
import numpy as np
import pytest
from amaranth import Module, Mux, Signal
from amaranth.lib import wiring
from amaranth.lib.memory import Memory
from amaranth.lib.wiring import In, Out

from blackjack_hdl.export import Netlist
from blackjack_lab.gates.build import build, compile_circuit
from blackjack_lab.gates.circuit import read_circuit
from blackjack_lab.gates.code import translate
from blackjack_lab.gates.machine import Machine
from blackjack_lab.gates.vectors import Vectors
from blackjack_models.errors import InputError
from blackjack_tb.toolchain import tools

WIDTHS = (64, 128, 256, 512)
IN_BITS, OUT_BITS, CLOCKS = 20, 70, 40
COPIES = 600  # more than a vector, and not a whole number of them
WATCHED = (0, 63, 64, 300, 511, 512, 599)
CLOCK = 2

VERILOG = {
    "$_BUF_": "{A}", "$_NOT_": "~{A}", "$_MUX_": "{S} ? {B} : {A}",
    "$_AND_": "{A} & {B}", "$_NAND_": "~({A} & {B})", "$_ANDNOT_": "{A} & ~{B}",
    "$_OR_": "{A} | {B}", "$_NOR_": "~({A} | {B})", "$_ORNOT_": "{A} | ~{B}",
    "$_XOR_": "{A} ^ {B}", "$_XNOR_": "~({A} ^ {B})",
}  # fmt: skip


def compile_netlist(netlist, lanes=None):
    return compile_circuit(read_circuit(netlist), lanes)


def cell(kind, parameters=None, **pins):
    pins = {pin: nets if isinstance(nets, list) else [nets] for pin, nets in pins.items()}
    return {"type": kind, "parameters": parameters, "connections": pins}


def netlist(cells, inputs, outputs, initial=None):
    ports = {"clock": ("input", [CLOCK]), "i": ("input", inputs), "o": ("output", outputs)}
    top = {
        "ports": {name: {"direction": way, "bits": bits} for name, (way, bits) in ports.items()},
        "cells": {f"c{number}": each for number, each in enumerate(cells)},
        "netnames": {
            f"n{net}": {"bits": [net], "attributes": {"init": bit}}
            for net, bit in (initial or {}).items()
        },
    }
    return json.dumps({"modules": {"top": top}})


def random_gates(rng):
    """One circuit as Yosys would write it and as Verilog, with no tool between the two."""

    def wire(net):
        return f"1'b{net}" if isinstance(net, str) else f"n{net}"

    def joined(nets):
        return "{" + ", ".join(map(wire, reversed(nets))) + "}"

    inputs, state = list(range(3, 3 + IN_BITS)), list(range(100, 100 + rng.randint(3, 250)))
    initial = {net: rng.choice("01") for net in state}
    lines = [f"wire n{net} = i[{bit}];" for bit, net in enumerate(inputs)]
    lines += [f"reg n{net} = {bit};" for net, bit in initial.items()]
    nets, cells = ["0", "1", *inputs, *state], []
    for net in range(1000, 1000 + rng.randint(20, 1200)):
        a, b, s = rng.choice(nets[-10:]), rng.choice(nets), rng.choice(inputs + state)
        if rng.random() < 0.5:
            kind = rng.choice(list(VERILOG))
            pins = {p: n for p, n in zip("ABS", (a, b, s), strict=True) if p in VERILOG[kind]}
            cells.append(cell(kind, **pins, Y=net))
            value = VERILOG[kind].format(A=wire(a), B=wire(b), S=wire(s))
        else:
            pins = [a, b, s][: rng.randint(1, 3)]
            table = "".join(rng.choices("01", k=2 ** len(pins)))
            cells.append(cell("$lut", {"LUT": table}, A=pins, Y=net))
            value = f"{len(table)}'b{table} >> {joined(pins)}"
        lines.append(f"wire n{net} = {value};")
        nets.append(net)

    # Two flip-flops swap, one keeps its value, and a quarter of the rest copy another.
    data = [state[1], state[0], state[2]]
    data += [rng.choice(state if rng.random() < 0.25 else nets) for _ in state[3:]]
    for q, d in zip(state, data, strict=True):
        cells.append(cell("$_DFF_P_", C=CLOCK, D=d, Q=q))
        lines.append(f"always @(posedge clock) n{q} <= {wire(d)};")
    outputs = [*state[:3], "1", inputs[0], *rng.choices(nets, k=OUT_BITS - 5)]
    rng.shuffle(cells)
    header = f"module top(input clock, input [{IN_BITS - 1}:0] i, output [{OUT_BITS - 1}:0] o);"
    verilog = "\n".join([header, *lines, f"assign o = {joined(outputs)};", "endmodule"])
    return netlist(cells, inputs, outputs, initial), verilog


class RandomLogic(wiring.Component):
    """Arithmetic, registers and a memory, for Yosys and ABC to work on."""

    i: In(IN_BITS)
    o: Out(OUT_BITS)

    def __init__(self, seed):
        self.seed = seed
        super().__init__()

    def elaborate(self, platform):
        m, rng = Module(), Random(self.seed)
        registers = [Signal(7, init=rng.getrandbits(7)) for _ in range(8)]
        m.submodules.memory = memory = Memory(shape=7, depth=8, init=range(40, 48))
        read, write = memory.read_port(domain="comb"), memory.write_port()
        values = [self.i[:7], self.i[7:14], self.i[13:], read.data, *registers]
        for _ in range(25):
            a, b, c = rng.choices(values, k=3)
            choices = [a + b, a - b, a * b, a ^ ~b, a >> b[:2], Mux(c[0], a, b), (a < b) + c]
            values.append(Signal(7))
            m.d.comb += values[-1].eq(rng.choice(choices))
        m.d.comb += read.addr.eq(self.i[5:])
        for port in (write.addr, write.data, write.en):
            m.d.comb += port.eq(rng.choice(values))

        # Twins that start alike may be merged. Those that start apart must not be.
        alike, apart = Signal.like(registers[0]), Signal(7, init=registers[0].init ^ 5)
        for register in (registers[0], alike, apart):
            m.d.sync += register.eq(register + self.i[:2])
        for register in registers[1:]:
            with m.If(rng.choice(values)[0]):
                m.d.sync += register.eq(rng.choice(values))
        for index, value in enumerate([registers[0], alike, apart, *values[-7:]]):
            m.d.comb += self.o.word_select(index, 7).eq(value)
        return m


def under_icarus(verilog, stimulus):
    bench = ["module bench;", "reg clock = 0;"]
    for n in WATCHED:
        bench += [f"reg [{IN_BITS - 1}:0] i{n}; wire [{OUT_BITS - 1}:0] o{n};"]
        bench += [f"top copy{n}(.clock(clock), .i(i{n}), .o(o{n}));"]
    bench.append("initial begin")
    for row in stimulus:
        bench += [f"i{n} = {row[n]};" for n in WATCHED]
        bench += ["#1", *(f'$display("%h", o{n});' for n in WATCHED), "clock = 1; #1 clock = 0;"]
    Path("bench.v").write_text("\n".join([verilog, *bench, "end", "endmodule"]))
    tools.run(["iverilog", "-g2012", "-o", "bench.vvp", "bench.v"], cwd=Path())
    return [int(line, 16) for line in tools.run(["vvp", "-n", "bench.vvp"], cwd=Path()).split()]


def agree(verilog, programs, seed):
    stimulus = np.random.default_rng(seed).integers(2**IN_BITS, size=(CLOCKS, COPIES))
    expected = under_icarus(verilog, stimulus)
    assert len(set(expected)) > len(expected) / 2
    for program in programs:
        machine, seen = Machine(program, COPIES), []
        for row in stimulus:
            machine["i"] = row
            ((outputs,),) = machine.trace(["o"], 1)
            seen += [outputs[copy] for copy in WATCHED]
        assert seen == expected, f"at {program.lanes} lanes"


@pytest.mark.parametrize("seed", range(10))
def test_random_gates(seed):
    gates, verilog = random_gates(Random(seed))
    agree(verilog, (compile_netlist(gates, lanes) for lanes in WIDTHS), seed)


@pytest.mark.parametrize("seed", range(3))
def test_random_logic_through_yosys(seed):
    verilog = Netlist.of(RandomLogic(seed), "top").verilog()
    agree(verilog, [build(RandomLogic(seed), quick=quick) for quick in (False, True)], seed)


@pytest.mark.parametrize("lanes", WIDTHS)
def test_every_truth_table(lanes):
    cells = [cell("$lut", {"LUT": f"{n:08b}"}, A=[3, 4, 5], Y=10 + n) for n in range(256)]
    machine = Machine(compile_netlist(netlist(cells, [3, 4, 5], [*range(10, 266)]), lanes), 8)
    machine["i"] = np.arange(8)
    machine.run(0)
    assert list(machine["o"]) == [sum((n >> row & 1) << n for n in range(256)) for row in range(8)]


class Timer(wiring.Component):
    goal: In(12)
    count: Out(12)
    done: Out(1)
    clocks: Out(16)

    def elaborate(self, platform):
        m = Module()
        m.d.comb += self.done.eq(self.count == self.goal)
        m.d.sync += [self.count.eq(self.count + ~self.done), self.clocks.eq(self.clocks + 1)]
        return m


def test_until_waits_for_the_slowest_lane_and_no_longer():
    machine = Machine(build(Timer(), lanes=64), 130)
    goals = np.full(130, 5)
    goals[[70, 129]] = 1001, 4000
    machine["goal"] = goals
    machine.run(3000, until="done")
    assert list(machine["count"]) == list(np.minimum(goals, 3000))
    assert list(machine["clocks"][[0, 64, 129]]) == [8, 1008, 3000]


@pytest.mark.parametrize(
    ("cells", "named"),
    [
        ([cell("$_DLATCH_P_", E=3, D=3, Q=4)], r"\$_DLATCH_P_ cell c0"),
        ([cell("$_DFF_N_", C=CLOCK, D=3, Q=4)], r"\$_DFF_N_ cell c0"),
        ([cell("$_DFF_PP0_", C=CLOCK, R=3, D=3, Q=4)], r"\$_DFF_PP0_ cell c0"),
        ([cell("$_DFF_P_", C=3, D=3, Q=4)], r"\$_DFF_P_ cell c0.*rising edge of clock"),
        ([cell("$_AND_", A=3, B=CLOCK, Y=4)], r"\$_AND_ cell c0: it reads clock"),
        ([cell("$lut", {"LUT": "01" * 8}, A=[3] * 4, Y=4)], r"\$lut cell c0"),
        ([cell("SB_RAM40_4K", RDATA=4)], "SB_RAM40_4K cell c0"),
        ([cell("$_AND_", A=3, B=5, Y=4), cell("$_NOT_", A=4, Y=5)], "a loop"),
    ],
)
def test_what_it_cannot_run_is_refused_by_name(cells, named):
    with pytest.raises(InputError, match=named):
        compile_netlist(netlist(cells, [3], [4]))


def test_a_build_is_compiled_once(monkeypatch):
    gates = netlist([cell("$_NOT_", A=3, Y=4)], [3], [4])
    compile_netlist(gates)
    monkeypatch.delattr(Vectors, "compile")
    machine = Machine(compile_netlist(gates))
    machine.run(0)
    assert list(machine["o"]) == [1]


@pytest.mark.parametrize(
    ("vectors", "wanted", "unwanted"),
    [
        (Vectors(512, True, "x86_64-linux-gnu", "skylake-avx512", ""), "vpternlog", "%ymm"),
        (Vectors(256, False, "x86_64-linux-gnu", "haswell", ""), "%ymm", "vpternlog"),
        (Vectors(128, False, "aarch64-linux-gnu", "cortex-a72", ""), ".16b", "%xmm"),
    ],
)
def test_each_family_of_processor_gets_its_own_vectors(vectors, wanted, unwanted):
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    source, _ = translate(read_circuit(random_gates(Random(0))[0]), vectors)
    # Up to `run`, whose test for the end may use narrower registers.
    assembly = vectors.target().emit_assembly(llvm.parse_assembly(source)).split("run:")[0]
    assert wanted in assembly
    assert unwanted not in assembly
