import os
import re
import subprocess
import sys
from pathlib import Path

from blackjack_tb.toolchain import programs


def test_the_example_passes_and_its_monitor_catches_a_fault(root, blackjack):
    def run():
        command = [sys.executable, root / "examples/own_bench/casino_bench.py"]
        env = os.environ | {"PATH": programs.search_path()}
        return subprocess.run(command, capture_output=True, text=True, env=env, timeout=120)

    blackjack("export", "table")
    done = run()
    assert done.returncode == 0, done.stdout + done.stderr
    assert "PASS=1 FAIL=0" in done.stdout

    file = Path("build/verilog/blackjack_table.v")
    header = "  output balanceRdy;\n"
    file.write_text(
        file.read_text().replace(header, f"{header}  initial force balanceRdy = 1;\n", 1)
    )
    done = run()
    assert done.returncode == 1
    assert "the seat protocol was broken: balanceRdy came while" in done.stdout


def test_the_manuals_module_model(root):
    manual = (root / "docs/your-own-bench.md").read_text()
    names = {}
    exec(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[-1], names)
    assert names["outputs"]["balance"] == 50
