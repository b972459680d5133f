from pathlib import Path

import pytest

from blackjack_lab.importer import prepare_tools


@pytest.fixture
def starter(root):
    """Writes a starter player with edits, each an old text and a new one. Returns its path."""

    def write(name, *edits):
        file = Path(name)
        text = (root / f"lab/blackjack_lab/starters/player{file.suffix}").read_text()
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        prepare_tools([file])
        return file

    return write
