from pathlib import Path

import pytest

from blackjack_models.errors import InputError
from blackjack_tb import waves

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
