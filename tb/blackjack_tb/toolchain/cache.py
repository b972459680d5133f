"""The one cache: a folder for each build, named by a hash of all that went into it."""

import errno
import hashlib
import json
import shutil
import tempfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from blackjack_tb.toolchain import disk

BUILD = Path("build")
CHECKSUMS = "checksums.json"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder of our own under build/, removed afterwards."""
    parent = BUILD.resolve() / "scratch"
    parent.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=parent))
    try:
        yield folder
    except OSError as error:
        # A write that fails names no file, or one that is about to go.
        where = Path(error.filename or folder)
        if error.errno in _NO_ROOM and where.is_relative_to(parent):
            error.filename = str(BUILD.resolve())
        raise
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def cached(kind: str, inputs: Sequence[str], build: Callable[[Path], object]) -> Path:
    """The folder that `build` filled from these inputs, now or earlier. It is only to be read.

    It is built again if it has been damaged.
    """
    digest = hashlib.sha256("\0".join(inputs).encode(errors="replace")).hexdigest()[:24]
    folder = BUILD.resolve() / "cache" / f"{kind}-{digest}"
    if not _is_intact(folder):
        folder.parent.mkdir(parents=True, exist_ok=True)
        with scratch() as work:
            build(work)
            disk.need_room(work)  # or a program may have cut a file short without a word
            files = [file for file in work.rglob("*") if file.is_file()]
            checksums = {str(file.relative_to(work)): _checksum(file) for file in files}
            (work / CHECKSUMS).write_text(json.dumps(checksums))
            _publish(work, folder, [*checksums, CHECKSUMS])
    return folder


def _publish(work: Path, folder: Path, names: Sequence[str]) -> None:
    """Only by renaming, so that a command beside us never finds a file missing or half made."""
    try:
        work.rename(folder)
    except OSError:
        if not folder.is_dir():
            raise
        if not _is_intact(folder):  # else another command built the same thing first
            for name in names:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (work / name).replace(folder / name)


def _is_intact(folder: Path) -> bool:
    try:
        checksums = json.loads((folder / CHECKSUMS).read_text())
        return all(_checksum(folder / name) == checksums[name] for name in checksums)
    except (FileNotFoundError, ValueError, TypeError):
        return False


def _checksum(file: Path) -> list[int]:
    """Against accidents, so it need only be quick."""
    crc = 0
    with file.open("rb") as stream:
        while block := stream.read(disk.MEGABYTE):
            crc = zlib.crc32(block, crc)
        return [stream.tell(), crc]
