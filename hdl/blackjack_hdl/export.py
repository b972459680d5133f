"""Verilog that is the same on every run and works in any simulator."""

import os
import re
from dataclasses import dataclass
from unittest.mock import patch

from amaranth import ClockDomain, Fragment, Signal
from amaranth.back import rtlil, verilog
from amaranth.hdl._ir import PortDirection
from amaranth.lib import wiring

from blackjack_hdl.ports import ports_of

_FOR_YOSYS = {
    "AMARANTH_USE_YOSYS": "builtin",  # one that happens to be on the PATH would write other text
    "PYTHONSAFEPATH": "1",  # or it would import a student's random.py from the current folder
}
_TRIGGER = r"\\\$auto\$verilog_backend\S*"


@dataclass
class Netlist:
    """An elaborated component, with a `clock` port added to its own."""

    name: str
    fragment: Fragment
    inputs: dict[str, Signal]
    outputs: dict[str, Signal]

    @classmethod
    def of(cls, component: wiring.Component, name: str) -> "Netlist":
        # Every component has its own `reset` port, so the domain needs none.
        domain = ClockDomain("sync", reset_less=True, local=True)
        domain.clk.name = "clock"
        fragment = Fragment.get(component, None)
        fragment.add_domains(domain)
        inputs = {"clock": domain.clk, **ports_of(component, wiring.In)}
        return cls(name, fragment, inputs, ports_of(component, wiring.Out))

    def rtlil(self, *, with_lines: bool = False) -> str:
        """Quick to make, and equal exactly when the Verilog would be."""
        text: str = rtlil.convert(
            self.fragment, self.name, ports=self._ports(), emit_src=with_lines
        )
        return text

    @patch.dict(os.environ, _FOR_YOSYS)
    def verilog(self) -> str:
        text: str = verilog.convert(
            self.fragment, self.name, ports=self._ports(), emit_src=False, strip_internal_attrs=True
        )
        # Yosys starts each `always @*` with a register that changes at time 0. SystemVerilog
        # makes no event of an initialiser, so under -g2012 the blocks would never run.
        text = re.sub(rf"reg ({_TRIGGER})\s+= 0;", r"reg \1 ;\n  initial \1  = 0;", text)
        return re.sub(_TRIGGER, r"\\$start", text)

    def _ports(self) -> list[tuple[str, Signal, PortDirection]]:
        # Left to guess, Amaranth would make an input of an output that is constant.
        inputs = [(name, signal, PortDirection.Input) for name, signal in self.inputs.items()]
        return inputs + [
            (name, signal, PortDirection.Output) for name, signal in self.outputs.items()
        ]
