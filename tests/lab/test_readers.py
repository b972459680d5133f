"""Whatever a user types, it is read as meant or refused in one line."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from blackjack_lab.cli import baccarat, odds, options
from blackjack_lab.entrants import seat_list
from blackjack_lab.soak.designs import random_design
from blackjack_models.baccarat.signals import MOST_BET, Winner
from blackjack_models.card_list import CardList
from blackjack_models.errors import InputError
from blackjack_models.odds import paper
from blackjack_models.rules import CHIP_LIMIT, ECE552
from blackjack_models.rules_file import KEYS, load_rules, rules_text
from blackjack_models.signals import RANK_NAMES, RANKS
from blackjack_tb.roster import PLAYERS, parse_seats

# The examples share a folder, and each writes its file afresh.
few = settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
designs = st.integers(0, 2**32).map(lambda seed: random_design(Random(seed)))
encodings = st.sampled_from(["utf-8", "utf-8-sig", "utf-16"])
line_ends = st.sampled_from(["\n", "\r\n", "\r"])
ODDITIES = [*":=,;.-+_/#\"' \t²٣\udcff", "0", "1", "7", "1e3", "0x1", "9" * 5000]


def typed(*words):
    """Text that is nearly right, which gets further than text that is merely random."""
    letters = st.characters(exclude_categories=["Cc"])
    pieces = st.sampled_from(words) | st.sampled_from(ODDITIES) | letters
    return st.lists(pieces, max_size=6).map("".join)


def saved(name, text, encoding="utf-8", line_end="\n"):
    Path(name).write_bytes(text.replace("\n", line_end).encode(encoding, "replace"))
    return name


def read_or_refuse(read, text):
    try:
        return read(text)
    except InputError as error:
        assert str(error) and "\n" not in str(error)
        return None


@pytest.mark.parametrize(
    ("read", "words", "sound"),
    [
        (CardList.parse, ["A", "10", "k", "♠", "\n"], lambda cards: set(cards.ranks) <= set(RANKS)),
        (options.parse_seed, ["random", "4294967295"], lambda seed: 0 <= seed < 2**32),
        (parse_seats, [*PLAYERS, ":bet=", ":quit=", ":low="], lambda seats: all(seat.model(ECE552) for seat in seats)),
        (lambda text: paper.draw(odds._cards("hand", text)), ["A,", "K,", "3"], lambda chances: sum(chances.values()) == 1),
        (odds._card, ["A", "10"], lambda card: card in RANKS),
        (odds._bet, ["200:", "A,", "6"], lambda bet: 1 <= bet[0] <= CHIP_LIMIT and bet[1]),
        (lambda text: baccarat._parse_bets([text]), ["banker:", "Tie:", "20"], lambda bets: all(1 <= chips <= MOST_BET for chips in bets.values())),
    ],
    ids=["cards", "seed", "seats", "hand", "up-card", "bet on a hand", "baccarat bets"],
)  # fmt: skip
@few
@given(data=st.data())
def test_any_text(read, words, sound, data):
    value = read_or_refuse(read, data.draw(typed(*words)))
    assert value is None or sound(value)


@few
@given(st.binary(max_size=40))
def test_any_bytes_in_a_file(data):
    Path("file.toml").write_bytes(data)
    read_or_refuse(load_rules, "file.toml")
    read_or_refuse(CardList.read, Path("file.toml"))


VALUES = st.sampled_from(
    ["0", "1", "8", "-1", "2.0", "nan", "true", "[1]", "{a = 1}", "1979-05-27", "9" * 30]
) | typed("unlimited", "any", "console", "3:2").map(json.dumps)


@few
@given(st.dictionaries(st.sampled_from(KEYS), VALUES, max_size=2))
def test_any_value_for_any_key(values):
    text = "".join(f"{key} = {value}\n" for key, value in values.items())
    if rules := read_or_refuse(load_rules, saved("rules.toml", text)):
        assert load_rules(saved("again.toml", rules_text(rules))) == rules


@few
@given(designs, st.booleans(), encodings, line_ends)
def test_rules_and_seats_are_read_as_they_were_written(design, limited, encoding, line_end):
    rules = design.rules if limited else replace(design.rules, hands=None)
    assert load_rules(saved("rules.toml", rules_text(rules), encoding, line_end)) == rules
    assert seat_list(" , ".join(seat.name for seat in design.seats), rules) == design.seats


@few
@given(
    st.sampled_from(KEYS),
    st.integers(0, 20),
    st.integers(0, 1),
    st.sampled_from(["", "-", "e", "S"]),
)
def test_a_misspelt_key_suggests_the_right_one(key, place, dropped, added):
    place %= len(key)
    slip = key[:place] + added + key[place + dropped :]
    assume(slip != key)
    with pytest.raises(InputError, match=f"did you mean '{key}'"):
        load_rules(saved("rules.toml", f"{slip} = 1"))


@few
@given(
    st.lists(st.tuples(st.sampled_from(RANKS), st.integers(0, 47)), min_size=1, max_size=8),
    encodings,
    line_ends,
)
def test_cards_are_read_as_they_were_written(cards, encoding, line_end):
    def written(rank, style):
        name = [str(rank), RANK_NAMES[rank], RANK_NAMES[rank].lower() + "h", f'"{rank}♠"'][
            style % 4
        ]
        return name + [" ", ",", ";;", "\t", "\n", " # 2 of 3\n"][style // 4 % 6]

    file = saved("cards.csv", "".join(written(*card) for card in cards), encoding, line_end)
    assert CardList.read(Path(file)).ranks == tuple(rank for rank, _ in cards)


@few
@given(
    st.integers(0, 2**32 - 1), st.dictionaries(st.sampled_from(Winner), st.integers(1, MOST_BET))
)
def test_seeds_and_bets_are_read_as_they_were_written(seed, bets):
    assert options.parse_seed(f" {seed}") == seed
    assert baccarat._parse_bets([f"{side.name}: {chips}" for side, chips in bets.items()]) == bets
