import os
import sys
from pathlib import Path

import pytest

from blackjack_tb import viewer
from blackjack_tb.toolchain import installer, programs
from blackjack_tb.toolchain.errors import ToolError


@pytest.fixture
def machine(folder, monkeypatch):
    """A machine with only the given programs. Its package managers log, and fake an install."""
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(programs, "CONDA_PREFIX", folder / "tools")

    def make(*programs, uid=1000):
        monkeypatch.setattr(os, "geteuid", lambda: uid)
        for name in programs:
            body = 'echo "${0##*/} $*" >>log; /bin/cp /bin/sh iverilog'
            Path(name).write_text(f"#!/bin/sh\n{'exit 1' if name == 'sudo' else body}\n")
            Path(name).chmod(0o755)

    return make


@pytest.mark.parametrize(
    ("programs", "uid", "command"),
    [
        (["apt-get", "conda"], 0, "apt-get install -y iverilog"),
        (["brew"], 1000, "brew install icarus-verilog"),
        (["apt-get", "sudo", "micromamba"], 1000, "micromamba create -y -p"),
    ],
)
def test_it_installs_where_it_may(machine, capsys, programs, uid, command):
    machine(*programs, uid=uid)
    installer.install("iverilog")
    assert command in Path("log").read_text()
    assert "Icarus Verilog is missing" in capsys.readouterr().err


def test_it_prints_the_command_where_it_may_not(machine):
    machine("apt-get", "sudo")
    with pytest.raises(ToolError, match=r"run: sudo .*apt-get install -y iverilog$"):
        installer.install("iverilog")
    assert not Path("log").exists()


def test_waves_without_gtkwave_or_a_display(blackjack, machine):
    machine("apt-get")
    assert "GTKWave is not installed; run: " in blackjack("waves", status=1).stderr
    machine("gtkwave")
    nowhere = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
    assert "no display" in blackjack("waves", status=1, env=nowhere).stderr


def test_waves_runs_the_bench_and_opens_its_layout(blackjack, folder):
    Path("gtkwave").write_text('#!/bin/sh\necho "$*" >log\n')
    Path("gtkwave").chmod(0o755)
    blackjack(
        "waves", "card_counter", env={"PATH": f"{folder}:{os.environ['PATH']}", "DISPLAY": ":9"}
    )
    assert "waves/card_counter.vcd --save waves/card_counter.gtkw" in Path("log").read_text()
    assert Path("waves/card_counter.vcd").exists()


def test_a_mac_is_told_the_routes_that_homebrew_still_has(machine, monkeypatch):
    machine("brew")
    monkeypatch.setattr(sys, "platform", "darwin")
    for program, route in [
        ("ghdl", "github.com/ghdl/ghdl/releases"),
        ("gtkwave", "brew install surfer"),
    ]:
        with pytest.raises(ToolError, match=route):
            installer.install(program)
    with pytest.raises(ToolError, match=r"run: brew install surfer$"):
        viewer.find()
    assert not Path("log").exists()


def verilator(folder, version):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "verilator").write_text(f"#!/bin/sh\necho Verilator {version} 2025-01-01 rev v1\n")
    (folder / "verilator").chmod(0o755)


def test_an_old_verilator_is_named(machine, folder):
    verilator(folder, "5.006")
    assert "is Verilator 5.006, but 5.042 or later is needed" in installer.too_old("verilator")
    verilator(folder, "5.042")
    assert installer.too_old("verilator") is None


def test_an_old_verilator_is_replaced_from_conda_and_not_from_apt(machine, folder, capsys):
    verilator(folder, "5.006")
    machine("apt-get", uid=0)
    installer.install("verilator")
    assert not Path("log").exists()

    machine("micromamba", uid=0)
    installer.install("verilator")
    assert Path("log").read_text().startswith("micromamba create")
    assert "Verilator is too old" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("release", "will_do"),
    [("1.0.0", False), ("0.37", False), ("2.0.0", True), ("10.0.0-dev", True)],
)
def test_an_old_ghdl_gets_one_line_with_a_way_out(machine, release, will_do):
    Path("ghdl").write_text(f"#!/bin/sh\necho 'GHDL {release} (Ubuntu) [Dunoon edition]'\n")
    Path("ghdl").chmod(0o755)
    problem = installer.too_old("ghdl")
    assert (problem is None) == will_do
    if problem:
        assert "2.0 or later is needed; unpack a release" in problem
        assert "\n" not in problem


def test_our_verilator_wins_over_the_paths(machine, folder):
    verilator(folder, "5.006")
    verilator(programs.CONDA_PREFIX / "bin", "5.052")
    assert installer.version("verilator") == "5.052"


def test_an_unknown_simulator_is_refused(refused):
    assert "unknown simulator" in refused("sim", "--sim", "modelsim")
