import os
import signal
import subprocess
import sys
from concurrent.futures import Executor, Future
from pathlib import Path

import pytest

from blackjack_tb import regression
from blackjack_tb.regression import BENCHES, run_benches


class InThisProcess(Executor):
    """pytest already keeps every core busy, and a worker takes a second to start."""

    def submit(self, function, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


# `make test` has run them all already, as `blackjack sim`.
@pytest.mark.parametrize(
    "bench", [pytest.param(b, marks=[] if b == "banker" else pytest.mark.long) for b in BENCHES]
)
def test_bench(bench, root, monkeypatch):
    monkeypatch.setattr(regression, "worker_pool", lambda jobs: InThisProcess())
    (result,) = run_benches([bench], seed=1)
    assert not result.failures, result.explain(result.failures[0])
    assert [str(hole) for hole in result.coverage.holes()] == []
    assert result.seedless_hits == len(result.coverage.declared), "coverage depends on the seed"

    assert 10_000 < Path(f"waves/{bench}.vcd").stat().st_size < 4_000_000
    for made in (Path(f"waves/{bench}.gtkw"), *Path("waves/names").iterdir()):
        assert made.read_text() == (root / made).read_text(), f"run `make sim` and commit {made}"


def test_an_edited_export_is_tested_as_it_is(blackjack, refused):
    blackjack("export", "banker", "--out", "mine")
    file = Path("mine/banker.v")
    file.write_text(file.read_text().replace("10'h032", "10'h033"))
    done = blackjack("sim", "banker", "--verilog", "mine", status=1)
    assert "repeat it: blackjack sim banker --seed 1 --verilog mine" in done.stdout
    file.write_text("module banker(input clock); endmodule")
    assert "laid out as the export" in refused("sim", "banker", "--verilog", "mine")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly(stop):
    command = [Path(sys.executable).with_name("blackjack"), "sim"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as sim:
        assert sim.stderr.readline().startswith("[1/")
        os.killpg(sim.pid, stop)
        assert "Traceback" not in sim.stderr.read()  # which ends only when every worker has
    assert sim.returncode == 130
