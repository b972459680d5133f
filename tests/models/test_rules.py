import re
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from blackjack_models.errors import InputError
from blackjack_models.rules import CONSOLE, ECE552, PRESETS
from blackjack_models.rules_file import load_rules


def load(text, encoding="utf-8"):
    Path("house.toml").write_bytes(text.encode(encoding))
    return load_rules("house.toml")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_sets_keys_on_top_of_a_preset(encoding):
    text = '# règles\r\npreset = "console"\r\ndecks = 6\r\nblackjack_pays = "6:5"\r\n'
    assert load(text, encoding) == replace(CONSOLE, decks=6, blackjack_pays=Fraction(6, 5))


def test_the_default_preset_and_no_hand_limit():
    assert load('hands = "unlimited"') == replace(ECE552, hands=None)


def test_the_manuals_example(root):
    example = re.search(r"```toml\n(.*?)```", (root / "docs/rules.md").read_text(), re.DOTALL)
    assert load(example[1]).house_hits_soft_17


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("deks = 2", "unknown key 'deks'; did you mean 'decks'"),
        ('preset = "consol"', "did you mean 'console'"),
        ("decks = 9", "decks must be a whole number from 1 to 8, not 9"),
        ("decks = true", "not True"),
        ("decks = 2.0", "not 2.0"),
        ("hands = 0", "hands must be"),
        ('hole_card = "no"', "hole_card must be true or false"),
        ("blackjack_pays = 1.5", 'like "3:2"'),
        ('blackjack_pays = "3:0"', 'like "3:2"'),
        ('blackjack_pays = "1000:1"', "from 1 to 100"),
        ("ends_when_broke = 2", "'all' or 'any'"),
        ("starting_chips = 2000", r"must be below most_chips \(1023\)"),
        ("decks = 1", "could run dry.*lower refill_after"),
        ("decks 4", "line 1"),
        ("decks = 4\nhole_card = True\nhands = 9", "in 'hole_card = True'.*hole_card = true"),
        ("[rules]\ndecks = 4", "no sections"),
        ("decks\xa0=\xa09", "not 9"),
        ("decks,4", "lines like decks = 6"),
        ('decks = "4"', "without the quotes"),
        ("# nothing", "no rules in it"),
        ("decks = " + "[" * 5000, "nested"),
        ("decks = " + "9" * 5000, "digits"),
        ("#" * 70_000, "limit of 65,536 bytes"),
    ],
)
def test_bad_rules_name_the_file_and_the_cause(text, cause):
    with pytest.raises(InputError, match=f"^house.toml: .*{cause}"):
        load(text)


def test_the_shoe_never_runs_dry():
    for rules in PRESETS.values():
        rules.check_seats(6)
    # The lowest 19 of one deck sum to 55, and the lowest 20 to 60. One seat can use 56.
    replace(CONSOLE, refill_after=33).check_seats(1)
    with pytest.raises(InputError, match="19 cards worth 55"):
        replace(CONSOLE, refill_after=34)
    with pytest.raises(InputError, match="can use 86"):
        replace(CONSOLE, refill_after=33).check_seats(2)
