import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.fixture
def root():
    return ROOT


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test starts in an empty folder, whose path has a space."""
    folder = tmp_path / "my work"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def blackjack():
    """Runs the installed command, and checks its exit status."""

    def run(*arguments, status=0, env=None, input=None):
        done = subprocess.run(
            [Path(sys.executable).with_name("blackjack"), *map(str, arguments)],
            capture_output=True,
            text=True,
            input=input,
            env=os.environ | (env or {}),
            check=False,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


@pytest.fixture
def refused(blackjack):
    """Runs a command that must stop at bad input, and returns its one line."""

    def run(*arguments):
        done = blackjack(*arguments, status=2)
        assert done.stdout == ""
        (line,) = done.stderr.splitlines()
        return line

    return run
