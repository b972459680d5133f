"""No output replaces an edit, or is left half written."""

import errno
import os
import resource
import shutil
import stat
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from blackjack_lab.cli import outputs
from blackjack_models.errors import InputError
from blackjack_tb.toolchain.whole_file import whole_file, write_whole

ROWS = [("name", "passed"), ("ann.v", "no"), ("bo.v", "yes")]
SHEET = Path("marks.csv")
EDITS = {
    "a cell": lambda text: text.replace(b"ann.v,no", b"ann.v,ok"),
    "a new row": lambda text: text + b"cy.v,yes\r\n",
    "a row gone": lambda text: text.replace(b"bo.v,yes\r\n", b""),
    "a first column": lambda text: b"".join(b"x," + line for line in text.splitlines(True)),
    "a last column": lambda text: text.replace(b"\r\n", b",x\r\n"),
    "saved again": lambda text: text.decode("utf-8-sig").replace("\r", "").encode(),
}


def names(folder="."):
    return sorted(file.name for file in Path(folder).iterdir() if file.name != "build")


@contextmanager
def room_for(size):
    """As on a full disk, a longer write fails part of the way through."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_sheet_is_kept_whenever_the_edit_came(edit):
    outputs.MARKS.write(SHEET, ROWS[:2])  # which "a row gone" makes it look like
    outputs.MARKS.write(SHEET, ROWS)
    outputs.MARKS.prepare(SHEET)
    written = SHEET.read_bytes()
    SHEET.write_bytes(edited := EDITS[edit](written))

    with pytest.raises(InputError, match="it was edited, so it won't be replaced"):
        outputs.MARKS.prepare(SHEET)
    for spare in ("marks.new.csv", "marks.new2.csv"):
        with pytest.raises(InputError, match=f"is kept; the new one is {spare}"):
            outputs.MARKS.write(SHEET, ROWS)
        assert Path(spare).read_bytes() == written
    assert SHEET.read_bytes() == edited


def test_an_untouched_sheet_is_replaced_from_anywhere_but_only_by_its_kind(folder, monkeypatch):
    outputs.MARKS.write(SHEET, ROWS)
    shutil.rmtree("build")
    monkeypatch.chdir(folder.parent)
    sheet = folder.name / SHEET
    outputs.MARKS.prepare(sheet)
    outputs.MARKS.write(sheet, ROWS[:2])
    assert sheet.read_bytes() == b"\xef\xbb\xbfname,passed\r\nann.v,no\r\n"
    assert names(folder) == ["marks.csv"]
    with pytest.raises(InputError, match="it exists and is not a ranking"):
        outputs.RANKING.prepare(sheet)


def test_a_full_disk_leaves_every_earlier_file_and_nothing_else():
    first, second = Path("a.txt"), Path("b.txt")
    outputs.LOG.write_all({first: "old", second: "old"})
    with room_for(1000), pytest.raises(OSError) as raised:
        outputs.LOG.write_all({first: "new", second: "new" * 1000})
    assert (raised.value.errno, raised.value.filename) == (errno.EFBIG, "b.txt")
    assert (first.read_text(), second.read_text(), names()) == ("old", "old", ["a.txt", "b.txt"])
    outputs.LOG.prepare(second)


def test_ctrl_c_leaves_the_earlier_file():
    SHEET.write_text("old")
    with pytest.raises(KeyboardInterrupt), whole_file(SHEET) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert (SHEET.read_text(), names()) == ("old", ["marks.csv"])


def test_links_and_permissions_stay():
    real = Path("elsewhere/real.csv")
    SHEET.symlink_to(real)
    outputs.MARKS.write(SHEET, ROWS[:1])
    Path("plain").touch()
    assert real.stat().st_mode == Path("plain").stat().st_mode
    real.chmod(0o640)
    outputs.MARKS.write(SHEET, ROWS)
    assert (SHEET.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    assert "bo.v" in real.read_text()

    Path("loop").symlink_to("loop")
    with pytest.raises(OSError, match="symbolic links"):
        outputs.MARKS.prepare(Path("loop"))


def test_a_read_only_file_is_not_renamed_over(monkeypatch):
    SHEET.write_text("old")
    monkeypatch.setattr(os, "access", lambda path, mode: path != SHEET)  # root may write anything
    with pytest.raises(PermissionError):
        write_whole(SHEET, "new")
    assert SHEET.read_text() == "old"


@pytest.mark.parametrize("redirection", ["| cat >", ">"])
def test_standard_output_is_written_to_and_not_replaced(redirection):
    script = (
        "from pathlib import Path; from blackjack_lab.cli.outputs import PAGE; print('before'); "
        "out = Path('/dev/stdout'); PAGE.prepare(out); PAGE.write(out, 'page '); print('after')"
    )
    command = ["sh", "-c", f'"$0" -c "$1" {redirection} said', sys.executable, script]
    subprocess.run(command, check=True)
    assert (Path("said").read_text(), names()) == ("before\npage after\n", ["said"])


def test_an_export_whose_header_was_edited_is_kept(blackjack, refused):
    blackjack("export", "button", "--out", ".")
    text = Path("button.v").read_text()
    for edited in ("// mine\n" + text, text.replace(").\n", "). Mine.\n", 1)):
        Path("button.v").write_text(edited)
        assert "it was edited after its export" in refused("export", "button", "--out", ".")


def test_a_sim_that_stops_leaves_no_earlier_pass(refused):
    for report in ("junit.xml", "coverage.html"):
        write_whole(Path("build/sim", report), "passed")
    refused("sim", "bankr")
    assert names("build/sim") == ["coverage.html", "junit.xml"]
    refused("sim", "banker", "--verilog", "nowhere")
    assert not {"coverage.html", "junit.xml"} & set(names("build/sim"))
