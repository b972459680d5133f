"""The files that options name for writing. Each replaces only an earlier one of its kind."""

import os
from dataclasses import dataclass
from pathlib import Path

from blackjack_models.errors import InputError

_START_BYTES = 1000


@dataclass(frozen=True)
class Kind:
    name: str
    mark: bytes  # near the start of every such file

    def prepare(self, file: Path | None) -> None:
        """Find a path that can't be written now, and not after the work is done."""
        if file is None:
            return
        if file.exists() and not self._is_one(file):
            raise InputError(
                f"{file}: it exists and is not {self.name}, so it won't be replaced; "
                "choose another name"
            )
        file.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(file if file.exists() else file.parent, os.W_OK):
            raise InputError(f"{file}: there is no permission to write it")

    def _is_one(self, file: Path) -> bool:
        if not file.is_file():
            return False
        with file.open("rb") as earlier:
            start = earlier.read(_START_BYTES)
        return not start or self.mark in start


VCD = Kind("a VCD", b"$timescale")
PAGE = Kind("a tournament's page", "<title>Tournament · blackjack-hdl".encode())
# The last headings, so that a sheet is kept once its owner has added a column.
RANKING = Kind("a ranking as `tournament` wrote it", b",first_place,ruined,fouls\r\n")
MARKS = Kind("a sheet as `check` wrote it", b",most clocks to answer,problems\r\n")
