"""Errors that are the user's to fix."""

import difflib
import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Bad input. The message is one line that names the cause."""


def quote(value: object) -> str:
    """A user's value, made safe and short enough for a one-line message."""
    text = repr(value)
    return text if len(text) <= 40 else f"{text[:36]}...{text[-1]}"


def unknown(kind: str, name: object, known: Iterable[str]) -> InputError:
    """The error for a name that isn't one of `known`, with the nearest one that is."""
    names = list(known)
    nearest = difflib.get_close_matches(str(name).lower(), names, n=1)
    hint = f"did you mean {nearest[0]!r}? " if nearest else ""
    return InputError(f"unknown {kind} {quote(name)}; {hint}known: {', '.join(names) or 'none'}")


def look_up(kind: str, name: str, known: Mapping[str, T]) -> T:
    if name not in known:
        raise unknown(kind, name, known)
    return known[name]


def check_range(name: str, value: object, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InputError(
            f"{name} must be a whole number from {low:,} to {high:,}, not {quote(value)}"
        )


def whole_number(name: str, text: str, low: int, high: int) -> int:
    """A number as a user typed it."""
    value = int(text) if re.fullmatch(r"\s*-?[0-9]{1,18}\s*", text) else text
    check_range(name, value, low, high)
    return int(value)
