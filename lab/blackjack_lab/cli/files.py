"""Files that a verb is asked to write."""

import os
from pathlib import Path

from blackjack_models.errors import InputError


def prepare_output(path: Path, option: str, suffix: str) -> None:
    """Find a path that can't be written now, and not after a long run."""
    if path.is_dir() or (path.exists() and path.suffix.lower() != suffix):
        raise InputError(
            f"{path}: it exists and is not a {suffix} file, so {option} won't replace it"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"{path}: {option} has no permission to write there")
