"""Rewrites `case?` and `select?` as the ordinary statements, over `?=`.

GHDL 2 simulates and synthesises them as if the `?` were not there, GHDL 5 still synthesises them
so, and GHDL 6 crashes on some. The standard defines them by `?=`, so

    case? v is when "1-" => ... when "01" => ...

becomes a choice by number, in which `first` gives the place of the first true condition:

    case first((false, ?? (v ?= "1-"), ?? (v ?= "01"))) is when 1 => ... when 2 => ...
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from blackjack_lab.importer.vhdl_mends import PACKAGE
from blackjack_lab.importer.vhdl_tokens import Edit, Token


@dataclass(frozen=True)
class Statement:
    marks: list[Token]  # its question marks
    selector: Sequence[Token]
    choices: list[Sequence[Token]]  # all but `others`


def statements(tokens: Sequence[Token]) -> list[Statement]:
    words = [token.word for token in tokens]
    found = []
    for at in range(1, len(words) - 1):
        if words[at : at + 2] == ["case", "?"] and words[at - 1] != "end":
            found.append(_case(tokens, words, at))
        elif words[at : at + 2] == ["select", "?"]:
            found.append(_select(tokens, words, at))
    return found


def without_marks(found: Sequence[Statement]) -> list[Edit]:
    """Edits after which any GHDL can check the statements' choices, though not obey them."""
    return [Edit(mark.start, mark.end, " ") for statement in found for mark in statement.marks]


def by_number(found: Sequence[Statement]) -> list[Edit]:
    """Edits that keep the meaning of statements that GHDL has checked."""
    edits = without_marks(found)
    for statement in found:
        selector, choices = statement.selector, statement.choices
        # Plain bits need no matching, and GHDL has no `?=` for a bit_vector.
        if all(set(_spelt(choice)) <= set("01\"'") for choice in choices):
            continue
        tests = "".join(f", ?? (({_spelt(selector)}) ?= ({_spelt(each)}))" for each in choices)
        edits.append(_replacing(selector, f" work.{PACKAGE}.first((false{tests})) "))
        edits += [_replacing(choice, f" {number} ") for number, choice in enumerate(choices, 1)]
    return edits


def _case(tokens: Sequence[Token], words: Sequence[str], start: int) -> Statement:
    marks = [tokens[start + 1]]
    choices: list[Sequence[Token]] = []
    body = _next(words, start, "is")
    depth = 1  # of case statements
    for at in range(body, len(words)):
        if words[at] == "case":
            depth += -1 if words[at - 1] == "end" else 1
        if depth == 0:
            marks += [token for token in tokens[at + 1 : at + 2] if token.text == "?"]
            break
        # Any other `when` is in the middle of a statement.
        if depth == 1 and words[at] == "when" and words[at - 1] in ("is", ";", "=>"):
            choices += _choices(tokens, words, at, "=>")
    return Statement(marks, tokens[start + 2 : body], choices)


def _select(tokens: Sequence[Token], words: Sequence[str], select: int) -> Statement:
    start = max((at for at in range(select) if words[at] == "with"), default=select)
    choices: list[Sequence[Token]] = []
    for at in range(select, _next(words, select, ";")):
        if words[at] == "when":
            choices += _choices(tokens, words, at, ",", ";")
    return Statement([tokens[select + 1]], tokens[start + 1 : select], choices)


def _choices(
    tokens: Sequence[Token], words: Sequence[str], when: int, *ends: str
) -> Iterator[Sequence[Token]]:
    start, last = when + 1, _next(words, when, *ends)
    while start < last:
        end = _next(words, start, "|", *ends)
        if words[start] != "others":
            yield tokens[start:end]
        start = end + 1


def _next(words: Sequence[str], start: int, *wanted: str) -> int:
    """Where the next of these words is, outside any brackets; or else the end."""
    depth = 0
    for at in range(start, len(words)):
        if depth == 0 and words[at] in wanted:
            return at
        depth += {"(": 1, ")": -1}.get(words[at], 0)
    return len(words)


def _spelt(tokens: Sequence[Token]) -> str:
    """On one line, and without comments."""
    text, end = "", tokens[0].start
    for token in tokens:
        text += token.text if token.start == end else f" {token.text}"
        end = token.end
    return text


def _replacing(tokens: Sequence[Token], text: str) -> Edit:
    return Edit(tokens[0].start, tokens[-1].end, text)
