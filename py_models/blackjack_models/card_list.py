"""A fixed list of cards, as people type or save one."""

import re
from dataclasses import dataclass
from pathlib import Path

from blackjack_models.errors import InputError, quote
from blackjack_models.signals import RANK_NAMES, RANKS, TEN
from blackjack_models.text_file import read_text

MOST_BYTES = 8_000_000
MOST_CARDS = 1_000_000

_RANKS = {str(rank): rank for rank in RANKS} | {"T": TEN}
_RANKS |= {name: rank for rank, name in RANK_NAMES.items()}
_SUITS = ["", *"SHDC♠♥♦♣♤♡♢♧", *(f"{suit}\ufe0f" for suit in "♠♥♦♣")]  # the last are emoji
_SPELLINGS = {name + suit: rank for name, rank in _RANKS.items() for suit in _SUITS}
_SPELLINGS |= {f"{rank}.{'0' * places}": rank for rank in RANKS for places in (1, 2)}  # as in cells
# Quotes separate too, because spreadsheets put them around cells. Their errors are no comments.
_CELL_ERROR = r"#(?:N/A|[A-Z][A-Z/0]+[!?])"
# A first line of `sep=;` is for Excel.
_COMMENT_OR_WORD = re.compile(rf'\Asep=.$|({_CELL_ERROR}|[^\s,;"#]+)|#.*', re.MULTILINE)


@dataclass(frozen=True)
class CardList:
    """Ranks in the order they are drawn, and where each was written."""

    ranks: tuple[int, ...]
    name: str
    text: str

    @classmethod
    def read(cls, path: Path) -> "CardList":
        return cls.parse(read_text(path, most_bytes=MOST_BYTES), name=str(path))

    @classmethod
    def parse(cls, text: str, *, name: str = "cards") -> "CardList":
        words = [word for word in _COMMENT_OR_WORD.findall(text) if word]
        if not words:
            raise InputError(f"{name}: there are no cards in it")
        if len(words) > MOST_CARDS:
            raise InputError(f"{name}: more than the limit of {MOST_CARDS:,} cards")
        cards = cls(tuple(_SPELLINGS.get(word.upper(), 0) for word in words), name, text)
        if 0 in cards.ranks:
            index = cards.ranks.index(0)
            raise InputError(
                f"{cards.place(index)}: {quote(words[index])} is not a card; "
                "write A, 2 to 10, J, Q, K or 1 to 13, with or without a suit"
            )
        return cards

    def place(self, index: int) -> str:
        """`file:line:column` of a card."""
        start = [word.start() for word in _COMMENT_OR_WORD.finditer(self.text) if word[1]][index]
        line = self.text.count("\n", 0, start) + 1
        column = start - self.text.rfind("\n", 0, start)
        return f"{self.name}:{line}:{column}"

    def check_used_up(self, drawn: int) -> None:
        """Call when a game stopped for want of a card: if any is left, the shoe didn't hold it."""
        if drawn < len(self.ranks):
            raise InputError(
                f"{self.place(drawn)}: card {drawn + 1} of the list is "
                f"{RANK_NAMES[self.ranks[drawn]]}, but the shoe has none of that rank left"
            )
