"""The one way to run an outside program."""

import os
import re
import resource
import signal
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.toolchain.programs import CONDA_PREFIX, find, search_path


class OverLimit(ToolError):
    """A program went past one of its `Limits`."""


@dataclass(frozen=True)
class Limits:
    seconds: int
    memory_bytes: int
    file_bytes: int


_TOO_LARGE = re.compile("File size limit exceeded|File too large")
_NO_MEMORY = re.compile(r"bad_alloc|MemoryError|STORAGE_ERROR|out of memory|operator new", re.I)


@contextmanager
def stream(command: Sequence[str], *, cwd: Path) -> Iterator[IO[str]]:
    """A program's output and errors as it writes them. It is stopped when the block ends."""
    with _start(command, cwd) as process:
        assert process.stdout is not None
        try:
            yield process.stdout
        finally:
            process.kill()


@contextmanager
def converse(command: Sequence[str], *, cwd: Path) -> Iterator["subprocess.Popen[bytes]"]:
    """A program with unbuffered pipes to and from it. Ctrl-C is for us alone; we then stop it."""
    pipe, arguments = subprocess.PIPE, [find(command[0]), *command[1:]]
    with subprocess.Popen(arguments, 0, stdin=pipe, stdout=pipe, cwd=cwd, process_group=0) as child:
        try:
            yield child
        finally:
            child.kill()


def run(command: Sequence[str], *, cwd: Path) -> str:
    """A program's output and errors. Name files relative to `cwd`: YoWASP's tools see no others."""
    with _start(command, cwd) as process:
        output = process.communicate()[0]
    if process.returncode:
        last_words = "\n".join(output.strip().splitlines()[-15:])
        raise ToolError(f"{command[0]} failed with status {process.returncode}:\n{last_words}")
    return output


def run_limited(
    command: Sequence[str], *, cwd: Path, limits: Limits, env: Mapping[str, str] = {}
) -> tuple[int, str]:
    """The status and output of a program that is given a user's file, and so may do anything.

    Raises `OverLimit` if it had to be stopped. Whatever it started is stopped with it.
    """

    def confine() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (limits.memory_bytes,) * 2)
        resource.setrlimit(resource.RLIMIT_FSIZE, (limits.file_bytes,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (limits.seconds, limits.seconds + 1))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    # Into a file, so that the limit on a file's size holds for the output too.
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as log:
        options = {"stdout": log, "env": {**os.environ, **env}, "preexec_fn": confine}
        with _start(command, cwd, start_new_session=True, **options) as process:
            try:
                # The limit is on processor time, so that a busy machine fails nobody's work.
                status = process.wait(limits.seconds * 6)
            except subprocess.TimeoutExpired:
                status = -signal.SIGXCPU
            finally:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(process.pid, signal.SIGKILL)
        log.seek(0)
        output = log.read(20_000_000)

    if status == -signal.SIGXCPU or "CPU time limit exceeded" in output:
        raise OverLimit(f"it ran for more than {limits.seconds} s")
    if status == -signal.SIGXFSZ or (status and _TOO_LARGE.search(output)):
        raise OverLimit(f"it wrote more than {limits.file_bytes // 10**6} MB")
    if status and _NO_MEMORY.search(output):
        raise OverLimit(f"it needed more than {limits.memory_bytes // 10**9} GB of memory")
    return status, output


def _start(command: Sequence[str], cwd: Path, **options: Any) -> "subprocess.Popen[str]":
    program = find(command[0])
    if Path(program).is_relative_to(CONDA_PREFIX):  # it calls the Perl and compiler beside it
        path = f"{CONDA_PREFIX / 'bin'}{os.pathsep}{search_path()}"
        options["env"] = {**options.get("env", os.environ), "PATH": path}
    return subprocess.Popen(
        [program, *command[1:]],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        **{"stdout": subprocess.PIPE, **options},
    )
