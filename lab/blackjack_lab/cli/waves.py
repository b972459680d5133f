"""`blackjack waves`."""

from pathlib import Path
from typing import Annotated

from typer import Argument


def waves(
    bench: Annotated[
        str, Argument(metavar="[BENCH|FILE.vcd]", help="A bench, or a file from `run --vcd`.")
    ] = "table",
) -> None:
    """Open waves in GTKWave or Surfer. A bench that has none is run first."""
    from blackjack_tb import viewer, waves
    from blackjack_tb.plan import plan_of
    from blackjack_tb.regression import run_benches
    from blackjack_tb.toolchain.cache import scratch

    if bench.lower().endswith(".vcd"):
        with scratch() as work:
            waves.write_layout(Path(bench), work / "layout.gtkw")
            viewer.show(Path(bench), work / "layout.gtkw")
        return

    plan_of(bench)
    viewer.find()
    vcd = waves.WAVES / f"{bench}.vcd"
    if not vcd.exists():
        print(f"There is no {vcd} yet; running the bench.", flush=True)
        run_benches([bench], seed=1)
    viewer.show(vcd, waves.layout_of(bench))
