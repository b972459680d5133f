"""Refuses VHDL that could reach outside its folder, for where nothing else would stop it.

VHDL has no macros, and every way out needs one of three words. Each must either begin a use that
is plainly harmless, or not be code at all. Only GHDL's parser can say which, so it is given a copy
with those words spoilt: a comment or a string doesn't mind, but code no longer parses.
"""

import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from blackjack_lab.importer.source import PlayerError, Source, line_at

_COMMENT = re.compile(r"""('.'|"[^"\n]*"|\\[^\\\n]*\\)|--.*|/\*[\s\S]*?\*/""")
_WAY_OUT = re.compile(r"\b(file|file_open|foreign)\b", re.IGNORECASE)
# No comment can start inside one of these, so if its first word is code, all of it is.
_PLAIN_USE = re.compile(
    r"""file\s+of\b
    | file\s+\w+\s*:\s*[\w.]+\s*
        (?: [;)] | (?:open\s+\w+\s+)?is\s+(?:in\s+|out\s+)?"([^"\n]*)"\s*; )
    | file_open\s*\((?:\s*\w+\s*,){1,2}\s*"([^"\n]*)"\s*[,)]""",
    re.IGNORECASE | re.VERBOSE,
)
_SPOILT_COPY = "bj_spoilt.vhd"
_ONLY_READING = ("--version", "--pp-html", "-i")


def without_comments(text: str) -> str:
    """With the line numbers kept. It is good enough for hints, and the guard doesn't trust it."""
    return _COMMENT.sub(lambda found: found[1] or " " + "\n" * found[0].count("\n"), text)


def named_files(source: Source) -> dict[str, str]:
    """The files beside it that it opens, to be copied. The guard refuses any other name."""
    files = {}
    for word in _WAY_OUT.finditer(source.code):
        named = None
        with suppress(PlayerError):
            named = _name_opened(source, word)
        if named and os.path.isfile(source.file.parent / named):  # noqa: PTH113  (`Path` may raise)
            files[named] = source.read(source.file.parent / named)
    return files


def _name_opened(source: Source, word: re.Match[str]) -> str | None:
    """Raises `PlayerError` unless this word would be harmless as code."""
    where = f"{source.file}:{line_at(word.string, word.start())}"
    if not (use := _PLAIN_USE.match(word.string, word.start())):
        raise PlayerError(
            f"{where}: a player can't call foreign code, and can open a file only by "
            'a plain name in quotes, such as "log.txt"'
        )
    if name := use[1] or use[2]:
        source.own_file(name, where)
    return name


class Guarded(Source):
    """Before GHDL may run any of the scratch copy, guards those very bytes in that very edition."""

    _passed: tuple[str, list[str]] | None = None

    def run(
        self, title: str, command: Sequence[str], env: Mapping[str, str] = {}, **options: Any
    ) -> tuple[int, str]:
        if command[0] == "ghdl" and command[1] not in _ONLY_READING:
            edition = [word for word in command if word.startswith(("--std=", "-frelaxed"))]
            reading = ((self.work / self.copy_name).read_text("ascii"), edition)
            if reading != self._passed:
                self._guard(*reading)
                self._passed = reading
        return super().run(title, command, env, **options)

    def _guard(self, text: str, edition: Sequence[str]) -> None:
        refusals: dict[int, PlayerError] = {}  # by line

        def spoil_unless_harmless(word: re.Match[str]) -> str:
            try:
                _name_opened(self, word)
            except PlayerError as refusal:
                refusals.setdefault(line_at(text, word.start()), refusal)
                return "$" * len(word[0])
            return word[0]

        self.write(_SPOILT_COPY, _WAY_OUT.sub(spoil_unless_harmless, text))
        if refusals:
            status, said = super().run("GHDL", ["ghdl", "-f", *edition, _SPOILT_COPY])
            errors = re.findall(rf"(?m)^{_SPOILT_COPY}:(\d+):\d+:(?!warning)", said)
            if status or errors:  # it may exit 0 after an error
                lines = [line for line in map(int, errors) if line in refusals]
                raise refusals[min(lines or refusals)]
