"""The first cocotb test of a mutation run. The bench's own tests follow it, unchanged."""

import os
import resource
from pathlib import Path
from typing import Any

import cocotb
from cocotb.triggers import Timer

from blackjack_tb.job import CLOCK_NS, current_job
from blackjack_tb.launch import RESULTS_FILE
from blackjack_tb.mutation.mutants import SELECT

SOUND = 0  # the number that switches every mutant off
PATIENCE_SECONDS = 60  # of processor time


@cocotb.test(stage=-1)
async def become_each_mutant(dut: Any) -> None:
    """Starting takes longer than catching most mutants, so each gets a fork of this simulation."""
    top = dut.dut if current_job().bench == "table" else dut
    for number in str(cocotb.plusargs["mutants"]).split(","):
        if not (child := os.fork()):
            resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE_SECONDS,) * 2)
            getattr(top, SELECT).value = int(number)
            await Timer(CLOCK_NS, "ns")
            return
        os.waitpid(child, 0)
        Path(number).mkdir()
        if Path(RESULTS_FILE).exists():
            Path(RESULTS_FILE).rename(Path(number) / RESULTS_FILE)
    os._exit(0)
