from pathlib import Path

import pytest

from blackjack_models.card_list import MOST_BYTES, MOST_CARDS, CardList
from blackjack_models.errors import InputError


def read(data):
    Path("cards.txt").write_bytes(data)
    return CardList.read(Path("cards.txt"))


@pytest.mark.parametrize(
    "data",
    [
        b"A 10 J K",
        b"1 t 11 13",
        b"sep=;\r\n1.0;10.00;J;13.0\r\n",
        b"as,10h;jD\tKc",
        b"# a hand\na 10 # so far\n\nj\nk#end",
        b"A\r\n10\r\nJ\r\nK\r\n",
        b"# old Mac\rA\r10\rJ\rK",
        b'\xef\xbb\xbf"A","10",,\r\n"J";"K";;\r\n',
        "A 10 J K # côté".encode("utf-16"),
        "A 10 J K # côté".encode("cp1252"),
        "A♠ 10♥\ufe0f\u00a0J♦ K♣".encode(),
    ],
)
def test_as_people_write_and_save_them(data):
    assert read(data).ranks == (1, 10, 11, 13)


@pytest.mark.parametrize(
    "word", ["0", "14", "-3", "1.5", "KK", "KSS", "S", "ace", "#N/A", "#SPILL!", "٣", "\0"]
)
def test_anything_else_is_named_with_its_place(word):
    with pytest.raises(InputError, match=r"^cards.txt:2:5: '.*' is not a card"):
        read(f"A # 99\n2,  {word} 3".encode())


@pytest.mark.parametrize("data", [b"", b" ,;\n", b"# nothing\n"])
def test_an_empty_list_is_refused(data):
    with pytest.raises(InputError, match="no cards"):
        read(data)


def test_the_limits():
    assert len(read(b"2 " * MOST_CARDS).ranks) == MOST_CARDS
    with pytest.raises(InputError, match="limit of 1,000,000 cards"):
        read(b"2 " * (MOST_CARDS + 1))
    with pytest.raises(InputError, match=f"limit of {MOST_BYTES:,} bytes"):
        CardList.read(Path("/dev/zero"))


@pytest.mark.parametrize("data", [b"PK\x03\x04\x14\0", b"\xd0\xcf\x11\xe0\xa1", rb"{\rtf1 A 2}"])
def test_a_workbook_or_a_document_is_called_one(data):
    with pytest.raises(InputError, match="save it as plain text, or a sheet as CSV"):
        read(data)
