import errno
from pathlib import Path

import pytest

from blackjack_models.errors import InputError
from blackjack_tb import viewer, waves

VCD = "$timescale 1ns $end $scope module banker $end $var wire 1 ! clock $end $enddefinitions $end "


def publish(changes):
    Path("new.vcd").write_text(VCD + changes)
    waves.publish("banker", Path("new.vcd"), failed_at=None)


def test_a_run_replaces_its_own_waves_but_not_a_layout_saved_from_gtkwave():
    publish("#1")
    layout = Path("waves/banker.gtkw")
    saved = f"[*]\n[*] GTKWave Analyzer\n[*]\n{layout.read_text()}"
    layout.write_text(saved)
    publish("#2")
    assert Path("waves/banker.vcd").read_text().endswith("#2")
    assert layout.read_text() == saved


def test_a_users_own_vcd_is_kept(capsys):
    Path("waves").mkdir()
    Path("waves/banker.vcd").write_text(VCD)
    publish("#1")
    assert Path("waves/banker.vcd").read_text() == VCD
    assert "waves/banker.vcd is not from `blackjack sim`" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["my notes", VCD[:24] + " ", "$scope module é $end"])
def test_what_is_no_vcd_is_refused(text):
    Path("game.vcd").write_text(text, "utf-8")
    with pytest.raises(InputError, match=r"^game\.vcd: "):
        waves.write_layout(Path("game.vcd"), Path("game.gtkw"))


def test_a_full_disk_leaves_the_last_waves_as_they_were(monkeypatch):
    publish("#1")

    def write_half(path, data):
        with path.open("wb") as file:
            file.write(data[:10])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError, match="No space"):
        publish("#2")
    assert Path("waves/banker.vcd").read_text().endswith("#1")
    assert sorted(path.name for path in Path("waves").iterdir()) == [
        "banker.gtkw",
        "banker.vcd",
        "names",
    ]


def test_surfer_is_given_the_signals_their_formats_and_the_failures_time(folder, monkeypatch):
    signals = '$var wire 9 " gain1 $end $var wire 9 # chips1 $end $enddefinitions'
    Path("new.vcd").write_text(VCD.replace("$enddefinitions", signals))
    waves.publish("banker", Path("new.vcd"), failed_at=1230)
    Path("surfer").write_text(
        '#!/bin/sh\n[ -f "$1" ] && [ "$2" = --command-file ] && /bin/cp "$3" given\n'
    )
    Path("surfer").chmod(0o755)
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("DISPLAY", ":9")
    viewer.show(Path("waves/banker.vcd"), waves.layout_of("banker"))
    assert Path("given").read_text().splitlines() == [
        *("divider_add Clock_and_state", "variable_add banker.clock"),
        *("divider_add Banker_SK", "variable_add banker.gain1", "variable_add banker.chips1"),
        *("item_focus d", "item_set_format Signed", "item_focus e", "item_set_format Unsigned"),
        *("item_unfocus", "cursor_set 1230"),
    ]
