"""Room on the disk. Icarus, GHDL and Yosys may write half a file on a full one, and exit 0."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

MEGABYTE = 10**6
# A program that fails has often deleted its temporary files, so the disk no longer looks full.
ROOM_AFTER_A_FAILURE = 8 * MEGABYTE
_BLOCK = 4096


def need_room(folder: Path, size: int = MEGABYTE) -> None:
    """Raises `OSError` unless so much can be written. Only writing shows a quota."""
    try:
        with tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(size))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None


def bytes_under(folder: Path) -> int:
    """Even an empty file takes room. A running program may delete files while we count."""
    total = 0
    for parent, folders, files in os.walk(folder):
        for name in (*folders, *files):
            with suppress(FileNotFoundError):
                total += _BLOCK + Path(parent, name).lstat().st_size
    return total
