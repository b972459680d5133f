"""scripts/setup.sh, on a project of one module that installs without a network."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BACKEND = """
import zipfile

def build_editable(folder, *_, **__):
    files = {
        "tiny.py": "def main(): print('works')",
        "tiny-1.dist-info/METADATA": "Metadata-Version: 2.1\\nName: tiny\\nVersion: 1",
        "tiny-1.dist-info/WHEEL": "Wheel-Version: 1.0\\nRoot-Is-Purelib: true",
        "tiny-1.dist-info/entry_points.txt": "[console_scripts]\\nblackjack = tiny:main",
        "tiny-1.dist-info/RECORD": "tiny.py,,",
    }
    with zipfile.ZipFile(f"{folder}/tiny-1-py3-none-any.whl", "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return "tiny-1-py3-none-any.whl"
"""


def lay_out(folder):
    shutil.copy(ROOT / "Makefile", folder)
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    (folder / "backend.py").write_text(BACKEND)
    (folder / "constraints.txt").touch()
    (folder / "pyproject.toml").write_text(
        '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'
    )
    return folder


def make(folder, *settings, **environment):
    ours = {
        name: value
        for name, value in os.environ.items()
        if name not in ("PYTHON", "MAKEFLAGS", "MAKELEVEL")
    }
    return subprocess.run(
        ["make", "verilog", *settings],
        cwd=folder,
        env=ours | environment,
        capture_output=True,
        text=True,
    )


def stand_ins(folder, **verdicts):
    """Pythons that give these verdicts on themselves, and say their name in place of making a .venv."""
    (folder / "bin").mkdir()
    for name in ("python3", "python3.14", "python3.13", "python3.12", "python3.11", "python"):
        verdict = verdicts.get(name.replace(".", "_"), "exit 127")
        (folder / "bin" / name).write_text(
            f'#!/bin/sh\n[ "$1" = -I ] || {{ echo "I am {name}"; exit 1; }}\n{verdict}\n'
        )
        (folder / "bin" / name).chmod(0o755)
    return f"{folder / 'bin'}:{os.environ['PATH']}"


SUITS, WILL_DO, TOO_NEW = 'echo "$0"', 'echo "$0"; exit 3', "echo is version 3.15.1; exit 1"


@pytest.mark.parametrize(
    ("verdicts", "says"),
    [
        ({"python3": SUITS, "python3_14": SUITS}, "I am python3\n"),
        ({"python3": TOO_NEW, "python3_14": SUITS}, "I am python3.14"),
        ({"python3": WILL_DO, "python3_12": SUITS}, "I am python3.12"),
        ({"python3": TOO_NEW, "python3_13": WILL_DO, "python": WILL_DO}, "I am python3.13"),
        ({"python3": TOO_NEW}, "Python 3.11 to 3.14 is needed; python3 is version 3.15.1. Install"),
        ({}, "Python 3.11 to 3.14 is needed; python3 is missing or too old. Install"),
    ],
)
def test_the_best_python_is_chosen(folder, verdicts, says):
    assert says in make(lay_out(folder), PATH=stand_ins(folder, **verdicts)).stderr


@pytest.mark.parametrize(
    ("machine", "version", "lacks", "extra", "status", "says"),
    [
        ("Linux x86_64", (3, 14), None, "dev", 0, "python"),
        ("Linux x86_64", (3, 15), None, "", 1, "is version"),
        ("Linux x86_64", (3, 10), None, "", 1, "is version"),
        ("Linux x86_64", (3, 11), "find_spec", "", 1, "apt-get install python3-venv"),
        ("Linux x86_64", (3, 11), "has_shared_library", "", 3, "python"),
        ("Linux x86_64", (3, 11), "can_compile_extensions", "", 0, "python"),
        ("Linux aarch64", (3, 11), "can_compile_extensions", "", 1, "python3-dev g++"),
        ("Darwin arm64", (3, 14), None, "all", 0, "python"),
        ("Darwin x86_64", (3, 13), None, "all", 0, "python"),
        ("Darwin x86_64", (3, 14), None, "", 3, "python"),
        ("Darwin x86_64", (3, 14), None, "all", 1, "brew install python@3.13"),
    ],
)
def test_what_suits(monkeypatch, capsys, machine, version, lacks, extra, status, says):
    main = runpy.run_path(ROOT / "scripts/check_python.py")["main"]
    main.__globals__.update({"VERSION": version} | ({lacks: lambda *_: None} if lacks else {}))
    monkeypatch.setattr(platform, "system", lambda: machine.split()[0])
    monkeypatch.setattr(platform, "machine", lambda: machine.split()[1])
    assert main(extra) == status
    assert says in capsys.readouterr().out


@pytest.mark.parametrize("kind", ["folder", "file", "link"])
def test_what_is_not_our_venv_is_not_deleted(folder, kind):
    venv = lay_out(folder) / ".venv"
    kept = {"folder": venv / "notes", "file": venv, "link": folder / "theirs/pyvenv.cfg"}[kind]
    kept.parent.mkdir(exist_ok=True)
    kept.write_text("mine")
    if kind == "link":
        venv.symlink_to("theirs")
    done = make(folder, f"PYTHON={sys.executable}")
    assert done.returncode and done.stderr.startswith(".venv is ")
    assert kept.read_text() == "mine"


def test_make_on_windows_points_to_wsl2(folder):
    done = make(lay_out(folder), OS="Windows_NT")
    (line,) = done.stderr.splitlines()
    assert done.returncode and "WSL2" in line
    assert not (folder / ".venv").exists()


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("my project"))
    assert make(folder, f"PYTHON={sys.executable}").stdout == "works\n"
    return folder


@pytest.mark.long
@pytest.mark.xdist_group("venv")
@pytest.mark.parametrize(
    "damage",
    [
        pytest.param("rm bin/python*; ln -s /gone bin/python", id="interpreter gone"),
        pytest.param("mv lib/python3* lib/python3.0", id="interpreter upgraded"),
        pytest.param("rm -r lib/*/site-packages/pip*", id="no pip"),
        pytest.param("rm lib/*/site-packages/tiny-1.dist-info/INSTALLER", id="pip killed"),
        pytest.param("rm bin/blackjack", id="command gone"),
        pytest.param("bin/python -m pip uninstall -qy tiny", id="uninstalled"),
        pytest.param("rm -r home bin", id="half made"),
        pytest.param('echo "$(cd .. && pwd -P) on Plan9 mips" >home', id="another machine's"),
    ],
)
def test_a_venv_that_does_not_work_is_mended(project, damage):
    subprocess.run(damage, shell=True, cwd=project / ".venv", check=True)
    # As if it were activated: then python3 is the one that is about to be deleted.
    path = f"{project}/.venv/bin:{Path(sys.executable).parent}:{os.environ['PATH']}"
    mended = make(project, PATH=path)
    assert mended.stdout == "works\n" and "Installing" in mended.stderr
    again = make(project)
    assert (again.stdout, again.stderr) == ("works\n", "")


@pytest.mark.long
@pytest.mark.xdist_group("venv")
def test_a_changed_python_is_honoured_and_a_bad_one_costs_nothing(project, folder):
    assert make(project).stdout == "works\n"
    stand_ins(folder, python3=SUITS, python=TOO_NEW)
    assert "is version 3.15.1" in make(project, f"PYTHON={folder}/bin/python").stderr
    assert make(project, f"PYTHON={sys.executable}").stderr == ""
    assert "Making .venv with I am python3" in make(project, f"PYTHON={folder}/bin/python3").stderr
    assert make(project, f"PYTHON={sys.executable}").stdout == "works\n"
