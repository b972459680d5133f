import gc
import os
import signal
import subprocess
import sys
import warnings
from pathlib import Path

import pytest
from hypothesis import settings

from blackjack_lab.cli import main
from blackjack_tb.toolchain import yosys

ROOT = Path(__file__).parent.parent

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Or each worker would compile Yosys, and overwrite the file that another is running."""
    yosys.prepare()


@pytest.fixture
def root():
    return ROOT


@pytest.fixture(scope="session")
def shared_cache(tmp_path_factory, worker_id):
    """One for all the workers, and new for each run."""
    base = tmp_path_factory.getbasetemp()
    cache = (base if worker_id == "master" else base.parent) / "our cache"
    cache.mkdir(exist_ok=True)
    return cache


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, shared_cache, request):
    """Every test starts in a folder whose path has a space, and which holds only the cache."""
    folder = tmp_path / "my work"
    folder.mkdir()
    if not request.node.get_closest_marker("empty_folder"):
        (folder / "build").mkdir()
        (folder / "build/cache").symlink_to(shared_cache)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    return folder


@pytest.fixture(autouse=True)
def signal_handlers():
    """cocotb-test and the command each leave their own, and Ctrl-C would no longer stop pytest."""
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    yield
    for number, handler in handlers.items():
        signal.signal(number, handler)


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


def exit_status(command):
    try:
        command()
    except SystemExit as stop:
        return stop.code


@pytest.fixture
def refused(capfd, monkeypatch):
    """Runs a command that must stop at bad input, and returns its one line.

    It runs in this process, since starting Python would be nearly all of the time.
    """

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["blackjack", *map(str, arguments)])
        monkeypatch.setenv("PYTHONSAFEPATH", "1")  # so that it is undone afterwards
        capfd.readouterr()
        gc.freeze()
        try:
            with warnings.catch_warnings(record=True) as warned:
                status = exit_status(main)
                gc.collect()  # as at exit, when Amaranth warns of hardware that was never used
        finally:
            gc.unfreeze()
        out, errors = capfd.readouterr()
        assert (status, out, [str(each.message) for each in warned]) == (2, "", []), errors
        (line,) = errors.splitlines()
        return line

    return run
