import os
import re
import shlex
import subprocess
import sys
from pathlib import Path


def test_its_commands_work_in_order(root, folder, blackjack):
    Path("gtkwave").write_text('#!/bin/sh\ncat "$8" >layout\n')
    Path("gtkwave").chmod(0o755)
    viewer = {"PATH": f"{folder}:{os.environ['PATH']}", "DISPLAY": ":9"}

    said = ""
    for kind, block in re.findall(
        r"```(\w+)\n(.*?)```", (root / "docs/lab.md").read_text(), re.DOTALL
    ):
        lines = block.splitlines()
        if kind == "diff":
            old, new = (line[1:] for line in lines)
            Path("mine.v").write_text(Path("mine.v").read_text().replace(old, new))
        else:
            said += "".join(blackjack(*shlex.split(line)[1:], env=viewer).stdout for line in lines)
    assert "were those of upcard" in said
    assert "Game over" in said
    assert "seat1.own_hard" in Path("layout").read_text()


def test_its_timing_diagram_is_what_the_simulation_gives(root):
    subprocess.run([sys.executable, root / "scripts/timing_diagram.py", "new.svg"], check=True)
    committed = root / "docs/images/seat-protocol.svg"
    assert Path("new.svg").read_text() == committed.read_text(), "run scripts/timing_diagram.py"
