import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest


@pytest.mark.empty_folder
def test_the_wheel_works_beside_a_users_own_hdl_and_tb(root, folder):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder / "dist"]
    subprocess.run(build, cwd=root, check=True, capture_output=True)
    zipfile.ZipFile(next(Path("dist").iterdir())).extractall("site")
    packages = {path.name for path in Path("site").iterdir() if path.suffix != ".dist-info"}
    assert packages == {"blackjack_models", "blackjack_hdl", "blackjack_tb", "blackjack_lab"}

    for own in ("hdl", "tb"):
        Path(own).mkdir()
        Path(own, "__init__.py").write_text("raise SystemExit('not ours')")
    # Without the site module, Python has our dependencies but not the editable install.
    path = [str(folder / "site"), sysconfig.get_path("purelib")]
    start = f"import sys; sys.path += {path}; from blackjack_lab.cli import main; main()"
    for verb in (["sim", "card_counter"], ["run", "--hands", "2"]):
        subprocess.run([sys.executable, "-S", "-c", start, *verb], check=True, capture_output=True)
    assert "site/blackjack_hdl/card_counter.py" in Path("build/sim/coverage.html").read_text()


@pytest.mark.parametrize(
    ("python", "advice"),
    [
        ("exit 1", "Python 3.11 or later is needed"),
        ('[ "$1" != -m ]', "sudo apt-get install python3-venv"),
    ],
)
def test_an_unfit_python_gets_one_line_of_advice(root, python, advice):
    shutil.copy(root / "Makefile", ".")
    shutil.copytree(root / "scripts", "scripts")
    Path("python").write_text(f"#!/bin/sh\n{python}\n")
    Path("python").chmod(0o755)
    done = subprocess.run(["make", "sim", "PYTHON=./python"], capture_output=True, text=True)
    assert done.returncode != 0
    assert advice in done.stderr
