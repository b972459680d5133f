import resource
from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack_tb.toolchain.cache import CHECKSUMS, cached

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


DAMAGE = {
    "cut short": lambda entry: (entry / "out").write_text("who"),
    "changed": lambda entry: (entry / "out").write_text("whale"),
    "deleted": lambda entry: (entry / "out").unlink(),
    "without checksums": lambda entry: (entry / CHECKSUMS).unlink(),
    "checksums cut short": lambda entry: (entry / CHECKSUMS).write_text('{"out'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_build_is_made_again_and_then_kept(damage):
    DAMAGE[damage](cached("t", ["a"], writer("whole")))
    assert (cached("t", ["a"], writer("again")) / "out").read_text() == "again"
    assert (cached("t", ["a"], writer("third")) / "out").read_text() == "again"


def test_commands_side_by_side_mend_a_build_without_a_gap():
    def use(_):
        return (cached("t", ["a"], writer("whole")) / "out").read_text()

    with ThreadPoolExecutor(8) as pool:
        for _ in range(20):
            DAMAGE["cut short"](cached("t", ["a"], writer("whole")))
            assert set(pool.map(use, range(8))) == {"whole"}


def test_a_build_that_ends_with_no_room_is_not_kept():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)

    def fills_the_disk(folder):
        writer("half")(folder)
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))

    try:
        with pytest.raises(OSError, match="build"):
            cached("t", ["a"], fills_the_disk)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (cached("t", ["a"], writer("whole")) / "out").read_text() == "whole"
