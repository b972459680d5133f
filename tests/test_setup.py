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
