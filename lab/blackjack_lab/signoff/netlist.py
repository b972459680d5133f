"""The exported Verilog is plain synchronous logic, as Yosys reads it."""

from collections.abc import Callable
from functools import partial

from blackjack_tb.design import Design, elaborate, verilog_of
from blackjack_tb.toolchain import yosys
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.verdict import Verdict

TOPS = ("table", "baccarat", "board")  # every other module is a part of one of these
_CHECK = (
    "read_verilog top.v; hierarchy -auto-top; proc -norom; flatten; tribuf; memory; opt_clean; "
    "check -assert; "  # no loop, and no net with two drivers
    "select -assert-none t:$*latch* t:$a*dff* t:$dffsr* t:$tribuf; "
    "select -assert-none r:CLK_POLARITY=1'0; "
    "select -assert-none t:$*dff* i:clock %co:+[CLK] %d"
)


def checks(*, quick: bool) -> list[Callable[[], Verdict]]:
    return [partial(export_is_synchronous, top) for top in TOPS[: 1 if quick else None]]


def export_is_synchronous(module: str) -> Verdict:
    flaw = flaw_in(verilog_of(elaborate(module, Design())))
    clean = (
        "Every register is on the rising edge of clock. There is no latch, asynchronous reset, "
        "tri-state, combinational loop or second driver."
    )
    return Verdict(f"Synchronous: {module}", not flaw, flaw or clean, "The default design.")


def flaw_in(verilog: str) -> str:
    with scratch() as work:
        (work / "top.v").write_text(verilog)
        try:
            yosys.run(_CHECK, cwd=work)
        except ToolError as error:
            return str(error)
    return ""
