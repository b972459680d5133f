"""Loads a bitstream with openFPGALoader, and finds out whether that worked."""

import re
import shutil
from pathlib import Path

from blackjack_hdl.board.chip import Board
from blackjack_lab import usb
from blackjack_lab.display import unstyled
from blackjack_lab.printable import printable
from blackjack_tb.toolchain import tools
from blackjack_tb.toolchain.cache import scratch
from blackjack_tb.toolchain.errors import ToolError

# It exits with 0 after a failed Gowin erase, write or CRC, and after a failed write of an iCE40's
# flash or wait for CDONE. Each of those prints one of these words, and no good load does.
_FAILURE = re.compile("fail|error|timeout|mismatch|unable to", re.IGNORECASE)
# It polls without end for a chip that is stuck.
_LIMITS = tools.Limits(seconds=120, memory_bytes=4 * 10**9, file_bytes=10**8)
_RETRY = "plug the board in again, and retry"
_CHIP_FOUND = re.compile(r"hardware requires (0x[0-9a-f]{8})")
_ULX3S_BY_IDCODE = {
    "0x21111043": "12F",
    "0x41111043": "25F",
    "0x41112043": "45F",
    "0x41113043": "85F",
}


def program(board: Board, file: Path) -> None:
    """Raises `ToolError` unless it was loaded."""
    # It repeats the file's path, and a folder's name might hold a word of failure.
    command = ["openFPGALoader", "--board", board.loader_name, file.name]
    with scratch() as work:
        shutil.copy(file, work)
        try:
            status, said = tools.run_limited(command, cwd=work, limits=_LIMITS)
        except tools.OverLimit as error:
            raise _not_loaded(f"openFPGALoader was stopped, as {error}; {_RETRY}") from error

    lines = [printable(line.strip()) for line in unstyled(said).splitlines()]
    failures = list(dict.fromkeys(filter(_FAILURE.search, lines)))
    if not status and not failures:
        return
    if cause := _known_cause(board, said):
        raise _not_loaded(cause)
    if failures:
        raise _not_loaded(f'openFPGALoader said "{"; ".join(failures[:3])}"; {_RETRY}')
    raise tools.failure(command[0], status, said)


def _not_loaded(cause: str) -> ToolError:
    return ToolError(f"the board was not loaded: {cause}")


def _known_cause(board: Board, said: str) -> str | None:
    if chip := _CHIP_FOUND.search(said):
        if board.loader_name == "ulx3s" and (size := _ULX3S_BY_IDCODE.get(chip[1])):
            return f"this ULX3S has the {size} chip; use --board ulx3s-{size.lower()}"
        return f"its chip (IDCODE {chip[1]}) is not the one that was built for; check --board"
    # These are libftdi's codes.
    if "unable to open ftdi device: -4" in said:
        return usb.LOADER_DENIED
    if "unable to open ftdi device: -3" in said:
        return f"openFPGALoader found no board; {usb.not_found()}"
    return None
