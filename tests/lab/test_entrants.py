from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_lab.entrants import gather, seat_list
from blackjack_lab.importer import vhdl_pragmas
from blackjack_models.errors import InputError
from blackjack_models.rules import ECE552

seeded = settings(derandomize=True)


def text_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=10).map("".join)


def passed_over(capsys):
    return {line.split()[1] for line in capsys.readouterr().err.splitlines()}


def test_a_folder_gives_each_player_once(starter):
    starter("class/build/player.v")
    starter("class/ann/build/cache/player-1f/left_by_us.v")
    starter("class/ann/player.v", "endmodule", 'endmodule\n`include "parts/adder.v"')
    starter("class/bob/mine.py", "from amaranth", "import random, tables\nfrom amaranth")
    starter("class/bob/random.py")
    Path("class/ann/parts").mkdir()
    Path("class/ann/parts/adder.v").write_text("module adder(input a, output y); endmodule")
    Path("class/ann/tb.v").write_text('`include "player.v"\n`include "missing.v"')
    Path("class/bob/tables.py").write_text("STANDS_FROM = 17")
    names = [entrant.name for entrant in gather(["class"], unconfined=True)]
    assert names == ["ann/player.v", "ann/tb.v", "bob/mine.py", "bob/random.py", "build/player.v"]


def test_a_submission_that_cannot_be_read_is_not_dropped_in_silence(starter, capsys):
    starter("class/ann.v")
    for name in ("bob.zip", "cy.vhd.txt", "notes.txt"):
        Path("class", name).touch()
    assert len(gather(["class"], unconfined=True)) == 1
    assert passed_over(capsys) == {"class/bob.zip", "class/cy.vhd.txt"}


def test_a_script_is_passed_over_aloud_and_a_broken_player_is_kept(starter, capsys):
    starter("class/syntax.py", "class MyPlayer", "clas MyPlayer")
    starter("class/no_base.py", "(Player)", "")
    files = {
        "heir.py": "import no_base\nclass Mine(no_base.MyPlayer): pass",
        "marks.py": "import unittest\nclass Marks(unittest.TestCase): pass\nprint('Player')",
        "empty.py": "",
    }
    for name, text in files.items():
        Path("class", name).write_text(text)
    names = [entrant.name for entrant in gather(["class"], unconfined=True)]
    assert names == ["heir.py", "no_base.py", "syntax.py"]
    assert passed_over(capsys) == {"class/marks.py", "class/empty.py"}


def test_a_link_in_a_folder_is_not_followed(starter, folder, capsys):
    starter("class/ann.v")
    starter("key/answer.v")
    Path("class/bob.v").symlink_to(folder / "key/answer.v")
    Path("class/cy").symlink_to(folder / "key")
    assert [entrant.name for entrant in gather(["class"], unconfined=True)] == ["ann.v"]
    assert passed_over(capsys) == {"class/bob.v", "class/cy"}


@pytest.mark.parametrize(
    ("argument", "advice"), [("mine", r"did you mean mine\.vhd"), ("chart,basic", "not commas")]
)
def test_a_near_miss_gets_advice(argument, advice):
    Path("mine.vhd").touch()
    with pytest.raises(InputError, match=advice):
        gather([argument])


@seeded
@given(text_of("basic", "chart,", ",", " ", ":bet=", "3", "~", "~nobody_at_all", ".v", "\0", "é" * 200).filter(lambda text: "/" not in text and ".." not in text))  # fmt: skip
def test_any_seat_list_is_read_or_refused(text):
    with suppress(InputError):
        seats = seat_list(text, ECE552)
        assert [seat.name for seat in seats] == [name.strip() for name in text.split(",")]


@seeded
@given(text_of("\n-- pragma translate_off\n", "\n--synthesis translate_on\n", "x <= y;", "signal x : bit;", "\n", '"', "İ"))  # fmt: skip
def test_hiding_regions_moves_no_line(text):
    with suppress(InputError):
        kept = vhdl_pragmas.for_synthesis(Path("p.vhd"), text)
        assert "translate_off" not in kept
        assert all(new in (old, " ") for old, new in zip(text, kept, strict=True))
        assert kept.count("\n") == text.count("\n")
