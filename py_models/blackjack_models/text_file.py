"""The one way that a user's text file is read."""

from pathlib import Path

import webencodings

from blackjack_models.errors import InputError


def read_text(path: Path, *, most_bytes: int) -> str:
    """UTF-8, or what the byte-order mark says. Stray bytes become U+FFFD, harmless in comments."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(data) > most_bytes:
        raise InputError(f"{path}: larger than the limit of {most_bytes:,} bytes")
    text: str = webencodings.decode(data, "utf-8")[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")
