"""`--program` and `--port` against stand-ins, which say what openFPGALoader 0.10 to 0.13 does."""

import errno
import os
import platform
from pathlib import Path

import pytest
import serial

from blackjack_lab import usb
from blackjack_lab.play import link
from blackjack_lab.synth import bitstream, loader
from blackjack_models.errors import InputError
from blackjack_tb.toolchain.errors import ToolError

BAR = "[==========] 100.00%\nDone\n"
JTAG = "empty\nCan't read iSerialNumber field from FTDI: considered as empty string\n"
GOWIN = f"{JTAG}Parse file Parse FILE: \nDone\nDONE\n"
ICE40 = "Parse file DONE\nflash chip unknown: use basic protection detection\n"
ECP5 = f"{JTAG}Open file: DONE\nParse file: DONE\n"
WRONG_CHIP = "mismatch between target's idcode and bitstream idcode\n\tbitstream has 0x21111043 hardware requires"
NO_CABLE = "unable to open ftdi device: {}\nJTAG init failed with: unable to open ftdi device"


@pytest.fixture
def load(folder, monkeypatch):
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")

    def load(board, says, status=0):
        Path("says").write_text(says)
        stand_in = Path("openFPGALoader")
        stand_in.write_text(f'#!/bin/sh\nsed "s|FILE|$3|" "{folder}/says"; exit {status}\n')
        stand_in.chmod(0o755)
        file = folder / "failed attempts/blackjack.bit"
        file.parent.mkdir()
        file.touch()
        loader.program(bitstream.board_named(board), file)

    return load


@pytest.mark.parametrize(
    ("board", "says"),
    [
        ("tangnano9k", f"{GOWIN}erase SRAM Done\nFlash SRAM: {BAR}SRAM Flash: Success\n"),
        ("tangnano9k", f"{GOWIN}Load SRAM: {BAR}DONE\nCRC check: Success\n"),
        ("icebreaker", f"{ICE40}Erasing: {BAR}Writing: {BAR}Wait for CDONE DONE\n"),
        ("ulx3s", f"{ECP5}SRAM erase: DONE\nLoading: {BAR}Disable configuration: DONE\n"),
    ],
)
def test_a_good_load_raises_nothing(load, board, says):
    load(board, says)


@pytest.mark.parametrize(
    ("board", "says", "status", "cause"),
    [
        ("tangnano9k", f"{GOWIN}Flash SRAM: {BAR}SRAM Flash: FAIL\n", 0, '"SRAM Flash: FAIL"'),
        ("tangnano9k", f"{GOWIN}Load SRAM: {BAR}\x1b[31mFAIL\x1b[0m\n", 0, '"FAIL"'),
        ("tangnano9k", f"{GOWIN}CRC check : FAIL\nRead: 0x0000431b checksum: 0xb4bb\n", 0, "CRC check : FAIL"),
        ("tangnano9k", f"{GOWIN}timeout\n", 0, "timeout"),
        ("icebreaker", f"{ICE40}Writing: {BAR}Wait for CDONE FAIL\n", 0, "Wait for CDONE FAIL"),
        ("icebreaker", f"{ICE40}Wait for CDONE\nFail\n", 0, '"Fail"'),
        ("icebreaker", f"{ICE40}Error: block protection is set\nWait for CDONE DONE\n", 0, "block protection"),
        ("ulx3s", f"{ECP5}{WRONG_CHIP} 0x41113043\n", 1, "has the 85F chip; use --board ulx3s-85f"),
        ("ulx3s", f"{ECP5}{WRONG_CHIP} 0x41111043\n", 0, "--board ulx3s-25f"),
        ("tangnano9k", f"{GOWIN}{WRONG_CHIP} 0x0000081b\n", 1, "IDCODE 0x0000081b"),
        ("ulx3s", NO_CABLE.format("-4 (usb_open() failed)"), 1, "udev rules"),
        ("ulx3s", NO_CABLE.format("-3 (device not found)"), 1, "usbipd attach"),
    ],
)  # fmt: skip
def test_a_failed_load_gets_one_line(load, monkeypatch, board, says, status, cause):
    monkeypatch.setattr(platform, "release", lambda: "5.15.167.4-microsoft-standard-WSL2")
    with pytest.raises(ToolError, match="the board was not loaded") as raised:
        load(board, says, status)
    (line,) = str(raised.value).splitlines()
    assert cause in line


@pytest.mark.parametrize(("group", "advice"), [("uucp", "usermod -aG uucp"), (None, "dialout; run `sudo chmod")])  # fmt: skip
def test_a_port_without_permission(monkeypatch, group, advice):
    def deny(*_, **__):
        raise serial.SerialException(errno.EACCES, "could not open port")

    monkeypatch.setattr(serial, "Serial", deny)
    monkeypatch.setattr(usb, "_group_of", lambda device: group)
    with pytest.raises(ToolError, match=advice), link.on_port("port"):
        pass


@pytest.mark.parametrize(("release", "advice"), [("6.6.87.2-microsoft-standard-WSL2", "usbipd"), ("6.1.0-amd64", "plugged in")])  # fmt: skip
def test_a_port_that_is_not_there(monkeypatch, release, advice):
    monkeypatch.setattr(platform, "release", lambda: release)
    with pytest.raises(InputError, match=advice), link.on_port("port"):
        pass
