"""Proves that a mutant can't be told from the sound design."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from blackjack_hdl.export import Netlist
from blackjack_tb.mutation.mutants import CELLS_FILE, Mutant
from blackjack_tb.templating import render
from blackjack_tb.toolchain import tools, yosys
from blackjack_tb.toolchain.errors import ToolError

LIMITS = tools.Limits(seconds=15, memory_bytes=10**11, file_bytes=10**9)  # for each step
# Where induction fails: every reachable state, as a BDD; then property-directed reachability.
SEARCHES = ("reach -T 2", "pdr -T 5")

_CUT_OUT_PARTS = "memory_collect; expose -evert t:* t:$* %d t:$mem_v2 %u A:top %i"
_ALWAYS_ZERO = re.compile(rb"aig \d+ \d+ 0 1 0\n0\n")  # no registers, no gates, one output: 0


def is_equivalent(netlist: Netlist, mutant: Mutant, work: Path) -> bool:
    """Whether it is proved that, after power-up and a reset, no input makes any output differ."""
    # First only the module that holds it, which is much smaller. Its submodules and memories
    # become ports: they must be given the same, and may give back anything.
    _write_miter(mutant.module, mutant, work, _CUT_OUT_PARTS, "hierarchy -top miter")
    if _never_differs(work, SEARCHES[:1]):
        return True
    inputs = {name: len(signal) for name, signal in netlist.inputs.items()}
    reset = "globalReset" if "globalReset" in inputs else "reset"
    (work / "top.v").write_text(render("after_reset.v", inputs=inputs, reset=reset))
    after_reset = "read_verilog top.v; proc; hierarchy -top after_reset"
    _write_miter(netlist.name, mutant, work, "flatten; memory", after_reset)
    return _never_differs(work, SEARCHES)


def _write_miter(module: str, mutant: Mutant, work: Path, parts: str, choose_top: str) -> None:
    """Both designs side by side, with one output that says that they differ."""
    alone = f"hierarchy -top {module}; {parts}"
    yosys.run(
        f"read_rtlil {CELLS_FILE}; {alone}; rename {module} sound; design -stash sound; "
        f"read_rtlil {CELLS_FILE}; {mutant.command}; {alone}; "
        f"design -copy-from sound sound; miter -equiv -flatten sound {module} miter; "
        f"{choose_top}; flatten; techmap; dffunmap; setundef -zero; aigmap; opt_clean; "
        "write_aiger -zinit miter.aig",
        cwd=work,
    )


def _never_differs(work: Path, searches: Sequence[str]) -> bool:
    reduced = _abc("read miter.aig; scorr; write_aiger", work / "reduced.aig")
    if not reduced or _ALWAYS_ZERO.match(reduced):
        return bool(reduced)
    for search in searches:
        status = _abc(f"read reduced.aig; {search}; write_status", work / "status.txt")
        if status.startswith((b"snl_UNSAT", b"snl_SAT")):
            return status.startswith(b"snl_UNSAT")
    return False


def _abc(commands: str, answer: Path) -> bytes:
    """What the last command wrote, or nothing if ABC gave up.

    YoWASP's ABC runs only inside Yosys's `abc` pass, on some logic that it must hand back. So it
    is given one gate, which the script sets aside while it works.
    """
    work = answer.parent
    answer.write_bytes(b"")
    (work / "gate.v").write_text("module gate(input a, b, output y); assign y = a & b; endmodule")
    (work / "prove.abc").write_text(f"strash; &get -n; {commands} {answer.name}; &put; map\n")
    with suppress(ToolError):
        yosys.run("read_verilog gate.v; techmap; abc -script prove.abc", cwd=work, limits=LIMITS)
    return answer.read_bytes()
