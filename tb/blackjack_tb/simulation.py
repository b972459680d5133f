"""The Verilog files that make one simulation: the export, the table's harness, and a VCD dump."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from blackjack_models.errors import InputError
from blackjack_tb.coverage.probes import PORT
from blackjack_tb.design import verilog_name
from blackjack_tb.job import CLOCK_NS
from blackjack_tb.templating import render
from blackjack_tb.toolchain import tools
from blackjack_tb.toolchain.cache import cached
from blackjack_tb.trace import trace_words

LIST_FILE = "cards.hex"
TRACE_FILE = "trace.txt"
VCD_FILE = "waves.vcd"

_MODULE = re.compile(r"^module \\?([\w.]+) ?\((.*?)^endmodule", re.MULTILINE | re.DOTALL)
_PORT = re.compile(r"^  (input|output) (?:\[(\d+):0\] )?(\w+);", re.MULTILINE)
_SIGNAL = re.compile(
    r"^  (?:wire|reg) (?:signed )?+(?:\[\d+:0\] )?(\\[a-zA-Z]\w* |[a-zA-Z]\w*)[ ;]"
    r"(?!\[)",  # Icarus can't dump a memory
    re.MULTILINE,
)
_INITIALISER = re.compile(r"^(  reg .*?) = \d+'\w+;", re.MULTILINE)


def strip_initialisers(verilog: str) -> str:
    """Leave every register X until it is reset, as on a chip that has no initial values."""
    return _INITIALISER.sub(r"\1;", verilog)


def write_list(folder: Path, ranks: tuple[int, ...]) -> None:
    (folder / LIST_FILE).write_text("".join(f"{rank:x}\n" for rank in ranks))


@dataclass(frozen=True)
class Simulation:
    top: str
    sources: dict[str, str]  # by file name, in the order to compile them
    inputs: dict[str, int]  # the module's ports and their widths, without the clock and the probes
    outputs: dict[str, int]

    @classmethod
    def of(cls, module: str, verilog: str) -> "Simulation":
        name = verilog_name(module)
        bodies = dict(_MODULE.findall(verilog))
        if "input clock;" not in bodies.get(name, ""):
            raise InputError(f"{name}.v: it has no module {name} laid out as the export writes it")
        ports: dict[str, dict[str, int]] = {"input": {}, "output": {}}
        for direction, high_bit, port in _PORT.findall(bodies[name]):
            ports[direction][port] = int(high_bit or 0) + 1
        inputs = {port: width for port, width in ports["input"].items() if port != "clock"}
        outputs = {port: width for port, width in ports["output"].items() if port != PORT}

        top, scope, sources = name, name, {f"{name}.v": verilog}
        if module == "table":
            top, scope = "harness", "harness.dut"
            sources["harness.v"] = render(
                "harness.v",
                inputs=inputs,
                outputs=ports["output"],
                words=trace_words(outputs),
                clock_ns=CLOCK_NS,
                list_file=LIST_FILE,
                trace_file=TRACE_FILE,
            )
        signals = _named_signals(bodies, name, scope)
        # First, because the export has no timescale and takes this file's.
        dump = {"dump.v": render("dump.v", top=top, signals=signals, vcd_file=VCD_FILE)}
        return cls(top, dump | sources, inputs, outputs)

    def compile(self) -> Path:
        """The cached folder that holds the sources and `<top>.vvp`."""

        def build(folder: Path) -> None:
            for file, text in self.sources.items():
                (folder / file).write_text(text)
            # We write the file, because Icarus wouldn't notice if that failed.
            options = ["-g2012", "-s", self.top, "-s", "dump", "-o", "/dev/stdout"]
            command = ["iverilog", *options, *self.sources]
            (folder / f"{self.top}.vvp").write_text(
                tools.run(command, cwd=folder, with_errors=False)
            )

        icarus = [tools.identity("iverilog", "-V"), tools.identity("vvp", "-V")]
        return cached("icarus", [*icarus, *self.sources.values()], build)


def _named_signals(bodies: dict[str, str], name: str, scope: str) -> Iterator[str]:
    """Amaranth names each submodule by its path, so the module names give the hierarchy."""
    for module, body in bodies.items():
        path = scope + module.removeprefix(name)
        yield from (f"{path}.{signal}" for signal in _SIGNAL.findall(body) if signal != PORT)
