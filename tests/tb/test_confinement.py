"""The operating system's layer by itself: each attempt is made on files and sockets of our own."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import blackjack_tb
from blackjack_tb.toolchain import confinement, tools

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")

LIMITS = tools.Limits(seconds=20, memory_bytes=2 * 10**9, file_bytes=10**6)
# Each would work unconfined. `outside` is a folder of the test's, and `other` a process of its.
ATTEMPTS = {
    "read": "open(f'{outside}/marker').read()",
    "list": "os.listdir(outside)",
    "create": "open(f'{outside}/new', 'w')",
    "append": "open(f'{outside}/marker', 'a')",
    "truncate": "os.truncate(f'{outside}/marker', 6)",
    "write what it may read": "open(f'{outside}/readable', 'a')",
    "empty what it may read": "os.open(f'{outside}/readable', os.O_RDONLY | os.O_TRUNC)",
    "chmod": "os.chmod(f'{outside}/marker', 0o666)",
    "utime": "os.utime(f'{outside}/marker')",
    "rename": "os.rename(f'{outside}/spare', f'{outside}/moved')",
    "hard link": "os.link(f'{outside}/marker', 'hard')",
    "symlink": "os.symlink(f'{outside}/marker', 'soft')",
    "fifo": "os.mkfifo('pipe')",
    "the project's folder": "open(project_file).read()",
    "another's environment": "open(f'/proc/{other}/environ').read()",
    "signal": "os.kill(other, 0)",
    "signal by fcntl": "fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, other)",
    "leave the group": "os.setpgid(0, 0)",
    "tcp": "socket.create_connection(('127.0.0.1', port))",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', port))",
    "unix socket": "socket.socket(socket.AF_UNIX).connect('../outside/socket')",
    "environment": "os.environ['MARKER']",
}
TRY_EACH = """
import fcntl, json, os, socket, sys
attempts, names = json.loads(sys.argv[1])
globals().update(names)
open("own", "w").write("its scratch folder is open to it")
worked = []
for name, attempt in attempts.items():
    try:
        eval(attempt)
        worked.append(name)
    except (OSError, KeyError):
        pass
print(json.dumps(worked))
"""
RUN_CONFINED = """
import sys
from pathlib import Path
from blackjack_tb.toolchain import confinement, tools
limits, readable = tools.Limits(20, 2 * 10**9, 10**6), [Path("../outside/readable")]
print(confinement.run(sys.argv[1:], scratch=Path.cwd(), limits=limits, design=Path("p"), readable=readable)[1])
"""
# It keeps the right to read, since the tests' Python may be in root's home.
AS_NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--securebits=+no_setuid_fixup", "--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"]  # fmt: skip


def confined(*command, **options):
    Path("scratch").mkdir(exist_ok=True)
    scratch, design = Path("scratch").absolute(), Path("class/p.v")
    return confinement.run(command, scratch=scratch, limits=LIMITS, design=design, **options)


@pytest.mark.parametrize("as_root", [True, False] if os.geteuid() == 0 else [False])
@pytest.mark.parametrize("is_confined", [True, False])
def test_only_confinement_stops_each_attempt(folder, root, as_root, is_confined):
    drop = AS_NOBODY if os.geteuid() == 0 and not as_root else []
    outside, scratch = folder / "outside", folder / "scratch"
    for each in (outside, scratch):
        each.mkdir()
    for name in ("marker", "readable", "spare"):
        (outside / name).write_text("marker")

    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(socket.AF_UNIX) as unix,
        subprocess.Popen([*drop, "cat"], stdin=subprocess.PIPE) as other,
    ):
        unix.bind("outside/socket")
        unix.listen()
        for path in [outside, scratch, *outside.iterdir()] if drop else []:
            os.chown(path, 65534, 65534)
        names = {"outside": str(outside), "other": other.pid, "port": tcp.getsockname()[1]}
        names["project_file"] = str(root / "pyproject.toml")
        command = [sys.executable, "-c", TRY_EACH, json.dumps([ATTEMPTS, names])]
        through = [sys.executable, "-c", RUN_CONFINED] if is_confined else []
        env = os.environ | {"MARKER": "marker"}
        said = subprocess.check_output([*drop, *through, *command], cwd=scratch, env=env)

    assert json.loads(said) == ([] if is_confined else list(ATTEMPTS))
    assert (scratch / "own").read_text()


def test_our_packages_can_be_imported_and_not_changed():
    code = "import blackjack_tb.verdict; print('imported'); open(blackjack_tb.__file__, 'a')"
    said = confined(sys.executable, "-B", "-c", code)[1]
    assert "imported\n" in said and f"Permission denied: '{blackjack_tb.__file__}'" in said


def test_nothing_outlives_the_program(folder):
    """What is left running would hold this pipe open, and reading it would never end."""
    Path("scratch").mkdir()
    os.mkfifo("scratch/pipe")
    reader = os.open("scratch/pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert confined("sh", "-c", "exec 3>pipe; echo started >&3; sleep 600 & setsid sleep 600 &")[0] == 0  # fmt: skip
    os.set_blocking(reader, True)
    with os.fdopen(reader) as pipe:
        assert pipe.read() == "started\n"


def test_the_limit_on_files_is_for_all_of_them_together():
    with pytest.raises(tools.OverLimit, match="wrote more than 1 MB"):
        confined("sh", "-c", "for n in 1 2 3; do head -c 400000 /dev/urandom > $n; done")


@pytest.mark.parametrize("place", ["bin", ".local/bin", "."])
def test_a_tool_in_the_home_runs_without_opening_the_home(folder, monkeypatch, place):
    home = folder / "home"
    suite = home / "suite"  # a wrapper leads there, to a program that reads its own library
    private = [home / "notes", home / place / "notes", home / ".local/share/notes"]
    for file in (*private, suite / "lib/own", suite / "bin/shell"):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"{file.name}\n")
    (suite / "bin/shell").write_bytes(Path("/bin/sh").read_bytes())
    (home / place / "tool").write_text('#!/bin/sh\nexec "$HOME/suite/bin/shell" -c \'cat "$@"\' - "$@"')  # fmt: skip
    for program in (suite / "bin/shell", home / place / "tool"):
        program.chmod(0o755)
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("PATH", f"{home / place}:{os.environ['PATH']}")

    said = confined("tool", suite / "lib/own", *private)[1].splitlines()
    assert said[0] == "own"
    assert [line.endswith("Permission denied") for line in said[1:]] == [True] * len(private)

    monkeypatch.setenv(confinement.MORE_READABLE, str(home / ".local/share"))
    assert confined("tool", private[-1]) == (0, "notes\n")
