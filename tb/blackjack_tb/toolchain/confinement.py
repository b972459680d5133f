"""Runs a program that is given a user's design, and may try anything. See docs/confinement.md."""

import importlib.util
import os
import re
import site
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from blackjack_tb.toolchain import programs, tools

if sys.platform == "linux":
    from blackjack_tb.toolchain import kernel

MORE_READABLE = "BLACKJACK_READABLE"  # folders that a tool needs, and that we fail to find
_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec"),
    *("/etc/ld.so.cache", "/dev/urandom", "/nix/store", "/gnu/store"),
)
_LIBRARY_FOLDERS = ("lib", "lib64", "libexec")
_OUR_PACKAGES = ("blackjack_models", "blackjack_hdl", "blackjack_tb", "blackjack_lab")
_INHERITED = ("HOME", "LD_LIBRARY_PATH", "GHDL_PREFIX", "GHDL_BACKEND")
# Options with which a program loads all its parts, and ends.
_SHOW_ITSELF = {
    "iverilog": ["-V"],
    "vvp": ["-V"],
    sys.executable: ["-I", "-S", "-c", "import ctypes, hashlib, shutil"],
}


@dataclass(frozen=True)
class _Installation:
    files: frozenset[Path]
    folders: frozenset[Path]
    links_programs: bool  # as GHDL's LLVM and GCC back ends do


def available() -> bool:
    return sys.platform == "linux" and kernel.can_confine()


def run(
    command: Sequence[str],
    *,
    scratch: Path,
    limits: tools.Limits,
    design: Path,
    readable: Iterable[Path] = (),
    env: Mapping[str, str] = {},
) -> tuple[int, str]:
    """As `tools.run_limited`, confined where that can be done. `design` is the user's own file."""
    confine = None
    if available():
        tool = _installation(
            programs.find(command[0]), *_SHOW_ITSELF.get(command[0], ["--version"])
        )
        private = (Path.home().resolve(), Path.cwd(), design.resolve())
        folders = [f for f in tool.folders if not any(p.is_relative_to(f) for p in private)]
        asked_for = filter(None, os.environ.get(MORE_READABLE, "").split(os.pathsep))
        paths = [*map(Path, (*_SYSTEM, *asked_for)), *tool.files, *folders, *readable]
        listable = []
        if command[0] == sys.executable:
            paths += _python_environment()
            listable = [package.parent for package in _our_packages()]

        def confine(group: int) -> None:
            kernel.restrict_files(scratch, filter(os.path.exists, paths), listable)
            kernel.restrict_calls(group, may_chmod=tool.links_programs)

    return tools.run_limited(
        command,
        cwd=scratch,
        limits=limits,
        env={**_environment(), **env},
        inherit=False,
        confine=confine,
    )


def restrict_python() -> None:
    """For a process that `run` started, just before it runs a user's Python."""
    if available():
        kernel.restrict_python()


def _environment() -> dict[str, str]:
    homes = [str(package.parent) for package in (*_our_packages(), _package("amaranth"))]
    return {name: os.environ[name] for name in _INHERITED if name in os.environ} | {
        "PATH": programs.search_path(),
        "TMPDIR": ".",
        "PYTHONPATH": os.pathsep.join(folder for folder in sys.path if folder in homes),
        "PYTHONUTF8": "1",
        "OPENBLAS_NUM_THREADS": "1",  # or NumPy would take memory for every core
    }


@cache
def _installation(program: str, *options: str) -> _Installation:
    """The dynamic loader says what a program is made of, through any wrapper scripts."""
    trace = subprocess.run(
        [program, *options],
        env=_environment() | {"LD_DEBUG": "libs", "TMPDIR": os.environ.get("TMPDIR", "/tmp")},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        errors="surrogateescape",
        check=False,
    )
    libraries = re.findall(r"calling init: (/.*)", trace.stderr)
    started = re.findall(r"initialize program: (.*)", trace.stderr)
    name = Path(program).name

    files = {Path(library).resolve() for library in libraries}
    folders = {library.parent for library in files}
    for found in map(Path, filter(None, map(programs.locate, [program, *started]))):
        for file in (found.absolute(), found.resolve()):
            # Never all of a bin/, which may be the user's own.
            files |= {file, *filter(os.path.isfile, file.parent.glob(f"{name}*"))}
            if file.parent.name in ("bin", "libexec"):
                prefix = file.parent.parent
                folders |= {prefix / folder for folder in (*_LIBRARY_FOLDERS, f"share/{name}")}
            folders |= {parent for parent in file.parents if parent.name == "Cellar"}  # Homebrew
    if ghdl_libraries := os.environ.get("GHDL_PREFIX"):
        folders.add(Path(ghdl_libraries))
    links = bool(re.search(r"(?i)(llvm|gcc)(?!.*jit).* code generator", trace.stdout))
    return _Installation(frozenset(files), frozenset(map(Path.resolve, folders)), links)


def _python_environment() -> list[Path]:
    prefixes = (Path(sys.prefix), Path(sys.base_prefix))
    return [
        *(prefix / folder for prefix in prefixes for folder in _LIBRARY_FOLDERS),
        Path(sys.prefix, "pyvenv.cfg"),
        *map(Path, site.getsitepackages()),
        _package("amaranth").parent,  # as after `pip install --user`
        *_our_packages(),  # and not the project's folder around them
    ]


def _our_packages() -> list[Path]:
    return [_package(name) for name in _OUR_PACKAGES]


def _package(name: str) -> Path:
    spec = importlib.util.find_spec(name)
    assert spec and spec.origin
    return Path(spec.origin).parent
