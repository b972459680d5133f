import re
import subprocess
from pathlib import Path

import pytest

from blackjack_tb.design import MODULES

SLIDES_NAMES = """clock globalReset reset bistEnable state dealerShow card cgIssue issued cgNewHand
cgBist playerID enable pHit pStand bet balance balanceRdy skBust action takeAction handOver numA
num2 num10 numJ numQ numK cgHole cgShow refill numHands random"""


def contents(folder):
    return {file.name: file.read_text() for file in Path(folder).iterdir()}


@pytest.mark.parametrize("modules", [["table"], pytest.param([], marks=pytest.mark.long)])
def test_the_export_is_repeatable_and_holds_no_paths(blackjack, root, folder, monkeypatch, modules):
    blackjack("export", *modules, "--out", "../first", env={"PYTHONHASHSEED": "1"})
    monkeypatch.chdir(folder.parent)  # another folder, and so another cache
    blackjack("export", *modules, "--out", "second", env={"PYTHONHASHSEED": "2"})
    files = contents("first")
    assert files == contents("second")
    assert len(files) == len(modules or MODULES)
    assert not any(re.search(rf"{re.escape(str(root))}|\.py\b", text) for text in files.values())

    ports = re.search(r"^module blackjack_table\((.*?)\)", files["blackjack_table.v"], re.M | re.S)
    assert set(SLIDES_NAMES.split()) <= set(re.findall(r"\w+", ports[1]))


@pytest.mark.parametrize("language", ["-g2005", "-g2012"])
def test_the_manuals_plain_verilog_bench(blackjack, root, language):
    blackjack("export")
    manual = (root / "docs/architecture.md").read_text()
    Path("my_bench.v").write_text(re.search(r"```verilog\n(.*?)```", manual, re.DOTALL)[1])
    every_file = list(Path("build/verilog").iterdir())
    subprocess.run(["iverilog", language, "-s", "my_bench", "my_bench.v", *every_file], check=True)
    said = subprocess.run(["vvp", "a.out"], capture_output=True, text=True, timeout=60, check=True)

    standings = blackjack("run", "--engine", "model", "--seed", 7, "--json").stdout
    assert re.findall(r"\d+", said.stdout)[:2] == re.findall(r'"chips": (\d+)', standings)


def test_it_will_not_replace_a_users_file(blackjack, refused):
    blackjack("export", "banker", "--out", ".")
    blackjack("export", "banker", "--out", ".")
    Path("banker.v").write_text(Path("banker.v").read_text() + "// mine")
    assert "banker.v: it was edited" in refused("export", "banker", "--out", ".")
    Path("banker.v").write_text("module banker; endmodule")
    assert "banker.v: it exists and is not an export" in refused("export", "--out", ".")
    assert Path("banker.v").read_text() == "module banker; endmodule"
