"""Installs an outside program that is missing or too old."""

import re
import subprocess
import sys
from pathlib import Path

from blackjack_tb.toolchain.programs import PACKAGES, find, install_commands, locate
from blackjack_tb.toolchain.tools import run


def version(program: str) -> str | None:
    package = PACKAGES[program]
    said = run([program, package.version_option], cwd=Path())
    match = re.search(rf"{package.title} (?:version )?(\d+\.\d+)", said)
    return match[1] if match else None


def too_old(program: str) -> str | None:
    """What to tell the user, if a program is older than its package allows."""
    package = PACKAGES[program]
    if not (oldest := package.oldest):
        return None
    found = version(program)
    if found and _numbers(found) >= _numbers(oldest):
        return None
    return (
        f"{find(program)} is {package.title} {found or 'of an unknown version'}, "
        f"but {oldest} or later is needed; {package.by_hand}"
    )


def _numbers(release: str) -> list[int]:
    return [int(part) for part in release.split(".")]


def install(program: str) -> None:
    """Install a program that is missing or too old, if that needs no password."""
    present = locate(program)
    if present and not too_old(program):
        return
    package = PACKAGES[program]
    commands, allowed = install_commands(package)
    if allowed and not (present and "apt-get" in commands[-1]):  # apt has no newer one
        problem = f"{package.title} is {'too old' if present else 'missing'}"
        print(f"{problem}; installing it with {commands[-1][0]}", file=sys.stderr)
        for command in commands:
            # One broken source fails `apt-get update`, and the install may still work.
            subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, check=False
            )
    find(program)
