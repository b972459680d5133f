import shutil
from importlib.metadata import version
from pathlib import Path

import pytest


def test_the_version(blackjack):
    assert blackjack("--version").stdout == f"blackjack {version('blackjack-hdl')}\n"


@pytest.mark.parametrize(
    ("verb", "slip", "says"),
    [
        ("sim", "gain.eq(stak)", "NameError: name 'stak' is not defined"),
        ("export", "gain.eq(stake", "SyntaxError: '(' was never closed"),
        ("export", "gain.eq(gain + 1)", "CombinationalCycle"),
    ],
)
def test_a_slip_in_the_hardware_gets_its_line(blackjack, root, folder, verb, slip, says):
    shutil.copytree(root / "hdl", "hdl")
    file = Path("hdl/blackjack_hdl/banker.py").resolve()
    before, after = file.read_text().split("gain.eq(stake)")
    file.write_text(before + slip + after)
    edited = {"PYTHONPATH": f"{folder / 'hdl'}:{root / 'lab'}"}
    done = blackjack(verb, "banker", status=1, env=edited)
    (line,) = done.stderr.splitlines()
    assert line.startswith(f"blackjack: {file}:{len(before.splitlines())}: {says}")
