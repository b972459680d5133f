"""Text from a user's files and their names, on its way to a terminal."""

import re

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A terminal would obey a control character, so it is spelt out."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)
