"""From an Amaranth component to a `Program`, through Yosys, LLVM and the cache."""

import json
from dataclasses import asdict
from pathlib import Path

import llvmlite
from amaranth.lib import wiring

from blackjack_lab.gates.circuit import Circuit, read_circuit
from blackjack_lab.gates.code import Layout, translate
from blackjack_lab.gates.machine import Program
from blackjack_lab.gates.vectors import Vectors
from blackjack_lab.synth import yosys
from blackjack_tb.toolchain.cache import cached

# Only as far as simple gates. ABC does all the optimising, and Yosys's own would double the wait.
_LOWER = (
    "proc; flatten; opt_expr; opt_clean; wreduce; alumacc; memory; "
    "techmap; opt_expr; opt_clean; dffunmap"
)
# To three-input gates, each of which is one instruction with AVX-512.
_QUICK = "abc -lut 3 -script +strash;if,-a,-K,3"
# `scorr` proves from the power-up state which flip-flops are constant or copies, and drops them.
_THOROUGH = "abc -dff -lut 3 -script +strash;scorr;dc2;dch;if,-a,-K,3;strash;dch;if,-a,-K,3"


def circuit_of(component: wiring.Component, *, quick: bool = False) -> Circuit:
    """`quick` suits a short run."""
    passes = f"{_LOWER}; {_QUICK if quick else _THOROUGH}; opt_clean"
    return read_circuit(yosys.synthesise(component, passes))


def build(component: wiring.Component, lanes: int | None = None, *, quick: bool = False) -> Program:
    """`lanes` is a vector's width, by default the processor's widest."""
    return compile_circuit(circuit_of(component, quick=quick), lanes)


def compile_circuit(circuit: Circuit, lanes: int | None = None) -> Program:
    vectors = Vectors.of_host(lanes)

    def compile_into(folder: Path) -> None:
        source, layout = translate(circuit, vectors)
        (folder / "code.o").write_bytes(vectors.compile(source))
        (folder / "layout.json").write_text(json.dumps(asdict(layout)))

    compiler = [file.read_text("utf-8") for file in sorted(Path(__file__).parent.glob("*.py"))]
    folder = cached(
        "gates", [repr(circuit), repr(vectors), llvmlite.__version__, *compiler], compile_into
    )
    layout = Layout(**json.loads((folder / "layout.json").read_text()))
    return Program((folder / "code.o").read_bytes(), layout, vectors)
