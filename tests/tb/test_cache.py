import pytest

from blackjack_tb.toolchain.cache import cached

pytestmark = pytest.mark.empty_folder


def writer(text):
    return lambda folder: (folder / "out").write_text(text)


def test_a_build_is_made_once_for_its_inputs():
    assert (cached("t", ["a"], writer("first")) / "out").read_text() == "first"
    assert (cached("t", ["a"], writer("second")) / "out").read_text() == "first"
    assert (cached("t", ["b"], writer("second")) / "out").read_text() == "second"


def test_an_interrupted_build_leaves_nothing():
    def interrupted(folder):
        writer("half")(folder)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached("t", ["a"], interrupted)
    assert (cached("t", ["a"], writer("whole")) / "out").read_text() == "whole"


def test_the_loser_of_a_race_takes_the_winners_build():
    def overtaken(folder):
        writer("slow")(folder)
        cached("t", ["a"], writer("quick"))

    assert (cached("t", ["a"], overtaken) / "out").read_text() == "quick"
