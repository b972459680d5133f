"""Writes a file whole or not at all."""

import errno
import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_STDOUT, _STDERR = 1, 2


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A name to write to, whose file becomes `path` if the block ends without an exception.

        with whole_file(path) as draft:
            draft.write_text(text)

    Otherwise `path` stays as it was, and the draft is removed. Nest these to change several
    files together: none is put in place before the innermost block ends.
    """
    with draft_for(path) as draft:
        yield draft
        put_in_place(draft, path)


def write_whole(path: Path, text: str) -> None:
    with whole_file(path) as draft:
        draft.write_text(text, "utf-8", "replace")


@contextmanager
def draft_for(path: Path) -> Iterator[Path]:
    """An unused name on the same disk as `path`. What is left under it is removed afterwards."""
    check_writable(path)
    folder = Path(tempfile.gettempdir()) if is_stream(path) else path.resolve().parent
    draft = folder / f".blackjack-{secrets.token_hex(8)}.part"
    try:
        yield draft
    except OSError as error:
        # The user has never heard of the draft, and a full disk's error names no file at all.
        names_draft = str(draft) in (str(error.filename), str(error.filename2))
        if names_draft or (error.filename is None and draft.exists()):
            raise OSError(error.errno, error.strerror, str(path)) from error
        raise
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    """A link at `path` stays a link, and a file there keeps its permissions."""
    if is_stream(path):
        _pour(draft, path)
        return
    with draft.open("rb") as file:
        os.fsync(file.fileno())  # a network disk may only now say that it is full
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path.resolve())


def check_writable(path: Path) -> None:
    """Make the folder for `path`, and raise the error that writing it would."""
    if path.is_dir():
        raise _error(errno.EISDIR, path)
    # A rename would get past a file's being read-only.
    if path.exists() and not os.access(path, os.W_OK):
        raise _error(errno.EACCES, path)
    if is_stream(path):
        return
    target = Path(os.path.realpath(path))
    if target.is_symlink():
        raise _error(errno.ELOOP, path)
    target.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(target.parent, os.W_OK):
        raise _error(errno.EACCES, target.parent)


def is_stream(path: Path) -> bool:
    """Whether it is a pipe, a device or our own output, which are written to and never replaced."""
    if not path.exists() or path.is_dir():
        return False
    return not path.is_file() or own_descriptor(path) is not None


def own_descriptor(path: Path) -> int | None:
    """Which of our own outputs this is, if either.

    After `> file`, /dev/stdout is a plain file, and opening it again would empty it.
    """
    for descriptor in (_STDOUT, _STDERR):
        if os.path.samestat(path.stat(), os.fstat(descriptor)):
            return descriptor
    return None


def _pour(draft: Path, stream: Path) -> None:
    sys.stdout.flush()
    descriptor = own_descriptor(stream)
    with os.fdopen(os.dup(descriptor), "wb") if descriptor else stream.open("wb") as target:
        with draft.open("rb") as source:
            shutil.copyfileobj(source, target)


def _error(number: int, path: Path) -> OSError:
    return OSError(number, os.strerror(number), str(path))
