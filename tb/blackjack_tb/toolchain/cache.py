"""The one cache: a folder for each build, named by a hash of all that went into it."""

import hashlib
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

BUILD = Path("build")


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder of our own under build/, removed afterwards."""
    parent = BUILD.resolve() / "scratch"
    parent.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=parent))
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def cached(kind: str, inputs: Sequence[str], build: Callable[[Path], object]) -> Path:
    """The folder that `build` filled from these inputs, now or earlier.

    It appears by one rename, so a build that is killed or raced leaves nothing half made.
    """
    digest = hashlib.sha256("\0".join(inputs).encode()).hexdigest()[:24]
    folder = BUILD.resolve() / "cache" / f"{kind}-{digest}"
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with scratch() as work:
            build(work)
            try:
                work.rename(folder)
            except OSError:
                if not folder.is_dir():  # else another command built the same thing first
                    raise
    return folder
