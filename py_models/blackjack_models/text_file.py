"""The one way that a user's text file is read."""

from pathlib import Path

import webencodings

from blackjack_models.errors import InputError

# How .xlsx, .docx and .ods files start; then .xls and .doc; rich text; and PDF.
_NOT_TEXT = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")


def read_text(path: Path, *, most_bytes: int) -> str:
    """UTF-8, or what the byte-order mark says. Stray bytes become U+FFFD, harmless in comments."""
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(data) > most_bytes:
        raise InputError(f"{path}: larger than the limit of {most_bytes:,} bytes")
    if data.startswith(_NOT_TEXT):
        raise InputError(
            f"{path}: it is in a spreadsheet's or word processor's own format; "
            "save it as plain text, or a sheet as CSV"
        )
    text: str = webencodings.decode(data, "utf-8")[0]
    # No-break spaces come with text that is copied from a web page.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
