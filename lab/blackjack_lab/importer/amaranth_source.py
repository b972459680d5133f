"""A player in Amaranth. It is Python, and runs as such, confined, on a copy of its files."""

# ruff: noqa: PTH112, PTH113  (the tests of `Path` raise at a name that is too long)

import ast
import os
import pickle
import re
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from os.path import isdir, isfile
from pathlib import Path

from blackjack_lab.importer import python_text
from blackjack_lab.importer.source import MOST_BYTES, MOST_FILES, PlayerError, Source, inside
from blackjack_models.errors import InputError
from blackjack_models.rules import Rules
from blackjack_models.text_file import read_text
from blackjack_tb.toolchain.cache import scratch

RULES_FILE, RTLIL_FILE, PROBLEM_FILE = "bj_rules.pickle", "bj_player.il", "bj_problem.txt"
MOST_DATA_BYTES = MOST_RTLIL_BYTES = 50 * MOST_BYTES
_DATA_SUFFIX = re.compile(r"\.(?!(py|s?v|vhdl?)$)\w+", re.IGNORECASE)


class AmaranthSource(Source):
    copy_name = "bj_player.py"
    yosys_read = f"read_rtlil {RTLIL_FILE}"

    def __init__(self, file: Path, work: Path, rules: Rules) -> None:
        super().__init__(file, work, rules)
        unread, imported = [file], set()
        while unread:
            module = unread.pop()
            for other, line, is_import in _named_by(module, file):
                if other.suffix == ".py" and other not in self.named:
                    unread.append(other)
                self.note_named(other, f"{module}:{line}")
                if is_import:
                    imported.add(other)
        self.only_mentioned = self.named.keys() - imported
        if sum(other.stat().st_size for other in self.named) > MOST_DATA_BYTES:
            raise PlayerError(f"{file}: its files pass the limit of {MOST_DATA_BYTES:,} bytes")

    @classmethod
    def helpers(cls, file: Path) -> list[Path]:
        modules = (other for other, *_ in _named_by(file, file) if other.suffix == ".py")
        return [module for module in modules if not cls.is_player(module)]

    @classmethod
    def is_player(cls, file: Path) -> bool:
        tree = python_text.parse(cls.read(file))
        return tree is None or python_text.is_player(tree)

    @classmethod
    def may_hold_a_design(cls, file: Path) -> bool:
        """One that Python can't read may be a broken player."""
        tree = python_text.parse(cls.read(file))
        return tree is None or python_text.may_hold_a_design(tree, file.parent)

    def fingerprint(self) -> list[str]:
        """It may import anything, so only running it shows whether it has changed."""
        with scratch() as apart:  # from `work`, where it could spoil what the tools leave for us
            self.rtlil = self._run_in(apart)
        return [self.rtlil, self.text]

    def _run_in(self, folder: Path) -> str:
        copy = folder / "own" / self.file.name
        for file in (self.file, *self.named):
            target = copy.parent / file.relative_to(self.file.parent)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(file.read_bytes())
        (folder / RULES_FILE).write_bytes(pickle.dumps(self.rules))

        runner = Path(__file__).with_name("run_amaranth.py")
        files = (copy, *(folder / name for name in (RULES_FILE, RTLIL_FILE, PROBLEM_FILE)))
        arguments = [str(self.limits.seconds // 2), *map(str, files)]
        status, output = self.run(
            "Python", [sys.executable, "-P", "-B", str(runner), *arguments], scratch=folder
        )

        if problem := re.fullmatch(r"(\d+) (.*)", _left_behind(folder / PROBLEM_FILE, 2000)):
            line = "" if problem[1] == "0" else f":{problem[1]}"
            raise PlayerError(f"{self.file}{line}: {problem[2]}")
        if status or not (rtlil := _left_behind(folder / RTLIL_FILE, MOST_RTLIL_BYTES)):
            # It hung or crashed, and Python's fault handler has printed where.
            name = re.escape(self.file.name.encode("ascii", "backslashreplace").decode())
            frame = re.search(rf'{name}", line (\d+)', output)
            hung = f"was still running here after {self.limits.seconds // 2} s"
            what = hung if "Timeout (" in output else "ended Python itself"
            raise PlayerError(f"{self.file}{f':{frame[1]}' if frame else ''}: it {what}")
        return rtlil.replace(f'"{copy}:', f'"{self.copy_name}:').replace(f'"{copy.parent}/', '"')

    def translate(self) -> None:
        self.write(RTLIL_FILE, self.rtlil)
        for node in ast.walk(python_text.parse(self.text) or ast.Pass()):
            match node:
                case ast.Expr(ast.Call(ast.Attribute(attr="eq")), lineno=line):
                    flaw = "this .eq() does nothing; put `m.d.comb +=` or `m.d.sync +=` before it"
                    self.flaws.append((f"{self.copy_name}:{line}", flaw))


def _left_behind(file: Path, most_bytes: int) -> str:
    """Nothing, unless it is a plain file of text. The player may have put anything there."""
    try:
        plain = isfile(file) and not file.is_symlink()
        return read_text(file, most_bytes=most_bytes) if plain else ""
    except InputError:
        return ""


def _named_by(module: Path, player: Path) -> Iterator[tuple[Path, int, bool]]:
    """The files, in the player's folder or below, that this module of it imports or spells out.

    Each comes with a line that names it, and whether it is imported.
    """
    if not (tree := python_text.parse(Source.read(module))):
        return
    here = module.parent.relative_to(player.parent)
    strings = python_text.strings(tree)
    names: dict[str, int] = {}

    for dots, dotted, line in python_text.imports(tree):
        parts = dotted.split(".")
        if dots or not _is_installed(parts[0], player.parent):
            package = Path(*here.parts[: len(here.parts) + 1 - dots]) if dots else Path()
            for count in range(1, len(parts) + 1):
                path = package.joinpath(*parts[:count])
                names |= {f"{path}.py": line, f"{path}/__init__.py": line}
    imported = set(names)

    # As in `Path(__file__).parent / "data" / "chart.csv"`, and `.with_suffix(".csv")`.
    below = [Path(text) for text in strings if isdir(player.parent / text)][:MOST_FILES]
    for text, line in strings.items():
        name = module.stem + text if _DATA_SUFFIX.fullmatch(text) else text
        names |= {str(folder / name): line for folder in (Path(), here, *below)}

    for name, line in names.items():
        hidden = any(part.startswith(".") for part in Path(name).parts)
        if isfile(player.parent / name) and not hidden:
            file = inside(player.parent, name)
            if file and file != player:
                yield file, line, name in imported


def _is_installed(package: str, folder: Path) -> bool:
    """As random is. A file of that name beside the player is then no part of it."""
    # A confined player doesn't get our PYTHONPATH.
    hidden = {Path(place).resolve() for place in os.getenv("PYTHONPATH", "").split(":")}
    hidden.add(folder.resolve())
    elsewhere = [place for place in sys.path if Path(place).resolve() not in hidden]
    return package in sys.stdlib_module_names or bool(PathFinder.find_spec(package, elsewhere))
