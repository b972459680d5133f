"""A VHDL text as tokens. GHDL's own scanner says what is a comment and what is a literal."""

import html
import re
from collections.abc import Iterable
from dataclasses import dataclass

from blackjack_lab.importer.ghdl import Ghdl
from blackjack_lab.importer.source import blanked

# A warning about it comes in the midst of the listing, which itself has no bare "&".
_SCANNED = "bj_scanned&.vhd"
# In the listing, each character of a literal is replaced by a quote.
_TOKEN = re.compile(r'\d*"+|\\[^\\\n]*\\|\w+|\?(?:/=|[<>]=?|[=?])|[<>/:]=|=>|\*\*|\S')


@dataclass(frozen=True)
class Token:
    text: str  # as it is written
    start: int

    @property
    def word(self) -> str:
        return self.text.lower()

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True)
class Edit:
    start: int
    end: int
    text: str


def scan(ghdl: Ghdl, text: str) -> list[Token]:
    ghdl.source.write(_SCANNED, text)
    page = ghdl.run("--pp-html", "--format=css", _SCANNED)
    listing = re.sub(f"{_SCANNED}:.*\n", "", page).partition("<pre>\n")[2].partition("</pre>")[0]
    listing = re.sub(r"(?m)^<i> *\d+</i> ?", "", listing)
    listing = re.sub(r"(?s)<tt>(.*?)</tt>", lambda tt: blanked(html.unescape(tt[1])), listing)
    listing = re.sub(r"<kbd>(.*?)</kbd>", lambda kbd: '"' * len(html.unescape(kbd[1])), listing)
    listing = html.unescape(re.sub("</?em>", "", listing))

    # The listing drops the spaces at the end of a line.
    lines = zip(listing.split("\n"), text.split("\n"), strict=False)
    listing = "\n".join(listed.ljust(len(line)) for listed, line in lines)
    return [Token(text[at.start() : at.end()], at.start()) for at in _TOKEN.finditer(listing)]


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Every line keeps its number, so that GHDL's messages still fit the user's file."""
    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        pieces += [
            text[done : edit.start],
            edit.text,
            "\n" * text.count("\n", edit.start, edit.end),
        ]
        done = edit.end
    return "".join(pieces) + text[done:]
