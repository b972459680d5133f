"""`main` stops with one line when the machine is at fault."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from blackjack_lab import cli
from blackjack_tb.toolchain import programs, tools
from blackjack_tb.toolchain.workers import worker_pool


def kill_a_worker():
    with worker_pool(1) as pool:
        pool.submit(signal.raise_signal, signal.SIGKILL).result()


def fill_the_disk():
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def fill_a_tools_disk():
    tools.run(
        ["sh", "-c", "echo compiling; echo error: No space left on device; echo sorry; exit 1"],
        cwd=Path(),
    )


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        (kill_a_worker, "was killed"),
        (fill_the_disk, "blackjack: No space left on device"),
        (fill_a_tools_disk, "No space left on device"),
        (lambda: programs.find("no-such-tool"), "is not installed"),
        (lambda: bytes(2**60), "out of memory"),
    ],
)
def test_check_stops_with_a_status_that_is_not_a_fail(refused, monkeypatch, fault, says):
    monkeypatch.setattr(cli, "app", lambda **_: fault())
    assert says in refused("check", "mine.v")


def test_a_missing_tool_has_the_documented_status(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("PYTHONSAFEPATH", "1")
    monkeypatch.setattr(sys, "argv", ["blackjack", "run"])
    monkeypatch.setattr(cli, "app", lambda **_: programs.find("ghdl"))
    with pytest.raises(SystemExit, match=r"^1$"):
        cli.main()


def test_output_that_does_not_fit_is_not_a_success():
    command = [Path(sys.executable).with_name("blackjack"), "--version"]
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            command,
            stdout=full,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUNBUFFERED": ""},
        )
    assert (done.returncode, done.stderr) == (
        2,
        "blackjack: standard output: No space left on device\n",
    )
