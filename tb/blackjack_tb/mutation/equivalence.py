"""Proves that a mutant can't be told from the sound design."""

import re
from contextlib import suppress
from pathlib import Path

from blackjack_tb import tools, yosys
from blackjack_tb.mutation.mutants import CELLS_FILE, Mutant

PDR_SECONDS = 5
LIMITS = tools.Limits(seconds=20, memory_bytes=10**11, file_bytes=10**9)

# YoWASP's ABC runs only inside Yosys's `abc` pass, on some logic that it must hand back. So it is
# given one gate, which the script sets aside while it works on the miter.
_ONE_GATE = "module gate(input a, b, output y); assign y = a & b; endmodule"
_PROVE = (
    "strash; &get -n; read miter.aig; "
    f"scorr; write_aiger reduced.aig; pdr -T {PDR_SECONDS}; write_status status.txt; "
    "&put; map\n"
)
_ALWAYS_ZERO = re.compile(rb"aig \d+ \d+ 0 1 0\n0\n")  # no registers, no gates, one output: 0


def is_equivalent(top: str, mutant: Mutant, work: Path) -> bool:
    """Whether it is proved that, from power-up and whatever the inputs do, no output differs.

    The part that holds the mutant is tried alone first, since it is much smaller.
    """
    return any(_proved(module, mutant, work) for module in dict.fromkeys((mutant.module, top)))


def _proved(module: str, mutant: Mutant, work: Path) -> bool:
    """The miter's one output says that the two differ. Induction (`scorr`) usually reduces it to
    a constant, and property-directed reachability (`pdr`) takes the rest."""
    reduced, status = work / "reduced.aig", work / "status.txt"
    reduced.write_bytes(b"")
    status.write_text("")
    (work / "gate.v").write_text(_ONE_GATE)
    (work / "prove.abc").write_text(_PROVE)
    alone = f"hierarchy -top {module}; flatten; memory"
    script = (
        f"read_rtlil {CELLS_FILE}; {alone}; rename {module} sound; design -stash sound; "
        f"read_rtlil {CELLS_FILE}; {mutant.command}; {alone}; "
        f"design -copy-from sound sound; miter -equiv -flatten sound {module} miter; "
        "hierarchy -top miter; techmap; dffunmap; setundef -zero; aigmap; opt_clean; "
        "write_aiger -zinit miter.aig; "
        "design -reset; read_verilog gate.v; techmap; abc -script prove.abc"
    )
    with suppress(tools.OverLimit):
        yosys.run(script, cwd=work, limits=LIMITS)
    by_induction = _ALWAYS_ZERO.match(reduced.read_bytes())
    return bool(by_induction) or status.read_text().startswith("snl_UNSAT")
