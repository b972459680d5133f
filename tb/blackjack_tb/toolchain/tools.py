"""The one way to run an outside program."""

import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import IO, Any

from blackjack_tb.toolchain import disk
from blackjack_tb.toolchain.errors import ToolError
from blackjack_tb.toolchain.programs import CONDA_PREFIX, find, search_path


class OverLimit(ToolError):
    """A program went past one of its `Limits`."""


@dataclass(frozen=True)
class Limits:
    seconds: int
    memory_bytes: int
    file_bytes: int  # for all its files together


SIGNALS_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP)
_TOO_LARGE = re.compile("File size limit exceeded|File too large")
_NO_MEMORY = re.compile(r"bad_alloc|MemoryError|STORAGE_ERROR|out of memory|operator new", re.I)


@contextmanager
def stream(command: Sequence[str], *, cwd: Path) -> Iterator[IO[str]]:
    """A program's output and errors as it writes them. It is stopped when the block ends."""
    with _start(command, cwd) as process:
        assert process.stdout is not None
        try:
            yield process.stdout
        except Exception:
            # Output that stops short makes no sense to its reader, but the cause is here.
            with suppress(subprocess.TimeoutExpired):
                if process.wait(0.2):
                    raise failure(command[0], process.returncode, process.stdout.read()) from None
            raise
        finally:
            process.kill()
    disk.need_room(cwd)


@contextmanager
def converse(command: Sequence[str], *, cwd: Path) -> Iterator["subprocess.Popen[bytes]"]:
    """A program with unbuffered pipes to and from it. Ctrl-C is for us alone; we then stop it."""
    pipe, arguments = subprocess.PIPE, [find(command[0]), *command[1:]]
    with subprocess.Popen(arguments, 0, stdin=pipe, stdout=pipe, cwd=cwd, process_group=0) as child:
        try:
            yield child
        finally:
            child.kill()


def run(command: Sequence[str], *, cwd: Path, title: str = "", with_errors: bool = True) -> str:
    """A program's output and errors. Name files relative to `cwd`: YoWASP's tools see no others."""
    stderr = subprocess.STDOUT if with_errors else subprocess.PIPE
    with _start(command, cwd, stderr=stderr) as process:
        output, errors = process.communicate()
    if process.returncode:
        for folder in (cwd.absolute(), Path(os.environ.get("TMPDIR", "/tmp"))):
            with suppress(PermissionError):  # it may have had nothing to write there
                disk.need_room(folder, disk.ROOM_AFTER_A_FAILURE)
        raise failure(title or command[0], process.returncode, errors or output)
    return output


def failure(program: str, status: int, output: str) -> ToolError:
    """One line, with the program's last complaints."""
    if status < 0:
        return ToolError(f"{program} was stopped by a signal: {signal.strsignal(-status)}")
    lines = output.strip().splitlines() or ["it printed nothing"]
    complaints = [line for line in lines if re.search(r"(?i)(error|warning):", line)]
    said = "; ".join(line.strip()[:300] for line in complaints[-3:] or lines[-1:])
    return ToolError(f"{program} failed with status {status}: {said}")


def identity(program: str, option: str) -> str:
    """For a cache's key: where a program is, and what it says of its version."""
    path = find(program)
    return _identity(path, option, Path(path).stat().st_mtime_ns)


@cache
def _identity(path: str, option: str, modified: int) -> str:
    return f"{path}\n{run([path, option], cwd=Path())}"


def run_limited(
    command: Sequence[str],
    *,
    cwd: Path,
    limits: Limits,
    env: Mapping[str, str] = {},
    inherit: bool = True,
    confine: Callable[[int], None] | None = None,
) -> tuple[int, str]:
    """The status and output of a program that may run away. `env` adds to ours, if `inherit`.

    `confine` is called with its process group, in the thread that is about to start it.
    Raises `OverLimit` if it had to be stopped. Whatever it started is stopped with it.
    """
    # Into a file, so that the limit on a file's size holds for the output too.
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace", dir=cwd) as log:
        with _process_group() as group, ThreadPoolExecutor(1) as throwaway_thread:

            def start() -> "subprocess.Popen[str]":
                if confine:
                    confine(group)
                return _start(
                    command,
                    cwd,
                    through=_shell_that_sets(limits),
                    env={**os.environ, **env} if inherit else env,
                    stdout=log,
                    process_group=group,
                )

            process = throwaway_thread.submit(start).result()
            throwaway_thread.shutdown()
            status = _wait(process, cwd, limits)
        process.kill()  # unconfined, it may have left the group
        process.wait()

        written = disk.bytes_under(cwd)
        if written > limits.file_bytes:
            status = -signal.SIGXFSZ
        else:  # its temporary files, now gone, may have been as large as the rest
            disk.need_room(cwd, disk.MEGABYTE + written)
        log.seek(0)
        output = log.read(20_000_000)

    if status == -signal.SIGXCPU or (status and "CPU time limit exceeded" in output):
        raise OverLimit(f"it ran for more than {limits.seconds} s")
    if status == -signal.SIGXFSZ or (status and _TOO_LARGE.search(output)):
        raise OverLimit(f"it wrote more than {limits.file_bytes // 10**6} MB")
    if status and _NO_MEMORY.search(output):
        raise OverLimit(f"it needed more than {limits.memory_bytes // 10**9} GB of memory")
    return status, output


@contextmanager
def _process_group() -> Iterator[int]:
    """A new one, whose members are killed when the block ends, or when we are killed."""
    at_end_of_input = ["/bin/sh", "-c", "read _; kill -s KILL 0"]
    with subprocess.Popen(at_end_of_input, stdin=subprocess.PIPE, process_group=0) as leader:
        yield leader.pid


def _shell_that_sets(limits: Limits) -> list[str]:
    """A limit that the system refuses is done without. macOS refuses the one on memory."""
    settings = (
        f"-d {limits.memory_bytes // 1024}",
        f"-f {limits.file_bytes // 512}",
        f"-t {limits.seconds + 1}",
        f"-S -t {limits.seconds}",
        "-c 0",
    )
    script = "".join(f"ulimit {setting} 2>/dev/null; " for setting in settings)
    return ["/bin/sh", "-c", f'{script}exec "$@"', "sh"]


def _wait(process: "subprocess.Popen[str]", cwd: Path, limits: Limits) -> int:
    # The real limit is on processor time, so that a busy machine fails nobody's work.
    deadline = time.monotonic() + limits.seconds * 6
    while time.monotonic() < deadline:
        with suppress(subprocess.TimeoutExpired):
            return process.wait(0.05)
        if disk.bytes_under(cwd) > limits.file_bytes:
            return -signal.SIGXFSZ
    return -signal.SIGXCPU


def _start(
    command: Sequence[str], cwd: Path, through: Sequence[str] = (), **options: Any
) -> "subprocess.Popen[str]":
    program = find(command[0])
    if Path(program).is_relative_to(CONDA_PREFIX):  # it calls the Perl and compiler beside it
        path = f"{CONDA_PREFIX / 'bin'}{os.pathsep}{search_path()}"
        options["env"] = {**options.get("env", os.environ), "PATH": path}
    return subprocess.Popen(
        [*through, str(Path(program).absolute()), *command[1:]],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        encoding="utf-8",
        errors="replace",
        **{"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options},
    )
